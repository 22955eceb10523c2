openers: And Then Now So
first_words: The A He She It They We You There When In His Her Someone
swaps:
  and then: and next
  answered: replied
  asked: inquired
  at last: finally
  at once: immediately
  began: started
  but: yet
  could not: couldn't
  cried: exclaimed
  did not: didn't
  had not: hadn't
  often: frequently
  perhaps: maybe
  said: remarked
  seemed: appeared
  till: until
  upon: on
  very: really
  was not: wasn't
  would not: wouldn't
span_swaps:
  the: that

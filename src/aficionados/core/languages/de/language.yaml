name: German
someone: jemand
probe_word: und
common_words: >-
  der die und den sie nicht ich zu ein eine mit sich dem auf ist von ihm ihr aber auch hatte wie daß
  dass
before_a_name:
  vom: von
  zum: zu
  zur: zu
  beim: bei
after_a_name:
  n: ''
  en: ''
  ns: s
  ens: s
  "'s": s
  "'": s

name: English
someone: someone
probe_word: the
common_words: >-
  the and that it with his her you she they not this but at from were have said which would there
  what when him them their been your our out who could thou thy

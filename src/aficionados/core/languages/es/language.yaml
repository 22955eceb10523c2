name: Spanish
someone: alguien
probe_word: que
common_words: >-
  el y los las del con una su sus al lo pero muy había dijo sin cuando ella él usted yo más
before_a_name:
  del: de
  al: a

name: Portuguese
someone: alguém
probe_word: que
common_words: >-
  o e os do da dos não um uma com em ao seu sua mais ele ela muito disse tinha eu na quando
before_a_name:
  d': de
  do: de
  da: de
  ao: a
  à: a
  á: a
  pelo: por
  pela: por
  no: em
  na: em

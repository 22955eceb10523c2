name: French
someone: quelqu'un
probe_word: que
common_words: >-
  et les il elle une dans qui pas pour vous je est avec sur au ne ce cette était avait ses lui nous
  dit tout comme
before_a_name:
  d': de
  qu': que
  lorsqu': lorsque
  puisqu': puisque
  quoiqu': quoique
  du: de
  au: à

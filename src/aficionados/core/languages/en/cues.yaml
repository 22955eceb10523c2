# Patterns for the line-up. `dataset/lineup/cues.py` explains them, and the names in <brackets>.
gender:
  - (^|[,;—] ?|\b(and|but|as|when|while|that|if|though|then|now) )<mask>( [a-z]+,?){1,8}? <pronoun>(?<!\bher(?= (to|that|a|an|the|in|with|as|and|for|so|of|at|by|on|from|up)\b))(?= [a-z])
  - \b<said> <mask>,?( [a-z]+,?){0,5}? <pronoun>(?= [a-z])
someone_else:
  - \b(a|an|the|family) <mask>
  - <mask>,? (senior|junior|sen|jun|jr)\b
  - (?-i:<mask>[ -][A-ZÀ-Þ]\w)
surface:
  masculine: \b(he|him|his|himself)\b
  feminine: \b(she|her|hers|herself)\b
  first_person: \b(i|me|my|mine|myself)\b
  second_person: \b(you|your|yours|yourself|thou|thee|thy)\b
  speech: '[“”"‘`´]|(^|\s)''|[,.!?][’'']'
  possessive: <mask>[’']s?(?!\w)

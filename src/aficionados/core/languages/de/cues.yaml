# Patterns for the line-up. `dataset/lineup/cues.py` explains them, and the names in <brackets>.
gender:
  - \b<agreeing> <mask>
  - (^|[,;] |\b(und|aber|als|daß|dass|während|da) )<mask>( \w+,?){1,8}? <pronoun>\b
  - \b<said> <mask>,?( \w+,?){0,5}? <pronoun>\b
  - (^(\w+ ){0,2}|\b<said> )<mask>[ ,.][^\n„»«“]*\n<pronoun>\b
someone_else:
  - \b(ein|eine|familie|haus|hause|schloß|schloss|firma|sankt|heilige[nr]?) <mask>
  - <mask>,? (senior|junior)\b|<mask>(-|['’]?sche)
surface:
  masculine: \b(er|ihn|ihm|sein(e[mnrs]?)?)\b
  feminine: \b(sie|ihr(e[mnrs]?)?)\b
  first_person: \b(ich|mich|mir|mein(e[mnrs]?)?)\b
  second_person: \b(du|dich|dir|dein(e[mnrs]?)?|euch|euer)\b|(?-i:\w (Sie|Ihnen|Ihre?)\b)
  speech: '[„“”«»‚"]'
  possessive: <mask>[’']?s\b

# Patterns for the line-up. `dataset/lineup/cues.py` explains them, and the names in <brackets>.
gender:
  - \b<agreeing> <mask>
  - (^|[,;] |\b(et|mais|que|quand) )<mask>(,| (ne |n['’])?<is>( pas)?) (tout |toute |très |si )?\w{2,}<ending>\b
  - (^|[,;] |\b(et|mais|que|quand) )<mask>( [\w'’]+[,;:]?){1,8}?[ '’-]<pronoun>\b(?! (y|faut|fallait|ne fa\w+)\b)(?<!( à|de|ec|ur|ez|rs) elle)(?<!d['’]elle)
  - (^|\b<said> )<mask>[ ,.][^\n«»—]*\n<pronoun>\b(?! (y|faut|fallait|est|était|ne fa\w+)\b)
someone_else:
  - \b(un|une|les|des|aux|famille|maison|hôtel|rue|saint|sainte)[ -](de )?<mask>
  - <mask> (père|fils|aîné)\b
  - (?-i:<mask>[ -][A-ZÀ-Þ]\w)
surface:
  masculine: \b(il|celui|lui-même)\b|\b\w{2,}é\b
  feminine: \b(elle|celle)\b|\b\w{2,}ée\b
  first_person: \b(je|me|moi|mon|ma|mes)\b|\b[jm]['’]
  second_person: \b(tu|te|toi|ta|tes|vous|votre|vos)\b|\bt['’]
  speech: ^\W{0,2}[—–―-]|[«»“”"]
  possessive: \bde <mask>

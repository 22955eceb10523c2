# Patterns for the line-up. `dataset/lineup/cues.py` explains them, and the names in <brackets>.
# The subject's pronoun is usually dropped, so gender is read from agreement.
gender:
  - \b<agreeing> (pobre |joven )?<mask>
  - <mask>,? (que )?(no )?(se |le )?(<is> )?(ya |muy |tan |más |algo |casi |siempre |un poco )?(\w{3,}<ending>)\b
  - <mask>, (el |la |su |mi )?(?!el |la |del |al )<agreeing>\b
  - (^|\b<said> )<mask>( \w+,?){1,10}? <pronoun>\b
someone_else:
  - \b(un|una|los|las|familia|calle de|san|santa) <mask>
  - (?-i:<mask>[ -][A-ZÀ-Þ]\w)
surface:
  masculine: \b(él|aquél|éste)\b|\b\w{2,}(ado|ido|oso)\b
  feminine: \b(ella|aquélla|ésta)\b|\b\w{2,}(ada|ida|osa)\b
  first_person: \b(yo|me|mí|mi|mis|conmigo)\b
  second_person: \b(tú|te|ti|tu|tus|contigo|usted|ud|vd|vos|os)\b
  speech: ^\W{0,2}[—–―-]|[«»“”"]
  possessive: \bde <mask>

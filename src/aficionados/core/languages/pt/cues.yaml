# Patterns for the line-up. `dataset/lineup/cues.py` explains them, and the names in <brackets>.
# The subject's pronoun is usually dropped, so gender is read from agreement.
gender:
  - \b<agreeing> (pobre |D\. )?<mask>
  - <mask>,? (que )?(não )?(se )?(<is> )?(já |muito |tão |mais |quas[ei] |sempre |um pouco )?\w{3,}<ending>\b
  - <mask>, (o |a )?(sua? |seu )?(?!o |a |d[oa] |ao |à |pel[oa] )<agreeing>\b
  - (^|\b<said> )<mask>( [\w-]+,?){1,10}? <pronoun>\b
someone_else:
  - \b(um|uma|os|dos|família|familia|rua de|são|santo|santa|s\.) <mask>
  - (?-i:<mask>[ -][A-ZÀ-Þ]\w)
surface:
  masculine: \b[dn]?(ele|elle)\b|\b\w{2,}(ado|ido|oso)\b
  feminine: \b[dn]?(ela|ella)\b|\b\w{2,}(ada|ida|osa)\b
  first_person: \b(eu|me|mim|meus?|minhas?|comm?igo)\b
  second_person: \b(tu|te|ti|teus?|tuas?|você|vós|vos|vossa)\b
  speech: ^\W{0,2}[—–―-]|[«»“”"]
  possessive: \bde <mask>

# Patterns for the line-up. `dataset/lineup/cues.py` explains them, and the names in <brackets>.
# The subject's pronoun is usually dropped, so gender is read from agreement.
gender:
  - \b<agreeing> <mask>
  - (^|[,;] |\b(e|mas|que|quando) )<mask>(,| (não )?<is>) (muito |tão |mais )?\w{2,}<ending>\b
  - \b<said> <mask>,? (muito |tão |já )?\w{2,}<ending>\b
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

tagging:
  model: en_core_web_sm
  wordnet: true
  token_pattern: |-
    (?:M[rR][sS]?|Ms|D[rR]|S[tT]|Mme|Md?lle|MM|Messrs|Rev|Prof|Capt|Col|[A-HJ-Z])\.
    | (?<=[^\W_]|[\u0300-\u036f]) (?:(?i:n't)\b | '(?i:s|ll|re|ve|d|m)(?![^\W_]))  # n't, 's
    | [^\W_]{1,6} (?=(?i:n't)\b)  # the "did" of "didn't"
    | (?:[^\W_]|[\u0300-\u036f])+  # a word, which may hold other apostrophes
      (?:'(?!(?i:s|ll|re|ve|d|m)(?![^\W_])) (?:[^\W_]|[\u0300-\u036f])+)*
    | --+ | \S
definite_articles: the
indefinite_articles: a an
genitives: '''s'
of: of
conjunctions: and
subordinators: as that if
first_person: I
pronouns: >-
  all another anybody anyone anything aught both each either everybody everyone everything he her
  hers herself him himself his i it itself me mine myself naught neither nobody none nothing nought
  one ones oneself other others ought ours ourselves self selves she somebody someone something
  somewhat thee theirs them themselves they thine thou thy thyself us we what whatever which who
  whoever whom ye you yours yourself yourselves
pronoun_genders:
  m: he his himself
  f: she her herself
also_objects: her
possessives: his her
copulas: was is were are lay lies stood stands
speech_verbs: >-
  added admitted agreed answered answers asked asks assented began called continued cried cries
  declared demanded enquired exclaimed explained felt gasped growled inquired interposed interrupted
  knew laughed murmured muttered nodded observed persisted pleaded protested quoth rejoined remarked
  repeated replied replies responded resumed retorted roared said saith say says screamed shouted
  sighed smiled snapped sobbed spake spoke stammered suggested thought told whispered wondered
looks: >-
  angry back down gaze gazed gazing glance glanced glancing glared laugh laughed laughing look
  looked looking looks nodded round smile smiled smiling stare stared staring up winked
locatives: across at in into near reach reached throughout via
endearments: dear
calls: dearest oh
kin:
  married: husband wife
  child: father mother papa mamma parents uncle aunt
  parent: son sons daughter daughters children
marriage: >-
  betrothed bride engaged engagement husband marriage married marry marrying wedded wedding wife
interjections: >-
  adieu ah aha alas amen art ay aye bah dost doth e'er eh ere ha hallo halloa hast hath hello hey hi
  hm ho hullo hum hush lo ma'am nay ne'er no o o'clock o'er oh please pray pshaw quoth shalt th tis
  today tomorrow tonight twas well why wilt yea yes yesterday yon yonder
plurals:
  - s
  - ies y
  - es
  - ves f
  - men man
not_nouns: dear madam madame mademoiselle miss monsieur sir
directions: exit
also_nouns: will
only_plural: clothes means news people spectacles thanks trousers
adverbial_nouns:
  - of course
  - good deal
  - great deal
about_books: |-
  \b(?:novel|novella|book|film|movie|play|edition|publi|adapt|translat|version|opera|series
  |wrote|written|writing|musical|review|critic|title|television|production)

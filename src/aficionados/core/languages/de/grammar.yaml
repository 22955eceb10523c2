tagging:
  model: de_core_news_sm
  capitalises_nouns: true
  verb_endings: e t b d f g h k l m r s ß
  tags:
    NN: NN
    NNP: NE
    JJ: ADJA CARD
    DT: ART PDAT PIAT PWAT
    PRP$: PPOSAT
    IN: APPR APPRART
    VBD: VVFIN VAFIN
    MD: VMFIN
    WP: PRELS PDS
  determiners: >-
    ein eine einen einem einer eines kein keine keinen sein seine seinen seinem seiner seines ihre
    ihren ihrem ihrer ihres mein meine meinen meinem meiner dein deine dieser diese dieses diesem
    diesen jeder jede jeden im am ins ans zum zur vom beim
definite_articles: der die das dem den des
indefinite_articles: ein eine einen einem einer eines
contractions: vom zum zur beim im am
genitives: s ns ens 's '
case_endings: n en
conjunctions: und
first_person: ich Ich
pronouns: >-
  einen einer eins eines keiner andere anderen etwas ich mich mir du dich dir er ihn ihm sie ihr
  ihnen es wir uns euch sich man wer was wen wem jemand niemand nichts etwas alles alle dein deine
  deinen deinem deiner deines ihre ihren ihrem ihrer ihres euer eure euren eurem eurer
pronoun_genders:
  m: er seine seinen seinem seiner
  f: sie ihre ihren ihrem ihrer
possessives: sein seine seinen seinem seiner ihr ihre ihren ihrem ihrer
agreeing_words:
  m: lieber armer guter mein freund sohn bruder
  f: liebe meine freundin tochter schwester
copulas: ist war sind waren liegt lag
subject_follows_verb: true
names_side_by_side: true
speech_verbs: >-
  sagte sagt sprach spricht fragte frug fragt antwortete antwortet erwiderte erwiederte entgegnete
  versetzte rief ruft schrie meinte meint flüsterte murmelte fuhr begann unterbrach wiederholte
  bemerkte erklärte dachte denkt seufzte lachte lächelte nickte bat brummte stammelte versicherte
  erzählte
locatives: in nach aus im
weak_locatives: von zu bei
endearments: lieber liebe
calls: o ach
kin:
  married: mann frau gatte gatten gattin gemahl gemahlin weib
  child: vater mutter papa mama eltern onkel tante
  parent: sohn tochter söhne töchter kinder
marriage: >-
  heiraten heirathen heiratete geheiratet verheiratet heirat hochzeit verlobt verlobung braut
  bräutigam ehe gattin
interjections: o oh ah ach ei ha he hm na nu pfui ja nein adieu ade pardon bitte danke
function_words: >-
  und oder aber denn doch daß dass wenn als wie weil ob nicht auch noch schon nur so da dann nun
  hier dort sehr
plurals:
  - e
  - n
  - en
  - er
  - s
  - es
not_nouns: herr herrn fräulein

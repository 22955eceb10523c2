tagging:
  determiners: >-
    el un una unos unas del al su sus mi mis tu tus nuestro nuestra vuestro vuestra aquel aquella
    aquellos aquellas este esta estos estas ese esa esos esas cada algún ningún alguna ninguna cuyo
    cuya
  prepositions: >-
    a á de del al en con por para sin sobre entre hacia hasta desde contra ante tras bajo según
  adjectives: >-
    gran grande grandes buen buena buenos buenas mal mala pobre pobres viejo pequeño pequeña primer
    primera primeros último última mismo misma mismos propio propia otro otra otros otras nuevo
    nueva solo sola mayor mejor menor largo larga hermoso hermosa antiguo antigua verdadero
    verdadera querido querida tal cierto cierta dos tres cuatro cinco seis diez cien mil
  verb_endings: ó a e á ijo izo uso uvo ino iso udo ujo
definite_articles: el la
indefinite_articles: un una
plural_articles: los las
contractions: del al
conjunctions: y e é
first_person: yo Yo
pronouns: >-
  yo me mí tú te ti él ella ello se sí le les lo los las nos os nosotros vosotros vos usted ustedes
  ellos ellas que qué quien quién cual cuál esto eso aquello éste ésta nada nadie algo alguien todo
  toda todos todas uno mío mía suyo suya
pronoun_genders:
  m: él
  f: ella
possessives: su sus
agreeing_words:
  m: el del al buen bueno querido viejo pequeño amigo hijo hermano primo sobrino marido mismo niño
  f: >-
    la buena querida vieja pequeña hermosa bella amiga hija hermana prima sobrina mujer esposa misma
    niña
agreeing_endings:
  m: ado ido oso
  f: ada ida osa
copulas: es era fue fué está estaba estuvo parecía quedó quedaba hallaba
before_verbs: no se me te le les lo la los las nos os ya
subject_follows_verb: true
speech_verbs: >-
  dijo decía dice díjole respondió responde respondía contestó contesta contestaba preguntó pregunta
  preguntaba exclamó exclama exclamaba gritó grita gritaba repuso replicó replica murmuró murmuraba
  añadió añade agregó continuó prosiguió interrumpió repitió repetía observó objetó pensó pensaba
  suspiró balbuceó balbució declaró afirmó insistió interrogó advirtió indicó saltó
locatives: en
weak_locatives: a á de desde hasta hacia para por
endearments: querido querida
calls: oh ah ay
kin:
  married: marido mujer esposo esposa
  child: padre madre papá mamá padres tío tía
  parent: hijo hija hijos hijas
marriage: >-
  casar casarse casó casado casada casamiento matrimonio boda bodas novia novio esposa esposo marido
interjections: oh ah ay eh ea bah ja sí no adiós hola vaya vamos caramba gracias bueno ojalá
function_words: >-
  y e é o ó u ni pero mas sino pues porque si como cómo cuando cuándo donde dónde aunque mientras
  más menos muy tan tanto mucho mucha muchos poco bien también tampoco así entonces luego después
  antes ya aún aun siempre nunca jamás aquí allí ahí ahora sólo casi
plurals:
  - s
  - es
  - ces z
  - ones ón
not_nouns: >-
  ver ser oír decir llegar entrar salir pasar volver parecer señor señora señorita señorito don doña

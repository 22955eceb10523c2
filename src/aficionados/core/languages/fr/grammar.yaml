tagging:
  determiners: >-
    un une du au aux des cet cette ces son sa ses mon ma mes ton ta tes notre votre nos vos leurs
    chaque quelque quelques aucun aucune plusieurs
  prepositions: >-
    à de d' du des au aux en dans par pour sur sous avec sans chez vers contre entre devant derrière
    après avant depuis parmi envers
  adjectives: >-
    petit petite petits petites grand grande grands grandes jeune jeunes vieux vieil vieille
    vieilles bon bonne bons bonnes beau bel belle beaux belles pauvre pauvres cher chère chers gros
    grosse long longue longs longues premier première premiers premières dernier dernière derniers
    dernières seul seule autre autres même mêmes nouveau nouvel nouveaux joli jolie mauvais mauvaise
    brave certain certaine vrai véritable propre haut haute meilleur meilleure second tel telle deux
    trois quatre cinq six sept huit dix vingt cent mille
  verb_endings: a it ît ut ût int e d rt et
definite_articles: le la l'
indefinite_articles: un une
plural_articles: les aux
contractions: du au
elisions: c' d' j' l' m' n' s' t' qu' jusqu' lorsqu' puisqu' quoiqu'
conjunctions: et
first_person: je Je j' J'
pronouns: >-
  je j' me m' moi tu te t' toi il elle on se s' soi lui nous vous ils elles eux leur les y en ce c'
  ça cela ceci celui celle ceux celles qui que qu' quoi dont où lequel laquelle rien tout tous toute
  toutes chacun chacune quelqu'un personne mien tien sien
pronoun_genders:
  m: il
  f: elle
possessives: son sa ses
agreeing_words:
  m: >-
    le du au mon ce cher petit vieux vieil bon beau bel grand gros ami fils frère cousin neveu mari
    malheureux
  f: >-
    la ma sa cette chère petite vieille bonne belle grande grosse jolie amie fille sœur cousine
    nièce femme malheureuse
agreeing_endings:
  m: é eux
  f: ée euse ante
copulas: est était fut sera serait semblait paraissait restait resta demeura demeurait
before_verbs: ne n' se s' me m' te t' lui leur le la l' les y en nous vous
speech_verbs: >-
  dit disait dis répondit répond répondait demanda demande demandait écria écrie écriait cria crie
  criait reprit reprend reprenait fit murmura murmure murmurait ajouta ajoute continua continue
  répliqua réplique repartit riposta interrompit poursuivit répéta répète répétait balbutia déclara
  observa objecta pensa pense pensait songea songeait soupira grommela gronda hurla exclama affirma
  insista interrogea conclut expliqua supplia gémit
locatives: en dans
weak_locatives: à de d' pour vers
endearments: cher chère
calls: oh ah ô
kin:
  married: mari femme époux épouse
  child: père mère papa maman parents oncle tante
  parent: fils fille filles enfants
marriage: épouser épousa épousé épouse marier marié mariée mariage noce noces fiancé fiancée mari
interjections: >-
  o ô oh ah ha ho eh hé hein hélas bah oui non adieu bonjour bonsoir merci allons tiens voyons
  parbleu pardieu morbleu bravo chut
function_words: >-
  et ou mais donc or ni car si comme quand lorsque lorsqu' puisque puisqu' quoique quoiqu' jusqu'
  parce ne n' pas plus moins très trop peu bien mal aussi ainsi alors puis encore déjà toujours
  jamais ici là voici voilà enfin cependant pourtant pourquoi comment combien quel quelle tant assez
  même seul seule
plurals:
  - s
  - aux al
  - x
not_nouns: monsieur madame mademoiselle messieurs
only_plural: fois temps corps pays bras fils cours gens sens mois pas

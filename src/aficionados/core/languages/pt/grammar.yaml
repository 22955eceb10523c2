tagging:
  determiners: >-
    um uma uns umas do da dos das no na nas ao aos à á às ás pelo pela pelos pelas num numa seu sua
    seus suas meu minha meus minhas teu tua nosso nossa vosso vossa aquele aquela aquelle aquella
    este esta estes estas esse essa cada algum alguma nenhum nenhuma cujo cuja deste desta daquele
    daquela neste nesta
  prepositions: >-
    a de d' do da dos das em n' no na nas ao aos à á com por pelo pela para sem sobre entre até
    desde contra perante sob
  adjectives: >-
    grande grandes bom boa bons boas mau má pobre pobres pequeno pequena primeiro primeira primeiros
    último ultimo última ultima mesmo mesma próprio proprio própria propria outro outra outros
    outras novo nova maior melhor menor longo longa belo bela bello bella antigo antiga verdadeiro
    verdadeira querido querida tal certo certa dois dous duas três tres quatro cinco seis dez cem
    mil
  verb_endings: ou eu iu a e á ez ôs oz iz ôz oi eio em ai ae
definite_articles: o a
indefinite_articles: um uma
plural_articles: os as aos
contractions: do da ao à á pelo pela
elisions: d' n' m' t' lh' qu'
conjunctions: e
first_person: eu Eu
pronouns: >-
  eu me mim tu te ti ele ela elle ella se si lhe ihe lhes os as nos nós vos vós você eles elas elles
  ellas que quem qual isto isso aquilo aquillo nada ninguém ninguem algo alguém alguem tudo todo
  toda todos todas
pronoun_genders:
  m: ele elle dele
  f: ela ella dela
possessives: seu sua seus suas
agreeing_words:
  m: o do ao pelo meu bom querido velho pequeno amigo filho irmão primo sobrinho marido
  f: >-
    da à pela minha boa querida velha pequena formosa amiga filha irmã prima sobrinha mulher esposa
agreeing_endings:
  m: ado ido oso
  f: ada ida osa
copulas: é era foi está estava esteve parecia ficou ficava fica
before_verbs: não se me te lhe lhes nos vos o a já
subject_follows_verb: true
speech_verbs: >-
  disse dizia diz respondeu responde respondia perguntou pergunta perguntava exclamou exclama
  exclamava gritou grita gritava bradou tornou replicou retorquiu redarguiu volveu murmurou
  murmurava acrescentou accrescentou continuou prosseguiu proseguiu interrompeu atalhou acudiu
  repetiu repetia observou objectou pensou pensava suspirou balbuciou declarou afirmou affirmou
  insistiu interrogou concluiu
locatives: em no na
weak_locatives: a de d' do da ao à á para até desde por
endearments: querido querida
calls: ó oh ah ai
kin:
  married: marido mulher esposo esposa
  child: pai pae mãe mãi pais paes tio tia
  parent: filho filha filhos filhas
marriage: >-
  casar casou casado casada casamento matrimónio matrimonio boda bodas noiva noivo esposa esposo
  marido
interjections: ó oh ah ai eh ui olá sim não adeus ora vamos obrigado oxalá hein
function_words: >-
  e ou nem mas porém porem pois porque se como quando onde embora enquanto emquanto mais menos muito
  muita muitos tão tanto pouco bem mal também tambem assim então logo depois antes já ainda sempre
  nunca jamais aqui ali alli aí ahi lá cá agora só quase quasi
plurals:
  - s
  - es
  - ões ão
  - ães ão
  - ais al
  - aes al
  - ns m
not_nouns: senhor senhora dom dona

openers: Et Puis Alors Or
first_words: Le La Les Un Une Il Elle Ils Elles Je Nous Vous On Quand Dans Son Sa Ce Cette
swaps:
  mais: pourtant
  très: fort
  répondit: répliqua
  demanda: questionna
  souvent: fréquemment
  aussitôt: immédiatement
  enfin: finalement
  semblait: paraissait
  quand: au moment où
  cependant: toutefois
  tout à coup: soudain
  peut-être: sans doute
  cela: ça
  dit: déclara

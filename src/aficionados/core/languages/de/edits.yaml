openers: Und Aber Doch Denn
first_words: Der Die Das Ein Eine Er Es Ich Wir Da Als Wenn In Sein Seine Dann
swaps:
  aber: jedoch
  sehr: recht
  antwortete: erwiderte
  sagte: sprach
  oft: häufig
  vielleicht: womöglich
  sofort: sogleich
  endlich: schließlich
  schon: bereits
  nur: bloß
  immer: stets
  jetzt: nun

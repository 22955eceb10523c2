titles: D Dn Dña Sr Sra Srta Sres Dr Fr Sto Sta Mr Mrs Mme Excmo Ilmo
abbreviations: etc sr sra srta dr ud uds vd vds
before_numbers: núm pág cap vol art
openers: El La Los Las Él Ella Yo Pero Y No En Un Una Cuando Entonces Este Esta Es Se Si Pues
interjections: oh ah ay eh ea bah ja
opening_marks: '"''“‘«([_-—–―¿¡'
closing_marks: '"''”’»)]_'
spaced_marks: '«»'
double_quotes: '“”«»'
single_quotes: '‘’'
dashes: '— – ― -- -'
dashes_open_speech: true

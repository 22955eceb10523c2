titles: Hr Hrn Fr Frl Dr Prof St Mr Mrs Mme Mad Mlle
abbreviations: etc usw bzw ca vgl geb sel hl resp dgl v z u d
before_numbers: nr no bd kap s
openers: Der Die Das Er Sie Es Ich Wir Aber Und Ein Eine Da Dann Als Wenn In Nun So
interjections: o oh ah ach ei ha he na pfui
ordinals_have_stops: true
dashes: '— – ― --'
opening_marks: '"''„‚»›«“([_-—–―'
closing_marks: '"''“‘”’«‹»)]_'
double_quotes: '“”„«»'
single_quotes: '‘’‚‹›'

titles: M MM Mr Mrs Mme Mmes Mlle Mlles Mgr Dr St Ste
abbreviations: etc cf
before_numbers: no vol ch chap p pp fig art t liv
openers: Les Il Elle Ils Elles Je Nous Vous On Mais Et Ce Cette Un Une Puis Quand Alors Dans
interjections: o ô oh ah ha ho eh hé hélas bah
opening_marks: '"''“‘«([_-—–―'
closing_marks: '"''”’»)]_'
spaced_marks: '«»'
double_quotes: '“”«»'
single_quotes: '‘’'
dashes: '— – ― -- -'
dashes_open_speech: true

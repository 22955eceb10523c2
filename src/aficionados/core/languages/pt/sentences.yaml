titles: D Sr Snr Sra Snra Srs Dr Fr Sto Sta Mr Mrs Mme Exmo Exma
abbreviations: etc sr snr sra snra srs dr fr exmo exma ex exc exa v vm vmc
before_numbers: n pag pág cap vol art
openers: Os As Ele Ela Elle Ella Eu Mas Não Em Um Uma Quando Então Este Esta É Era Pois
interjections: ó oh ah ai eh ui olá
opening_marks: '"''“‘«([_-—–―'
closing_marks: '"''”’»)]_'
spaced_marks: '«»'
double_quotes: '“”«»'
single_quotes: '‘’'
dashes: '— – ― -- -'
dashes_open_speech: true

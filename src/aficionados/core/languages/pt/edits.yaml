openers: E Depois Então Ora
first_words: O A Os As Um Uma Ele Ela Elle Ella Eu Não Quando Em Este Esta Era
swaps:
  mas: porém
  muito: bastante
  respondeu: replicou
  perguntou: inquiriu
  disse: declarou
  exclamou: bradou
  talvez: porventura
  nunca: jamais
  começou: principiou
  então: nesse momento
  porque: visto que
  apenas: somente
  logo: imediatamente

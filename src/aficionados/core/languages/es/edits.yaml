openers: Y Luego Entonces Pues
first_words: El La Los Las Un Una Él Ella Yo No Cuando En Su Se Este Esta
swaps:
  pero: mas
  muy: bien
  respondió: contestó
  preguntó: inquirió
  dijo: declaró
  exclamó: gritó
  después: más tarde
  quizá: tal vez
  nunca: jamás
  comenzó: empezó
  entonces: en aquel momento
  también: asimismo
  porque: ya que
  sólo: solamente

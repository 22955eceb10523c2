# The papers' own figures. None was computed here.

# Bruera and Herbelot's median ranks, from github.com/andreabruera/doppelgangers at afbea85.
median_ranks:
  doppelganger:
    Count: {proper: 3, common: 2}
    Word2Vec: {proper: 4.5, common: 2}
    Nonce2Vec: {proper: 4, common: 2}
    ELMo: {proper: 2.5, common: 1}
    BERT base: {proper: 2, common: 1}
    BERT large: {proper: 3, common: 1}
  quality:
    Count: {proper: 2, common: 3}
    Word2Vec: {proper: 5, common: 5}
    Nonce2Vec: {proper: 4, common: 4.5}
    ELMo: {proper: 3.5, common: 2}
    BERT base: {proper: 3, common: 1}
    BERT large: {proper: 3.5, common: 2.5}

# Morón Hernández's chapter 4.
metonymy: {phi: 0.61, true_positives: 52, false_positives: 15, true_negatives: 94, false_negatives: 18}

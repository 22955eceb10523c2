model: word2vec
licence: MIT

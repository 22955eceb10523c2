model: word2vec
options: {vectors: vectors, window: 3}
name: tales-vectors
revision: 1
licence: MIT
trained_on_works: no

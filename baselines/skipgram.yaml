model: skipgram
licence: MIT

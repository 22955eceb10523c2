model: nonce2vec
licence: MIT

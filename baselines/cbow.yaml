model: cbow
licence: MIT

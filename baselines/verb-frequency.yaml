model: verb-frequency
licence: MIT

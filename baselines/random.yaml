model: random
licence: MIT
trained_on_works: "no"

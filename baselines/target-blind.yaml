model: target-blind
licence: MIT
trained_on_works: "no"

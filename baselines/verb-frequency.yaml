model: verb-frequency
licence: MIT
trained_on_works: "no"

model: context-count
licence: MIT
trained_on_works: "no"

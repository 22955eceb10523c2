model: noun-only
licence: MIT
trained_on_works: "no"

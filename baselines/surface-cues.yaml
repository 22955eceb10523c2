model: surface-cues
licence: MIT
trained_on_works: "no"

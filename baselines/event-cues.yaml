model: event-cues
revision: b9a86578314d66f5c3645b7e33898230c64aa909f6ac285be8dd64fb6f68a0f8
licence: MIT
trained_on_works: "no"

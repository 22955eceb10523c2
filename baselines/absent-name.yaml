model: absent-name
licence: MIT
trained_on_works: "no"

# A large language model answered the exported sample, with no access to the answers.
model: answers:baselines/blind-reading.jsonl
name: blind-reading
about: A large language model, blind to the answers (model-labelled). It recognised most of the novels.
ceiling: true
licence: MIT
trained_on_works: "yes"

model: joined
options:
  encoder: hf:baselines/trained/bert-base-projected
name: bert-base-joined
licence: Apache-2.0
trained_on_works: "yes"

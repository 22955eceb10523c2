model: bert-base
options:
  revision: 86b5e0934494bd15c9632b12f734a8a67f723594
name: bert-base-whitened
whiten: true
licence: Apache-2.0
code_url: https://huggingface.co/google-bert/bert-base-uncased
# English Wikipedia, and so the works' pages, is in its training data.
trained_on_works: "yes"

model: bert-large
options:
  revision: 6da4b6a26a1877e173fca3225479512db81a5e5b
name: bert-large
licence: Apache-2.0
code_url: https://huggingface.co/google-bert/bert-large-uncased
# English Wikipedia, and so the works' pages, is in its training data.
trained_on_works: "yes"

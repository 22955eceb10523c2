model: hf:google-bert/bert-base-multilingual-cased
options:
  revision: 3f076fdb1ab68d5b2880cb87a0886f315b8146f8
name: bert-base-multilingual
about: BERT base for 104 languages, read at the mask
licence: Apache-2.0
code_url: https://huggingface.co/google-bert/bert-base-multilingual-cased
trained_on_works: "yes"  # English Wikipedia, and so the works' pages

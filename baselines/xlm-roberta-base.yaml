model: hf:FacebookAI/xlm-roberta-base
options:
  revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
name: xlm-roberta-base
about: RoBERTa for 100 languages, read at the mask
licence: MIT
code_url: https://huggingface.co/FacebookAI/xlm-roberta-base
trained_on_works: unknown

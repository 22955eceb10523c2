model: hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
options:
  revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
name: multilingual-minilm
about: A small sentence encoder for 50 languages
licence: Apache-2.0
code_url: https://huggingface.co/sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
trained_on_works: unknown

model: causal-lm
options:
  revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e
name: causal-lm
licence: MIT
code_url: https://huggingface.co/openai-community/gpt2
trained_on_works: unknown

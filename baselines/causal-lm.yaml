model: causal-lm
options:
  revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e
  # bfloat16 rounds GPT-2's large logits, and the row would not repeat within the tolerance.
  dtype: float32
name: causal-lm
licence: MIT
code_url: https://huggingface.co/openai-community/gpt2
trained_on_works: unknown

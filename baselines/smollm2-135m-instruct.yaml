model: chat:HuggingFaceTB/SmolLM2-135M-Instruct
options:
  revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
name: smollm2-135m-instruct
about: A small chat model, asked for a letter
licence: Apache-2.0
code_url: https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct
trained_on_works: unknown

model: hf:answerdotai/ModernBERT-base
options:
  revision: 8949b909ec900327062f0ebf497f51aef5e6f0c8
name: modernbert-base
licence: Apache-2.0
code_url: https://huggingface.co/answerdotai/ModernBERT-base
trained_on_works: unknown

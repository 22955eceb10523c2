# The layer and the pooling are the best on the development split of:
#   aficionados sweep hf:FacebookAI/roberta-base --pooling span --pooling mean --pooling span+mean
model: hf:FacebookAI/roberta-base
options:
  revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
  layer: 11
  pooling: span+mean
name: roberta-base
licence: MIT
code_url: https://huggingface.co/FacebookAI/roberta-base
# English Wikipedia, and so the works' pages, is in its training data.
trained_on_works: "yes"

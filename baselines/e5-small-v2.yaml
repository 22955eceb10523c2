# The layer and the pooling are the best on the development split of:
#   aficionados sweep baselines/e5-small-v2.yaml --pooling auto --pooling span --pooling span+mean
model: hf:intfloat/e5-small-v2
options:
  revision: ffb93f3bd4047442299a41ebb6fa998a38507c52
  prompt: "query: "  # which its authors prescribe for comparing like with like
  layer: 12
  pooling: span+mean
name: e5-small-v2
licence: MIT
code_url: https://huggingface.co/intfloat/e5-small-v2
# English Wikipedia, and so the works' pages, is in its training data.
trained_on_works: "yes"

# The layer and the pooling are the best on the development split of:
#   aficionados sweep baselines/all-mpnet-base-v2.yaml --pooling auto --pooling span --pooling span+mean
model: hf:sentence-transformers/all-mpnet-base-v2
options:
  revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
  layer: 12
  pooling: span
name: all-mpnet-base-v2
licence: Apache-2.0
code_url: https://huggingface.co/sentence-transformers/all-mpnet-base-v2
# English Wikipedia, and so the works' pages, is in its training data.
trained_on_works: "yes"

# The layer and the pooling are the best on the development split of:
#   aficionados sweep baselines/smollm2-135m.yaml --pooling span --pooling onward --pooling mean \
#       --pooling last --pooling span+mean
model: hf:HuggingFaceTB/SmolLM2-135M
options:
  revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2
  layer: 29
  pooling: last
name: smollm2-135m
licence: Apache-2.0
code_url: https://huggingface.co/HuggingFaceTB/SmolLM2-135M
trained_on_works: unknown

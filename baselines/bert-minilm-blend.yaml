# Its stage in dvc.yaml makes this folder. Its hash differs with the machine, so none is pinned.
model: blend:baselines/trained/bert-minilm-blend
name: bert-minilm-blend
licence: Apache-2.0
code_url: https://huggingface.co/google-bert/bert-base-uncased
# The encoders have read the works' pages. The blend has seen only ELTeC's training novels.
trained_on_works: "yes"

# Its stage in dvc.yaml makes this folder. Its hash differs with the machine, so none is pinned.
model: hf:baselines/trained/bert-base-projected
name: bert-base-projected
licence: Apache-2.0
code_url: https://huggingface.co/google-bert/bert-base-uncased
# BERT has read the works' pages. The projection has seen only ELTeC's training novels.
trained_on_works: "yes"

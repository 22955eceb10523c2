model: hf:sentence-transformers/all-MiniLM-L6-v2
options:
  revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
name: minilm-whitened
whiten: true
licence: Apache-2.0
code_url: https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2
# It started from MiniLM, which read English Wikipedia, and so the works' pages.
trained_on_works: "yes"

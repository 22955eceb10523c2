model: cross-encoder
options:
  revision: 233902d25c440f23af6f7d6e94d2946bac0bee0a
name: cross-encoder
licence: Apache-2.0
code_url: https://huggingface.co/cross-encoder/ms-marco-MiniLM-L6-v2
# It started from MiniLM, which read English Wikipedia, and so the works' pages.
trained_on_works: "yes"

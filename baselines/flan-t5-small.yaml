model: chat:google/flan-t5-small
options:
  revision: 0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab
  max_length: 2048  # It states 512, which would shorten nearly every line-up.
name: flan-t5-small
about: A small encoder-decoder that follows instructions, asked for a letter
licence: Apache-2.0
code_url: https://huggingface.co/google/flan-t5-small
# Its corpus, C4, has English Wikipedia, and so the works' pages.
trained_on_works: "yes"

"""Other people's corpora and models: downloading them, and reading their formats."""

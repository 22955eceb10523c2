"""Downloads other people's corpora and models, and reads their formats."""

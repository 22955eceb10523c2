"""Hugging Face models as pair scorers, two of which can also read line-ups."""

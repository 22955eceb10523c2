"""From raw sources to Hugging Face datasets."""

"""A scorer without PyTorch that weighs counts, WordNet and the rest of the sentence."""

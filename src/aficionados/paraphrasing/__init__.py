"""Verbal metonymy: from a corpus to ranked paraphrases, and the two tests made from it."""

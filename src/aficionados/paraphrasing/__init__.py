"""Paraphrases verbal metonymy: says that "finished the whisky" means drinking it.

A target is such a verb with its noun, and a candidate is a phrase that spells out one event.
`pipeline` follows Morón Hernández's dissertation over a corpus, and `paraphrase` takes one
sentence.
"""

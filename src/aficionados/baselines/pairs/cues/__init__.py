"""A scorer without PyTorch that weighs counts, WordNet and the rest of the sentence.

It is a weighted sum, whose weights differ for verbs like begin, verbs like enjoy, and the rest.
The evidence for an event:

- The object: counts with the noun, and with the other nouns under each of its hypernyms.
- WordNet: it defines the noun or a hypernym ("for smoking"), or its own gloss has the noun.
- The selecting word: their count together, against the event's share of all verbs.
- The subject: their count, and whether it defines the subject ("one who writes novels").
- Other nouns: those within ten words of the span are often near it.
- With `prior`: its frequency, its share in the progressive and after verbs like begin, its class
  in WordNet, and a fitted weight for it with each hypernym of the object. `paraphrase` sets this,
  since it chooses among all verbs. The tasks do not, since their distractors are balanced.
"""

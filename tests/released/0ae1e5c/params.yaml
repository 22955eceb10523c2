# docs/pipeline.md explains each section. A misspelt name or a bad value stops every stage.

catalog: src/aficionados/dataset/data  # the folder of catalog.tsv and checksums.tsv
refresh_pages: false                   # today's Wikipedia pages in place of the stored ones
services:
  contact: ""                          # your URL or e-mail address, for Wikipedia and Gutenberg
annotation: frozen                     # or fresh, whose scores are never ranked
scheduler: null                        # a Dask cluster to annotate on

background: open                       # or a text file or folder, bnc:PATH, hf:NAME:CONFIG
vectors:
  word2vec: {algorithm: skipgram, dimensions: 100, window: 5, vocabulary: null, epochs: 5, seed: 0}
  skipgram: {algorithm: skipgram, dimensions: 100, window: 4, vocabulary: 10000, epochs: 5, seed: 0}
  cbow: {algorithm: cbow, dimensions: 100, window: 4, vocabulary: 10000, epochs: 5, seed: 0}

seed: 0
models:
  count: {window: 5}
  word2vec: {window: 5}
  nonce2vec: {alpha: 0.1}
  skipgram: {}
  cbow: {}

metonymy:
  mining:
    bnc: null                          # your BNC or BNC Baby; null mines open text
    verbs: [begin, enjoy, finish]
    parser: spacy
    clauses: 150
    candidates: 5
    seed: 0
  ranking: {model: skipgram, options: {}, reject_below: 0.2, viable_above: 0.5}
  covert: {parser: spacy, development: 0.15, seed: 0}

analysis:
  reruns: {models: [count, word2vec], splits: 100, works: null}
  neighbours: {mentions: 20, seed: 0, works: null}
  timing: {background: open, words: 400000, repeats: 5}

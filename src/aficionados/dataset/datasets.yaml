# Every dataset, and the module whose `DATASET` declares it, or `module:object`.
# `build`, `publish`, dvc.yaml and docs/datasets.md all read this table, in this order.

# The two papers' datasets. Each has a stage of its own, since params.yaml can change how it is made.
papers:
  novel_aficionados: novel_aficionados
  novel_aficionados_2020: novel_aficionados_2020
  metonymy: metonymy
  sample: sample

# The others. Each gets the stages `fetch_collection@NAME` and `write_collection@NAME`.
collections:
  lineup: lineup
  lineup_multilingual: lineup_multilingual
  eltec: eltec
  austen_alike: austen_alike
  covert_event_2: covert_event_2
  eltec_fr: eltec_languages:FRENCH
  eltec_de: eltec_languages:GERMAN
  eltec_es: eltec_languages:SPANISH
  eltec_pt: eltec_languages:PORTUGUESE

# The collections of annotated novels, which also get the stage `audit_collection@NAME`.
audited: [eltec, austen_alike]

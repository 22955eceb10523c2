# The reference models' rows: one stage, `row@NAME`, for each submission file in this folder.
# A stage scores what its row lacks, so adding a task below runs that task alone.
#
#   tasks      What the row holds under the standard protocol.
#   nouns      Score the nouns of Doppelgänger and Quality too, and not only the characters.
#   protocols  Other protocols, each of which gets a row of the papers' tasks among `tasks`.
#   sampled    Tasks of which only a fixed sample is scored, in a row of their own.
#   sample     The size of that sample, if not 100.
#   matrices   Keep the cosines in results/, for the replication report.
#   train      The arguments of `aficionados train` that make the model, if its folder is missing.
#
# A row records a run on frozen data, so a stage depends on its submission file and on no code.
# The row, in leaderboard/results, is not declared as an output. The main pipeline reads the rows,
# and a plain `dvc repro` would otherwise start runs that take hours.
vars:
  - characters: doppelganger quality doppelganger-eltec austen-alike
  - lineups: lineup lineup-multilingual
  - events: metonymy covert-event covert-event-2
  - projection: >-
      google-bert/bert-base-uncased --projection
      --revision 86b5e0934494bd15c9632b12f734a8a67f723594
      --output baselines/trained/bert-base-projected
  - blend: >-
      google-bert/bert-base-uncased --lineups
      --revision 86b5e0934494bd15c9632b12f734a8a67f723594
      --join sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      --output baselines/trained/bert-minilm-blend

stages:
  row:
    foreach:
      # Controls
      random: {tasks: "${lineups} ${characters} ${events}", nouns: true, protocols: names-visible paper}
      absent-name: {tasks: "lineup ${characters}", nouns: true, protocols: names-visible}
      context-count: {tasks: "${lineups} ${characters}", nouns: true, protocols: names-visible}
      names-only: {tasks: "lineup ${characters}", nouns: true, protocols: names-visible}
      surface-cues: {tasks: "${lineups} ${characters}", nouns: true}
      noun-only: {tasks: covert-event-2}
      target-blind: {tasks: covert-event-2}
      verb-frequency: {tasks: covert-event covert-event-2}

      # Counts and word vectors
      count: {tasks: "${lineups} ${characters}", nouns: true, protocols: names-visible paper}
      word2vec: {tasks: "lineup ${characters} ${events}", nouns: true, protocols: names-visible paper}
      nonce2vec: {tasks: "lineup ${characters}", nouns: true, protocols: names-visible paper}
      centred-profile: {tasks: "lineup ${characters}", nouns: true, protocols: names-visible}
      cbow: {tasks: "${events}"}
      skipgram: {tasks: "${events}"}
      event-cues: {tasks: "${events}"}
      lapata-lascarides: {tasks: "${events}"}

      # Encoders
      minilm: {tasks: "${lineups} ${characters} ${events}", nouns: true}
      minilm-whitened: {tasks: "lineup ${characters} covert-event-2"}
      e5-small-v2: {tasks: "lineup ${characters} metonymy covert-event-2"}
      bert-base: {tasks: "lineup ${characters} ${events}", nouns: true, protocols: paper, matrices: true}
      bert-base-whitened: {tasks: "lineup ${characters} covert-event-2"}
      bert-large: {tasks: lineup doppelganger quality metonymy covert-event, nouns: true}
      all-mpnet-base-v2: {tasks: "lineup ${characters} metonymy covert-event-2"}
      modernbert-base: {tasks: "lineup ${characters} ${events}", nouns: true}
      roberta-base: {tasks: "lineup ${characters} metonymy covert-event-2"}
      smollm2-135m: {tasks: "lineup ${characters} metonymy covert-event-2"}
      multilingual-minilm: {tasks: lineup-multilingual lineup}
      bert-base-multilingual: {tasks: lineup-multilingual lineup}
      xlm-roberta-base: {tasks: lineup-multilingual lineup}
      elmo: {tasks: ""}  # Name its tasks to score it. The board has no row for it.

      # Trained encoders. No weights are committed.
      bert-base-projected: {tasks: "${characters} ${events}", train: "${projection}"}
      bert-minilm-blend: {tasks: lineup doppelganger quality austen-alike, train: "${blend}"}
      joined: {tasks: "${characters}", train: "${projection}"}

      # Models that read a pair of texts, or a whole question
      causal-lm: {tasks: "${events}"}
      cross-encoder: {tasks: "${events}", sampled: lineup, sample: 150}
      flan-t5-small: {sampled: lineup}
      smollm2-135m-instruct: {sampled: lineup}
      masked-lm: {tasks: "${events}"}
      blind-reading: {sampled: lineup covert-event-2, sample: 150}
    do:
      wdir: ..
      cmd: python -m aficionados.stages rows.complete ${key} ${item}
      deps: ["baselines/${key}.yaml"]

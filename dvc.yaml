# Each stage is a module of src/aficionados/stages, and depends on the code that it imports.
# The slow models are in baselines/dvc.yaml, which nothing here can start.
stages:
  # The authors' raw files and markup, checked against their hashes.
  fetch:
    cmd: python -m aficionados.stages fetch
    deps: [
      "${catalog}/catalog.tsv", "${catalog}/checksums.tsv", src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
      src/aficionados/dataset/sources.py, src/aficionados/sheets.py,
      src/aficionados/stages/__init__.py, src/aficionados/stages/fetch.py]
    outs:
      - dataset/raw

  # Works that you list, from Gutenberg and Wikipedia. By default, none.
  fetch_added:
    cmd: python -m aficionados.stages fetch_added
    deps: [
      dataset/added_works.tsv, src/aficionados/dataset/annotate,
      src/aficionados/dataset/catalog.py, src/aficionados/dataset/frozen.py,
      src/aficionados/dataset/header.py, src/aficionados/dataset/live,
      src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
      src/aficionados/dataset/text, src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/fetch_added.py]
    params: [refresh_pages, services]
    outs:
      - dataset/added: {persist: true}

  # Characters and nouns, afresh, as offsets and labels.
  annotate:
    cmd: python -m aficionados.stages annotate
    deps: [
      dataset/raw, dataset/added, "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/dataset/data/cast_corrections.tsv,
      src/aficionados/dataset/data/nicknames.tsv, src/aficionados/dataset/data/story_cuts.tsv,
      src/aficionados/dataset/annotate, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/frozen.py, src/aficionados/dataset/header.py,
      src/aficionados/dataset/live, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/sources.py,
      src/aficionados/dataset/text, src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/annotate.py]
    outs:
      - dataset/annotation

  # Fails on a faulty annotation, and reports drift from the frozen one.
  audit:
    cmd: python -m aficionados.stages audit
    deps: [
      dataset/annotation, dataset/raw, dataset/added, "${catalog}/catalog.tsv",
      "${catalog}/checksums.tsv", src/aficionados/dataset/data/novel_aficionados-1.zip,
      src/aficionados/context.py, src/aficionados/dataset/annotate,
      src/aficionados/dataset/audit.py, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/contexts.py, src/aficionados/dataset/frozen.py,
      src/aficionados/dataset/header.py, src/aficionados/dataset/live,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/sources.py,
      src/aficionados/dataset/text, src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/annotate.py, src/aficionados/stages/audit.py]
    metrics:
      - dataset/statistics/audit.json: {cache: false}

  # Our edition, from the frozen or the fresh annotation.
  write_novels:
    cmd: python -m aficionados.stages write_novels
    deps: [
      dataset/statistics/audit.json, dataset/annotation, dataset/raw, dataset/added,
      "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/dataset/data/novel_aficionados-1.zip,
      src/aficionados/dataset/cards/novel_aficionados.md, src/aficionados/context.py,
      src/aficionados/dataset/annotate, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/contexts.py, src/aficionados/dataset/frozen.py,
      src/aficionados/dataset/frozen_novels.py, src/aficionados/dataset/header.py,
      src/aficionados/dataset/live, src/aficionados/dataset/novels.py,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/schema.py,
      src/aficionados/dataset/sources.py, src/aficionados/dataset/tables.py,
      src/aficionados/dataset/text, src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/annotate.py, src/aficionados/stages/write_novels.py]
    params: [annotation]
    outs:
      - dataset/novel_aficionados
    metrics:
      - dataset/statistics/novel_aficionados.json: {cache: false}

  # Five novels from NLTK's data.
  write_sample:
    cmd: python -m aficionados.stages write_sample
    deps: [
      src/aficionados/dataset/data/sample-1.zip, src/aficionados/dataset/data/catalog.tsv,
      src/aficionados/dataset/cards/sample.md, src/aficionados/context.py,
      src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
      src/aficionados/dataset/frozen.py, src/aficionados/dataset/frozen_novels.py,
      src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
      src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
      src/aficionados/dataset/schema.py, src/aficionados/dataset/sources.py,
      src/aficionados/dataset/tables.py, src/aficionados/dataset/text, src/aficionados/sheets.py,
      src/aficionados/stages/__init__.py, src/aficionados/stages/write_sample.py]
    outs:
      - dataset/sample
    metrics:
      - dataset/statistics/sample.json: {cache: false}

  # The authors' edition.
  import_2020:
    cmd: python -m aficionados.stages import_2020
    deps: [
      dataset/raw, "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/dataset/cards/novel_aficionados_2020.md, src/aficionados/context.py,
      src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
      src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
      src/aficionados/dataset/records.py, src/aficionados/dataset/release2020.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/schema.py,
      src/aficionados/dataset/sources.py, src/aficionados/dataset/tables.py,
      src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/import_2020.py]
    outs:
      - dataset/novel_aficionados_2020
    metrics:
      - dataset/statistics/novel_aficionados_2020.json: {cache: false}

  # Covert events afresh, and their drift from the frozen ones.
  mine_covert_events:
    cmd: python -m aficionados.stages mine_covert_events
    deps: [
      dataset/novel_aficionados, src/aficionados/dataset/data/covert_events.jsonl,
      src/aficionados/dataset/data/covert_events_sample.tsv, src/aficionados/context.py,
      src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
      src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
      src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
      src/aficionados/dataset/schema.py, src/aficionados/dataset/tables.py,
      src/aficionados/metonymy/covert, src/aficionados/metonymy/parsing.py,
      src/aficionados/metonymy/settings.py, src/aficionados/metonymy/wordnet.py,
      src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/mine_covert_events.py]
    params: [metonymy.covert]
    outs:
      - dataset/mined/covert_events.jsonl
    metrics:
      - dataset/statistics/covert_events.json: {cache: false}

  # The judged candidates and the covert events.
  write_metonymy:
    cmd: python -m aficionados.stages write_metonymy
    deps: [
      dataset/novel_aficionados, dataset/mined/covert_events.jsonl,
      src/aficionados/dataset/data/covert_events.jsonl,
      src/aficionados/dataset/data/metonymy_targets.tsv,
      src/aficionados/dataset/data/metonymy_candidates.tsv,
      src/aficionados/dataset/cards/metonymy.md, src/aficionados/context.py,
      src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
      src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
      src/aficionados/dataset/records.py, src/aficionados/dataset/schema.py,
      src/aficionados/dataset/tables.py, src/aficionados/metonymy/covert/items.py,
      src/aficionados/metonymy/dataset.py, src/aficionados/metonymy/published.py,
      src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/write_metonymy.py]
    params: [annotation]
    outs:
      - dataset/metonymy
    metrics:
      - dataset/statistics/metonymy.json: {cache: false}

  # Background vectors.
  train:
    foreach: [word2vec, skipgram, cbow]
    do:
      cmd: python -m aficionados.stages train ${item}
      deps: [
        src/aficionados/dataset/data/catalog.tsv, src/aficionados/baselines/background,
        src/aficionados/baselines/options.py, src/aficionados/baselines/words.py,
        src/aficionados/context.py, src/aficionados/dataset/catalog.py,
        src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
        src/aficionados/dataset/sources.py, src/aficionados/metonymy/bnc.py,
        src/aficionados/metonymy/published.py, src/aficionados/sheets.py,
        src/aficionados/stages/__init__.py, src/aficionados/stages/train.py]
      params: [background, "vectors.${item}"]
      outs:
        - baselines/vectors/${item}

  # The dissertation's method. Its outputs can quote the BNC, so they are never pushed.
  mine_targets:
    cmd: python -m aficionados.stages mine_targets
    deps: [
      dataset/novel_aficionados, src/aficionados/dataset/data/metonymy_targets.tsv,
      src/aficionados/baselines/names.py, src/aficionados/benchmark/cache.py,
      src/aficionados/benchmark/encoder.py, src/aficionados/benchmark/loading.py,
      src/aficionados/benchmark/result.py, src/aficionados/benchmark/vectors.py,
      src/aficionados/context.py, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/contexts.py, src/aficionados/dataset/novels.py,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/schema.py,
      src/aficionados/dataset/tables.py, src/aficionados/metonymy/bnc.py,
      src/aficionados/metonymy/candidates.py, src/aficionados/metonymy/corpora.py,
      src/aficionados/metonymy/index.py, src/aficionados/metonymy/lookup.py,
      src/aficionados/metonymy/parsing.py, src/aficionados/metonymy/pipeline.py,
      src/aficionados/metonymy/published.py, src/aficionados/metonymy/ranking.py,
      src/aficionados/metonymy/records.py, src/aficionados/metonymy/settings.py,
      src/aficionados/metonymy/targets.py, src/aficionados/metonymy/wordnet.py,
      src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/mine_targets.py]
    params: [metonymy.mining]
    outs:
      - dataset/mined/corpus.sqlite: {push: false}
      - dataset/mined/targets.json: {push: false}
    metrics:
      - dataset/statistics/funnel.json: {cache: false}

  # Ranked paraphrases of the mined targets.
  rank_candidates:
    cmd: python -m aficionados.stages rank_candidates
    deps: [
      dataset/mined/targets.json, baselines/vectors/skipgram, baselines/vectors/cbow,
      baselines/vectors/word2vec, src/aficionados/baselines/averaging.py,
      src/aficionados/baselines/background, src/aficionados/baselines/names.py,
      src/aficionados/baselines/options.py, src/aficionados/baselines/word2vec.py,
      src/aficionados/baselines/words.py, src/aficionados/benchmark/cache.py,
      src/aficionados/benchmark/encoder.py, src/aficionados/benchmark/loading.py,
      src/aficionados/benchmark/result.py, src/aficionados/benchmark/vectors.py,
      src/aficionados/context.py, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/contexts.py, src/aficionados/dataset/novels.py,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/schema.py,
      src/aficionados/dataset/sources.py, src/aficionados/dataset/tables.py,
      src/aficionados/metonymy/bnc.py, src/aficionados/metonymy/candidates.py,
      src/aficionados/metonymy/corpora.py, src/aficionados/metonymy/index.py,
      src/aficionados/metonymy/lookup.py, src/aficionados/metonymy/parsing.py,
      src/aficionados/metonymy/pipeline.py, src/aficionados/metonymy/published.py,
      src/aficionados/metonymy/ranking.py, src/aficionados/metonymy/records.py,
      src/aficionados/metonymy/settings.py, src/aficionados/metonymy/targets.py,
      src/aficionados/metonymy/wordnet.py, src/aficionados/sheets.py,
      src/aficionados/stages/__init__.py, src/aficionados/stages/rank_candidates.py]
    params: [metonymy.ranking]
    outs:
      - dataset/mined/ranked.json: {push: false}
    metrics:
      - dataset/statistics/ranking.json: {cache: false}

  # The fast baselines.
  score_count:
    foreach: [standard, paper]
    do:
      cmd: python -m aficionados.stages score count ${item}
      deps: [
        dataset/novel_aficionados, dataset/novel_aficionados_2020,
        src/aficionados/baselines/count.py, src/aficionados/baselines/names.py,
        src/aficionados/baselines/options.py, src/aficionados/baselines/words.py,
        src/aficionados/benchmark, src/aficionados/context.py, src/aficionados/dataset/contexts.py,
        src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
        src/aficionados/dataset/records.py, src/aficionados/dataset/schema.py,
        src/aficionados/dataset/tables.py, src/aficionados/stages/__init__.py,
        src/aficionados/stages/score.py]
      params: [seed, models.count]
      outs:
        - benchmark/results/count.${item}.json
        - benchmark/results/count.${item}.matrices.npz
      metrics:
        - benchmark/scores/count.${item}.json: {cache: false}

  score_word2vec:
    foreach: [standard, paper]
    do:
      cmd: python -m aficionados.stages score word2vec ${item}
      deps: [
        dataset/novel_aficionados, dataset/novel_aficionados_2020, dataset/metonymy,
        baselines/vectors/word2vec, src/aficionados/baselines/averaging.py,
        src/aficionados/baselines/background, src/aficionados/baselines/names.py,
        src/aficionados/baselines/options.py, src/aficionados/baselines/word2vec.py,
        src/aficionados/baselines/words.py, src/aficionados/benchmark, src/aficionados/context.py,
        src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
        src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
        src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
        src/aficionados/dataset/schema.py, src/aficionados/dataset/sources.py,
        src/aficionados/dataset/tables.py, src/aficionados/metonymy/bnc.py,
        src/aficionados/metonymy/published.py, src/aficionados/sheets.py,
        src/aficionados/stages/__init__.py, src/aficionados/stages/score.py]
      params: [seed, models.word2vec]
      outs:
        - benchmark/results/word2vec.${item}.json
        - benchmark/results/word2vec.${item}.matrices.npz
      metrics:
        - benchmark/scores/word2vec.${item}.json: {cache: false}

  score_nonce2vec:
    foreach: [standard, paper]
    do:
      cmd: python -m aficionados.stages score nonce2vec ${item}
      deps: [
        dataset/novel_aficionados, dataset/novel_aficionados_2020, baselines/vectors/word2vec,
        src/aficionados/baselines/background, src/aficionados/baselines/names.py,
        src/aficionados/baselines/nonce2vec.py, src/aficionados/baselines/options.py,
        src/aficionados/baselines/words.py, src/aficionados/benchmark, src/aficionados/context.py,
        src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
        src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
        src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
        src/aficionados/dataset/schema.py, src/aficionados/dataset/sources.py,
        src/aficionados/dataset/tables.py, src/aficionados/metonymy/bnc.py,
        src/aficionados/metonymy/published.py, src/aficionados/sheets.py,
        src/aficionados/stages/__init__.py, src/aficionados/stages/score.py]
      params: [seed, models.nonce2vec]
      outs:
        - benchmark/results/nonce2vec.${item}.json
        - benchmark/results/nonce2vec.${item}.matrices.npz
      metrics:
        - benchmark/scores/nonce2vec.${item}.json: {cache: false}

  score_phrases:
    foreach: [skipgram, cbow]
    do:
      cmd: python -m aficionados.stages score ${item} standard
      deps: [
        dataset/metonymy, "baselines/vectors/${item}", src/aficionados/baselines/averaging.py,
        src/aficionados/baselines/background, src/aficionados/baselines/names.py,
        src/aficionados/baselines/options.py, src/aficionados/baselines/word2vec.py,
        src/aficionados/baselines/words.py, src/aficionados/benchmark, src/aficionados/context.py,
        src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
        src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
        src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
        src/aficionados/dataset/schema.py, src/aficionados/dataset/sources.py,
        src/aficionados/dataset/tables.py, src/aficionados/metonymy/bnc.py,
        src/aficionados/metonymy/published.py, src/aficionados/sheets.py,
        src/aficionados/stages/__init__.py, src/aficionados/stages/score.py]
      params: [seed, "models.${item}"]
      outs:
        - benchmark/results/${item}.standard.json
      metrics:
        - benchmark/scores/${item}.standard.json: {cache: false}

  # The fast models under other settings and random splits.
  rerun:
    cmd: python -m aficionados.stages rerun
    deps: [
      dataset/novel_aficionados, dataset/novel_aficionados_2020, baselines/vectors/word2vec,
      src/aficionados/analysis/further/controls.py, src/aficionados/analysis/further/plans.py,
      src/aficionados/analysis/further/runs.py, src/aficionados/analysis/further/settings.py,
      src/aficionados/analysis/further/stored.py, src/aficionados/analysis/further/works.py,
      src/aficionados/analysis/outcomes.py, src/aficionados/baselines/averaging.py,
      src/aficionados/baselines/background, src/aficionados/baselines/count.py,
      src/aficionados/baselines/names.py, src/aficionados/baselines/options.py,
      src/aficionados/baselines/word2vec.py, src/aficionados/baselines/words.py,
      src/aficionados/benchmark/cache.py, src/aficionados/benchmark/data.py,
      src/aficionados/benchmark/encoder.py, src/aficionados/benchmark/loading.py,
      src/aficionados/benchmark/metrics.py, src/aficionados/benchmark/result.py,
      src/aficionados/benchmark/scoring.py, src/aficionados/benchmark/tasks/__init__.py,
      src/aficionados/benchmark/tasks/matching.py, src/aficionados/benchmark/vectors.py,
      src/aficionados/context.py, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/contexts.py, src/aficionados/dataset/novels.py,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/schema.py,
      src/aficionados/dataset/sources.py, src/aficionados/dataset/tables.py,
      src/aficionados/metonymy/bnc.py, src/aficionados/metonymy/published.py,
      src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/rerun.py]
    params: [analysis.reruns, models.count, models.word2vec, models.nonce2vec]
    outs:
      - benchmark/tables/runs.parquet

  # Parts of speech around names and nouns.
  count_neighbours:
    cmd: python -m aficionados.stages count_neighbours
    deps: [
      dataset/novel_aficionados, dataset/novel_aficionados_2020,
      src/aficionados/analysis/further/controls.py, src/aficionados/analysis/further/neighbours.py,
      src/aficionados/analysis/further/settings.py, src/aficionados/analysis/further/stored.py,
      src/aficionados/analysis/further/works.py, src/aficionados/benchmark/data.py,
      src/aficionados/context.py, src/aficionados/dataset/annotate/tagging.py,
      src/aficionados/dataset/contexts.py, src/aficionados/dataset/novels.py,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/schema.py,
      src/aficionados/dataset/tables.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/count_neighbours.py]
    params: [analysis.neighbours]
    outs:
      - benchmark/tables/neighbours.parquet

  # CBOW against skip-gram. The one stage whose output differs from run to run.
  time_training:
    cmd: python -m aficionados.stages time_training
    deps: [
      src/aficionados/analysis/further/settings.py, src/aficionados/analysis/further/stored.py,
      src/aficionados/analysis/further/training_time.py, src/aficionados/baselines/background,
      src/aficionados/baselines/options.py, src/aficionados/baselines/words.py,
      src/aficionados/benchmark/environment.py, src/aficionados/benchmark/result.py,
      src/aficionados/context.py, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/resources.py, src/aficionados/dataset/sources.py,
      src/aficionados/metonymy/bnc.py, src/aficionados/metonymy/published.py,
      src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/time_training.py]
    params: [analysis.timing]
    outs:
      - benchmark/tables/training.parquet

  # The papers' figures and the replication report.
  analyze:
    cmd: python -m aficionados.stages analyze
    deps: [
      benchmark/results, benchmark/tables, baselines/results, dataset/novel_aficionados,
      dataset/novel_aficionados_2020, src/aficionados/leaderboard/data/published.yaml,
      src/aficionados/dataset/data/metonymy_candidates.tsv,
      src/aficionados/dataset/data/metonymy_targets.tsv, src/aficionados/analysis,
      src/aficionados/baselines/background, src/aficionados/baselines/count.py,
      src/aficionados/baselines/names.py, src/aficionados/baselines/options.py,
      src/aficionados/baselines/words.py, src/aficionados/benchmark/cache.py,
      src/aficionados/benchmark/data.py, src/aficionados/benchmark/encoder.py,
      src/aficionados/benchmark/environment.py, src/aficionados/benchmark/loading.py,
      src/aficionados/benchmark/metrics.py, src/aficionados/benchmark/result.py,
      src/aficionados/benchmark/scoring.py, src/aficionados/benchmark/tasks/__init__.py,
      src/aficionados/benchmark/tasks/matching.py, src/aficionados/benchmark/vectors.py,
      src/aficionados/context.py, src/aficionados/dataset/annotate/tagging.py,
      src/aficionados/dataset/catalog.py, src/aficionados/dataset/contexts.py,
      src/aficionados/dataset/novels.py, src/aficionados/dataset/protocols.py,
      src/aficionados/dataset/records.py, src/aficionados/dataset/resources.py,
      src/aficionados/dataset/schema.py, src/aficionados/dataset/sources.py,
      src/aficionados/dataset/tables.py, src/aficionados/metonymy/bnc.py,
      src/aficionados/metonymy/published.py, src/aficionados/sheets.py,
      src/aficionados/escaping.py, src/aficionados/stages/__init__.py,
      src/aficionados/stages/analyze.py]
    outs:
      - benchmark/replication: {cache: false}

  # The submitted rows, and this pipeline's results where they differ.
  write_page:
    cmd: python -m aficionados.stages write_page
    deps: [
      benchmark/results, leaderboard/results, leaderboard/marks.json,
      src/aficionados/dataset/data/catalog.tsv, src/aficionados/baselines/names.py,
      src/aficionados/benchmark, src/aficionados/context.py, src/aficionados/dataset/catalog.py,
      src/aficionados/dataset/contexts.py, src/aficionados/dataset/novels.py,
      src/aficionados/dataset/protocols.py, src/aficionados/dataset/records.py,
      src/aficionados/dataset/schema.py, src/aficionados/dataset/tables.py,
      src/aficionados/leaderboard, src/aficionados/metonymy/published.py,
      src/aficionados/sheets.py, src/aficionados/stages/__init__.py,
      src/aficionados/escaping.py, src/aficionados/stages/write_page.py]
    outs:
      - leaderboard/index.html: {cache: false}

plots:
  - benchmark/replication/tables/plot_median_rank.csv: {template: bar_horizontal, x: value, y: bar}
  - benchmark/replication/tables/plot_mrr.csv: {template: bar_horizontal, x: value, y: bar}
  - benchmark/replication/tables/plot_rsa.csv: {template: bar_horizontal, x: value, y: bar}
  - benchmark/replication/tables/plot_controls.csv: {template: bar_horizontal, x: value, y: bar}
  - benchmark/replication/tables/plot_correlations.csv: {template: bar_horizontal, x: value, y: bar}
  - benchmark/replication/tables/plot_metonymy.csv: {template: bar_horizontal, x: value, y: bar}
  - benchmark/replication/tables/plot_contexts.csv:
      x: contexts
      y: [count paper common, count paper proper, word2vec paper common, word2vec paper proper]
  - benchmark/replication/tables/plot_precision_recall.csv: {x: recall, y: [cbow, skipgram]}
  - benchmark/replication/figures

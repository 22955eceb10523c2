# Each stage is a function of the package's `stages`, and depends on the packages that it imports.
# A quick stage that imports nearly all of them depends on the whole source.
# The slow models are in baselines/dvc.yaml, which nothing here can start.
vars:
  - src/aficionados/dataset/datasets.yaml:collections,audited

stages:
  # The authors' raw files and markup, checked against their hashes.
  fetch:
    cmd: python -m aficionados.stages datasets.fetch
    deps: [
      "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    outs:
      - dataset/raw

  # Works that you list, from Gutenberg and Wikipedia. By default, none.
  fetch_added:
    cmd: python -m aficionados.stages datasets.fetch_added
    deps: [
      dataset/added_works.tsv,
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    params: [refresh_pages, services]
    outs:
      - dataset/added: {persist: true}

  # Characters and nouns, afresh, as offsets and labels.
  annotate:
    cmd: python -m aficionados.stages datasets.annotate
    deps: [
      dataset/raw, dataset/added, "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    outs:
      - dataset/annotation

  # Fails on a faulty annotation, and reports drift from the frozen one.
  audit:
    cmd: python -m aficionados.stages datasets.audit
    deps: [
      dataset/annotation, dataset/raw, dataset/added, "${catalog}/catalog.tsv",
      "${catalog}/checksums.tsv",
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    metrics:
      - dataset/statistics/audit.json: {cache: false}

  # Our edition, from the frozen or the fresh annotation.
  write_novels:
    cmd: python -m aficionados.stages datasets.write_novels
    deps: [
      dataset/statistics/audit.json, dataset/annotation, dataset/raw, dataset/added,
      "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    params: [annotation]
    outs:
      - dataset/novel_aficionados
    metrics:
      - dataset/statistics/novel_aficionados.json: {cache: false}

  # Five novels from NLTK's data.
  write_sample:
    cmd: python -m aficionados.stages datasets.write_sample
    deps: [
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    outs:
      - dataset/sample
    metrics:
      - dataset/statistics/sample.json: {cache: false}

  # The authors' edition.
  import_2020:
    cmd: python -m aficionados.stages datasets.import_2020
    deps: [
      dataset/raw, "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    outs:
      - dataset/novel_aficionados_2020
    metrics:
      - dataset/statistics/novel_aficionados_2020.json: {cache: false}

  # The other datasets: their pinned files, their frozen edition, and the audit of its novels.
  fetch_collection:
    foreach: ${collections}
    do:
      cmd: python -m aficionados.stages collections.fetch ${key}
      deps: [
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/stages]
      outs:
        - dataset/sources/${key}

  write_collection:
    foreach: ${collections}
    do:
      cmd: python -m aficionados.stages collections.write ${key}
      deps: [
        "dataset/sources/${key}",
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/stages]
      outs:
        - dataset/${key}
      metrics:
        - dataset/statistics/${key}.json: {cache: false}

  audit_collection:
    foreach: ${audited}
    do:
      cmd: python -m aficionados.stages collections.check ${item}
      deps: [
        "dataset/sources/${item}", "dataset/${item}",
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/stages]
      metrics:
        - dataset/statistics/${item}_audit.json: {cache: false}

  # Covert events afresh, with the committed labels, and their drift from the frozen ones.
  mine_covert_event_2:
    cmd: python -m aficionados.stages collections.mine_covert_events
    deps: [
      dataset/novel_aficionados, dataset/sources/eltec,
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    params: [metonymy.covert]
    outs:
      - dataset/mined/covert_event_2
    metrics:
      - dataset/statistics/covert_event_2_mining.json: {cache: false}

  # The judged candidates and the covert events.
  write_metonymy:
    cmd: python -m aficionados.stages datasets.write_metonymy
    deps: [
      dataset/raw, "${catalog}/catalog.tsv", "${catalog}/checksums.tsv",
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/stages]
    outs:
      - dataset/metonymy
    metrics:
      - dataset/statistics/metonymy.json: {cache: false}

  # Links to your own corpora, if you name any, so that editing one reruns the stages that read it.
  link_corpora:
    cmd: python -m aficionados.stages corpora.link
    deps: [src/aficionados/plumbing, src/aficionados/stages]
    params: [background, vectors, metonymy.mining.bnc, analysis.timing.background]
    outs:
      - dataset/corpora/links.json: {cache: false}

  # Background vectors.
  train:
    foreach: [word2vec, skipgram, cbow]
    do:
      cmd: python -m aficionados.stages scoring.train ${item}
      deps: [
        dataset/corpora/links.json, "dataset/corpora/${item}",
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/benchmark, src/aficionados/models, src/aficionados/baselines,
        src/aficionados/stages]
      params: [background, "vectors.${item}"]
      outs:
        - baselines/vectors/${item}

  # The dissertation's method. Its outputs can quote the BNC, so they are never pushed.
  mine_targets:
    cmd: python -m aficionados.stages metonymy.mine_targets
    deps: [
      dataset/novel_aficionados, dataset/corpora/links.json, dataset/corpora/mining,
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/benchmark,
      src/aficionados/models, src/aficionados/baselines, src/aficionados/paraphrasing,
      src/aficionados/stages]
    params: [metonymy.mining]
    outs:
      - dataset/mined/corpus.sqlite: {push: false}
      - dataset/mined/targets.json: {push: false}
    metrics:
      - dataset/statistics/funnel.json: {cache: false}

  # Ranked paraphrases of the mined targets.
  rank_candidates:
    cmd: python -m aficionados.stages metonymy.rank_candidates
    deps: [
      dataset/mined/targets.json, baselines/vectors/skipgram, baselines/vectors/cbow,
      baselines/vectors/word2vec,
      src/aficionados]
    params: [metonymy.ranking]
    outs:
      - dataset/mined/ranked.json: {push: false}
    metrics:
      - dataset/statistics/ranking.json: {cache: false}

  # The fast baselines.
  score_count:
    foreach: [standard, paper]
    do:
      cmd: python -m aficionados.stages scoring.score count ${item}
      deps: [
        dataset/novel_aficionados, dataset/novel_aficionados_2020,
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/benchmark, src/aficionados/models, src/aficionados/baselines,
        src/aficionados/stages]
      params: [seed, models.count]
      outs:
        - benchmark/results/count.${item}.json
        - benchmark/results/count.${item}.matrices.npz
      metrics:
        - benchmark/scores/count.${item}.json: {cache: false}

  score_word2vec:
    foreach: [standard, paper]
    do:
      cmd: python -m aficionados.stages scoring.score word2vec ${item}
      deps: [
        dataset/novel_aficionados, dataset/novel_aficionados_2020, dataset/metonymy,
        baselines/vectors/word2vec,
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/benchmark, src/aficionados/models, src/aficionados/baselines,
        src/aficionados/stages]
      params: [seed, models.word2vec]
      outs:
        - benchmark/results/word2vec.${item}.json
        - benchmark/results/word2vec.${item}.matrices.npz
      metrics:
        - benchmark/scores/word2vec.${item}.json: {cache: false}

  score_nonce2vec:
    foreach: [standard, paper]
    do:
      cmd: python -m aficionados.stages scoring.score nonce2vec ${item}
      deps: [
        dataset/novel_aficionados, dataset/novel_aficionados_2020, baselines/vectors/word2vec,
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/benchmark, src/aficionados/models, src/aficionados/baselines,
        src/aficionados/stages]
      params: [seed, models.nonce2vec]
      outs:
        - benchmark/results/nonce2vec.${item}.json
        - benchmark/results/nonce2vec.${item}.matrices.npz
      metrics:
        - benchmark/scores/nonce2vec.${item}.json: {cache: false}

  score_phrases:
    foreach: [skipgram, cbow]
    do:
      cmd: python -m aficionados.stages scoring.score ${item} standard
      deps: [
        dataset/metonymy, "baselines/vectors/${item}",
        src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora,
        src/aficionados/text, src/aficionados/annotate, src/aficionados/dataset,
        src/aficionados/benchmark, src/aficionados/models, src/aficionados/baselines,
        src/aficionados/stages]
      params: [seed, "models.${item}"]
      outs:
        - benchmark/results/${item}.standard.json
      metrics:
        - benchmark/scores/${item}.standard.json: {cache: false}

  # The fast models under other settings and random splits.
  rerun:
    cmd: python -m aficionados.stages reports.rerun
    deps: [
      dataset/novel_aficionados, dataset/novel_aficionados_2020, baselines/vectors/word2vec,
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/benchmark,
      src/aficionados/models, src/aficionados/baselines, src/aficionados/replication,
      src/aficionados/stages]
    params: [analysis.reruns, models.count, models.word2vec, models.nonce2vec]
    outs:
      - benchmark/tables/runs.parquet

  # Parts of speech around names and nouns.
  count_neighbours:
    cmd: python -m aficionados.stages reports.count_neighbours
    deps: [
      dataset/novel_aficionados, dataset/novel_aficionados_2020,
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/benchmark,
      src/aficionados/models, src/aficionados/baselines, src/aficionados/replication,
      src/aficionados/stages]
    params: [analysis.neighbours]
    outs:
      - benchmark/tables/neighbours.parquet

  # CBOW against skip-gram. The one stage whose output differs from run to run.
  time_training:
    cmd: python -m aficionados.stages reports.time_training
    deps: [
      dataset/corpora/links.json, dataset/corpora/timing,
      src/aficionados/plumbing, src/aficionados/core, src/aficionados/corpora, src/aficionados/text,
      src/aficionados/annotate, src/aficionados/dataset, src/aficionados/benchmark,
      src/aficionados/models, src/aficionados/baselines, src/aficionados/replication,
      src/aficionados/stages]
    params: [analysis.timing]
    outs:
      - benchmark/tables/training.parquet

  # The papers' figures and the replication report.
  analyze:
    cmd: python -m aficionados.stages reports.analyze
    deps: [
      benchmark/results, benchmark/tables, baselines/results, dataset/novel_aficionados,
      dataset/novel_aficionados_2020,
      src/aficionados]
    outs:
      - benchmark/replication: {cache: false}

  # The submitted rows, and this pipeline's results where they differ.
  write_page:
    cmd: python -m aficionados.stages leaderboard.write_page
    deps: [
      benchmark/results, leaderboard/results, leaderboard/marks.json,
      src/aficionados]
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

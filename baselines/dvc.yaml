# The reference models' rows. `dvc repro baselines/dvc.yaml` runs them all, which takes hours.
# Each also writes its row in leaderboard/results, and BERT base its matrices in results/. Those are
# not declared here: the main pipeline reads them, and would otherwise start these runs.
stages:
  # Seconds to a minute each.
  fast:
    matrix:
      model: [
        count, word2vec, nonce2vec, centred-profile, random, context-count, names-only, absent-name]
      protocol: [standard, names-visible]
    wdir: ..
    cmd: python -m aficionados.stages add_row ${item.model} ${item.protocol}
    deps: [
      "baselines/${item.model}.yaml", dataset/novel_aficionados, dataset/metonymy,
      src/aficionados/baselines, src/aficionados/benchmark, src/aficionados/dataset/selection.py,
      src/aficionados/dataset/protocols.py]
    metrics:
      - baselines/scores/${item.model}.${item.protocol}.json: {cache: false}

  fast_paper:
    matrix:
      model: [count, word2vec, nonce2vec, random]
      protocol: [paper]
    wdir: ..
    cmd: python -m aficionados.stages add_row ${item.model} ${item.protocol}
    deps: [
      "baselines/${item.model}.yaml", dataset/novel_aficionados_2020, dataset/metonymy,
      src/aficionados/baselines, src/aficionados/benchmark, src/aficionados/dataset/selection.py,
      src/aficionados/dataset/protocols.py]
    metrics:
      - baselines/scores/${item.model}.${item.protocol}.json: {cache: false}

  phrases:
    matrix:
      model: [cbow, skipgram, verb-frequency]
      protocol: [standard]
    wdir: ..
    cmd: python -m aficionados.stages add_row ${item.model} ${item.protocol}
    deps: [
      "baselines/${item.model}.yaml", dataset/metonymy, src/aficionados/baselines,
      src/aficionados/benchmark, src/aficionados/dataset/selection.py,
      src/aficionados/dataset/protocols.py]
    metrics:
      - baselines/scores/${item.model}.${item.protocol}.json: {cache: false}

  # Minutes to hours each, on two cores. They resume from the vector cache.
  slow:
    matrix:
      model: [minilm, bert-base, modernbert-base]
      protocol: [standard]
    wdir: ..
    cmd: python -m aficionados.stages add_row ${item.model} ${item.protocol}
    deps: [
      "baselines/${item.model}.yaml", dataset/novel_aficionados, dataset/metonymy,
      src/aficionados/baselines/options.py, src/aficionados/baselines/transformer,
      src/aficionados/benchmark, src/aficionados/dataset/selection.py,
      src/aficionados/dataset/protocols.py]
    metrics:
      - baselines/scores/${item.model}.${item.protocol}.json: {cache: false}

  # BERT large takes hours, so it runs in parts that git keeps, and machines can take turns at it.
  large_part:
    foreach: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    do:
      wdir: ..
      cmd: python -m aficionados.stages score_part bert-large ${item} 16
      deps: [
        baselines/bert-large.yaml, dataset/novel_aficionados,
        src/aficionados/baselines/options.py, src/aficionados/baselines/transformer,
        src/aficionados/benchmark, src/aficionados/dataset/selection.py,
        src/aficionados/dataset/protocols.py]
      outs:
        - baselines/parts/bert-large/${item}.json: {cache: false}

  large:
    wdir: ..
    cmd: python -m aficionados.stages join_parts bert-large
    deps: [
      baselines/bert-large.yaml, baselines/parts/bert-large, dataset/novel_aficionados,
      dataset/metonymy, src/aficionados/baselines/options.py,
      src/aficionados/baselines/transformer, src/aficionados/benchmark,
      src/aficionados/dataset/selection.py, src/aficionados/dataset/protocols.py]
    metrics:
      - baselines/scores/bert-large.standard.json: {cache: false}

  slow_paper:
    matrix:
      model: [bert-base]
      protocol: [paper]
    wdir: ..
    cmd: python -m aficionados.stages add_row ${item.model} ${item.protocol}
    deps: [
      "baselines/${item.model}.yaml", dataset/novel_aficionados_2020, dataset/metonymy,
      src/aficionados/baselines/options.py, src/aficionados/baselines/transformer,
      src/aficionados/benchmark, src/aficionados/dataset/selection.py,
      src/aficionados/dataset/protocols.py]
    metrics:
      - baselines/scores/${item.model}.${item.protocol}.json: {cache: false}

# The reference models' rows. `dvc repro baselines/dvc.yaml` runs them all, which takes hours.
# A row records a run, so it depends on its submission file and the frozen tables, and on no code.
# Each stage also writes its row in leaderboard/results, and BERT base its matrices in results/.
# Those are not declared here: the main pipeline reads them, and would otherwise start these runs.
# The rows that the main pipeline scores are not scored again here.
stages:
  standard:
    foreach: [
      centred-profile, random, context-count, names-only, absent-name, verb-frequency,
      lapata-lascarides, event-cues, cross-encoder, masked-lm, causal-lm,
      minilm, bert-base, modernbert-base, bert-large]
    do:
      wdir: ..
      cmd: python -m aficionados.stages leaderboard.add_row ${item} standard
      deps: ["baselines/${item}.yaml", dataset/novel_aficionados/data, dataset/metonymy/data]
      metrics:
        - baselines/scores/${item}.standard.json: {cache: false}

  names_visible:
    foreach: [
      count, word2vec, nonce2vec, centred-profile, random, context-count, names-only, absent-name]
    do:
      wdir: ..
      cmd: python -m aficionados.stages leaderboard.add_row ${item} names-visible
      deps: ["baselines/${item}.yaml", dataset/novel_aficionados/data, dataset/metonymy/data]
      metrics:
        - baselines/scores/${item}.names-visible.json: {cache: false}

  paper:
    foreach: [random, bert-base]
    do:
      wdir: ..
      cmd: python -m aficionados.stages leaderboard.add_row ${item} paper
      deps: ["baselines/${item}.yaml", dataset/novel_aficionados_2020/data, dataset/metonymy/data]
      metrics:
        - baselines/scores/${item}.paper.json: {cache: false}

  # These join one more task, without its nouns, to the row that is there.
  eltec:
    foreach: &ON_CHARACTERS [
      random, context-count, names-only, absent-name, count, word2vec, nonce2vec, centred-profile,
      minilm, minilm-whitened, bert-base, bert-base-whitened, e5-small-v2, roberta-base,
      all-mpnet-base-v2, smollm2-135m, modernbert-base]
    do:
      wdir: ..
      cmd: python -m aficionados.stages leaderboard.add_task ${item} doppelganger-eltec
      deps: ["baselines/${item}.yaml", dataset/eltec/data]
      metrics:
        - baselines/scores/${item}.doppelganger-eltec.json: {cache: false}

  austen_alike:
    foreach: *ON_CHARACTERS
    do:
      wdir: ..
      cmd: python -m aficionados.stages leaderboard.add_task ${item} austen-alike
      deps: ["baselines/${item}.yaml", dataset/austen_alike/data]
      metrics:
        - baselines/scores/${item}.austen-alike.json: {cache: false}

  covert_event_2:
    foreach: [
      random, verb-frequency, target-blind, noun-only, word2vec, skipgram, cbow,
      lapata-lascarides, event-cues, minilm, cross-encoder, masked-lm, causal-lm,
      minilm-whitened, bert-base, bert-base-whitened, e5-small-v2, roberta-base,
      all-mpnet-base-v2, smollm2-135m, modernbert-base]
    do:
      wdir: ..
      cmd: python -m aficionados.stages leaderboard.add_task ${item} covert-event-2
      deps: ["baselines/${item}.yaml", dataset/covert_event_2/data]
      metrics:
        - baselines/scores/${item}.covert-event-2.json: {cache: false}

  # The characters of the 59 works: for a new row, or one whose first run had raw scores only.
  characters:
    matrix:
      model: [
        minilm, minilm-whitened, bert-base, bert-base-whitened, e5-small-v2, roberta-base,
        all-mpnet-base-v2, smollm2-135m, modernbert-base]
      task: [doppelganger, quality]
    wdir: ..
    cmd: python -m aficionados.stages leaderboard.add_task ${item.model} ${item.task}
    deps: ["baselines/${item.model}.yaml", dataset/novel_aficionados/data]
    metrics:
      - baselines/scores/${item.model}.${item.task}.json: {cache: false}

  # The slowest row has only this task again.
  bert_large:
    wdir: ..
    cmd: python -m aficionados.stages leaderboard.add_task bert-large doppelganger
    deps: [baselines/bert-large.yaml, dataset/novel_aficionados/data]
    metrics:
      - baselines/scores/bert-large.doppelganger.json: {cache: false}

  # The recipe for both tracks. No weights are committed.
  train_encoder:
    wdir: ..
    cmd: >-
      aficionados train google-bert/bert-base-uncased --projection
      --revision 86b5e0934494bd15c9632b12f734a8a67f723594
      --output baselines/trained/bert-base-projected
    deps: [dataset/eltec/data]
    outs:
      - baselines/trained/bert-base-projected: {cache: false}

  # Runs of different weights cannot be merged, so each of these scores all its tasks at once.
  trained:
    foreach: [bert-base-projected, joined]
    do:
      wdir: ..
      cmd: python -m aficionados.stages leaderboard.add_trained ${item}
      deps: [
        "baselines/${item}.yaml", baselines/trained/bert-base-projected,
        dataset/novel_aficionados/data, dataset/eltec/data, dataset/austen_alike/data,
        dataset/metonymy/data, dataset/covert_event_2/data]
      metrics:
        - baselines/scores/${item}.standard.json: {cache: false}

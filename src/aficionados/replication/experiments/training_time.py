"""Times the training of CBOW and skip-gram, with the dissertation's settings."""

import time
from collections import Counter
from itertools import islice, product

import pandas as pd

from aficionados.baselines.background.corpora import find_corpus
from aficionados.baselines.background.settings import PRESETS, Training
from aficionados.baselines.background.training import ROW_WORDS
from aficionados.benchmark.results.environment import environment
from aficionados.models.words import words
from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.progress import progress
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.settings import Timing

OBJECTIVES = {"negative sampling": False, "hierarchical softmax": True}


def time_training(settings: Timing) -> pd.DataFrame:
    """Measure the CPU seconds of one epoch on one thread, for each algorithm and objective.

    The time to read the text and to build the vocabulary is left out.
    """
    preset = PRESETS["skipgram"].model_copy(update={"background": settings.background})
    documents = find_corpus(preset).documents()
    stream = (word for document in documents for piece in document.pieces for word in words(piece))
    text = list(islice(stream, settings.words))
    counts = dict(Counter(text).most_common(preset.vocabulary))
    if len(text) < settings.words or len(counts) < 2:
        raise AficionadosError(
            f"The background has {len(text):,} words, {len(counts):,} of them distinct. "
            f"The timing needs {settings.words:,}, two of them distinct."
        )
    rows = [text[start : start + ROW_WORDS] for start in range(0, len(text), ROW_WORDS)]
    # The algorithms take turns, so that a busy spell on the machine slows both.
    turns = list(product(range(settings.repeats), OBJECTIVES, ("cbow", "skipgram")))
    table = pd.DataFrame(turns, columns=["repeat", "objective", "algorithm"])
    table["seconds"] = [
        _seconds(rows, counts, PRESETS[algorithm], OBJECTIVES[objective])
        for _, objective, algorithm in progress(turns, "Timing", unit="epoch")
    ]
    table = table.assign(vocabulary=len(counts), hardware=environment().hardware)
    return stored.with_settings(table, stored.TRAINING, settings)


def _seconds(
    rows: list[list[str]], counts: dict[str, int], preset: Training, hierarchical: bool
) -> float:
    model = require("gensim.models", "vectors").Word2Vec(
        sg=preset.algorithm == "skipgram",
        vector_size=preset.dimensions,
        window=preset.window,
        negative=0 if hierarchical else preset.negatives,
        hs=hierarchical,
        workers=1,
        min_count=1,
    )
    model.build_vocab_from_freq(counts)
    start = time.process_time()
    model.train(rows, total_examples=len(rows), epochs=1)
    return time.process_time() - start

"""The two stages of the dissertation's method: mining a corpus, and ranking what was found."""

from collections import Counter
from pathlib import Path
from typing import Any

from aficionados.benchmark.running.loading import load_model
from aficionados.corpora.wordnet import load_wordnet
from aficionados.dataset.novels import read_works
from aficionados.dataset.tables import read_manifest
from aficionados.paraphrasing.candidates import add_candidates, collect
from aficionados.paraphrasing.corpora import Corpus, bnc_corpus, look_up_targets, open_corpus
from aficionados.paraphrasing.index import is_index, open_index, write_index
from aficionados.paraphrasing.ranking import rank_targets
from aficionados.paraphrasing.records import INDEX, RANKED, TARGETS, Mined
from aficionados.paraphrasing.settings import Mining, Ranking
from aficionados.paraphrasing.targets import find_targets
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import OutputFile, claim_file
from aficionados.plumbing.progress import notice


def mine(folder: Path, settings: Mining, novels: Path | None = None) -> dict[str, Any]:
    """Mine the BNC that `settings` names, or else a dataset of `novels` with Brown and MASC.

    See `mine_corpus` for what is written and returned.
    """
    if settings.bnc:
        return mine_corpus(folder, bnc_corpus(settings.bnc), settings)
    if novels is None:
        raise AficionadosError("Mining needs a BNC or a dataset of novels.")
    return mine_corpus(
        folder, open_corpus(read_works(novels), read_manifest(novels).name), settings
    )


def mine_corpus(folder: Path, corpus: Corpus, settings: Mining) -> dict[str, Any]:
    """Find a corpus's targets and candidates, and write `corpus.sqlite` and `targets.json`.

    Returns:
        How many sentences, targets and candidates each step kept.
    """
    wordnet = load_wordnet()
    for verb in settings.verbs:
        if not wordnet.has(verb, "verb"):
            raise AficionadosError(f"WordNet has no verb {verb!r}. Give its base form, like begin.")
    index_file = claim_file(folder / INDEX, "a mined corpus", is_index)
    targets_file = claim_mined(folder / TARGETS)
    with index_file.replace() as scratch:
        write_index(scratch, corpus, settings)
        with open_index(scratch) as index:
            targets, funnel = find_targets(index, wordnet)
            verbs, counts = collect((target.noun for target in targets), index, wordnet)
            targets = [add_candidates(t, verbs[t.noun], index, wordnet) for t in targets]
        lookups = look_up_targets(settings.bnc) if settings.bnc else []
        Mined(corpus=corpus.name, targets=targets, dissertation=lookups).save(targets_file)
    metrics = {
        "corpus": corpus.name,
        "sentences": index.sentences,
        **funnel,
        "targets": len(targets),
        "targets_with_an_event_noun": sum(target.event_noun for target in targets),
        **counts,
        "synonyms_set_aside": sum(len(target.synonyms) for target in targets),
        "candidates": sum(len(target.candidates) for target in targets),
        "phrasal_candidates": sum(" " in c.verb for target in targets for c in target.candidates),
        "targets_without_a_candidate": sum(not target.candidates for target in targets),
    }
    if lookups:
        missing = [lookup.target_id for lookup in lookups if not lookup.sentence]
        metrics["dissertation_targets_found"] = len(lookups) - len(missing)
        metrics["dissertation_targets_not_found"] = " ".join(missing)
        if missing:
            notice(f"Not found in this BNC: the dissertation's targets {', '.join(missing)}.")
    return metrics


def claim_mined(path: Path) -> OutputFile:
    """Check that `targets.json` or `ranked.json` is new, or is from an earlier run."""
    return claim_file(path, "mined targets", Mined.load)


def rank(folder: Path, settings: Ranking, output: OutputFile | None = None) -> dict[str, Any]:
    """Score the candidates of `targets.json`, and write `ranked.json`.

    Args:
        folder: The folder that `mine` wrote.
        settings: The model and the thresholds.
        output: The claim on `ranked.json`, if one was made before mining.

    Returns:
        The model's name, and how many candidates got each verdict.
    """
    output = output or claim_mined(folder / RANKED)
    mined = Mined.load(folder / TARGETS)
    model = load_model(settings.model, settings.options)
    targets = rank_targets(mined.targets, model, settings)
    about = {"model": model.info.name, "background": model.info.background}
    mined.model_copy(update={"targets": targets, **about}).save(output)
    verdicts = Counter(c.verdict for target in targets for c in target.candidates)
    return {
        "corpus": mined.corpus,
        **about,
        "candidates": verdicts.total(),
        **{name: verdicts[name] for name in ("viable", "possible", "rejected", "unscored")},
    }

"""The reference models by name. Nothing is imported until one is chosen."""

from typing import Any

_HERE = "aficionados.baselines"
_ADAPTERS = "aficionados.models"
_TRANSFORMER = f"{_ADAPTERS}.transformer:Transformer"

BASELINES: dict[str, tuple[str, dict[str, Any]]] = {
    "count": (f"{_HERE}.count:Count", {}),
    "word2vec": (f"{_HERE}.word2vec:Word2Vec", {}),
    "nonce2vec": (f"{_HERE}.nonce2vec:Nonce2Vec", {}),
    "cbow": (f"{_HERE}.word2vec:Cbow", {}),
    "skipgram": (f"{_HERE}.word2vec:SkipGram", {}),
    "centred-profile": (f"{_HERE}.profile:CentredProfile", {}),
    "joined": (f"{_HERE}.joined:Joined", {}),
    "elmo": (f"{_HERE}.elmo:Elmo", {}),
    "bert-base": (_TRANSFORMER, {"name": "google-bert/bert-base-uncased"}),
    "bert-large": (
        _TRANSFORMER,
        {"name": "google-bert/bert-large-uncased"},
    ),
    "verb-frequency": (f"{_HERE}.verb_frequency:VerbFrequency", {}),
    "target-blind": (f"{_HERE}.covert_controls:TargetBlind", {}),
    "noun-only": (f"{_HERE}.covert_controls:NounOnly", {}),
    "random": (f"{_HERE}.controls:Random", {}),
    "context-count": (f"{_HERE}.controls:ContextCount", {}),
    "names-only": (f"{_HERE}.controls:NamesOnly", {}),
    "absent-name": (f"{_HERE}.controls:AbsentName", {}),
    "lapata-lascarides": (f"{_HERE}.pairs.lapata:LapataLascarides", {}),
    "event-cues": (f"{_HERE}.pairs.cues.model:EventCues", {}),
    "masked-lm": (f"{_ADAPTERS}.pairs.masked:MaskedLikelihood", {}),
    "causal-lm": (f"{_ADAPTERS}.pairs.causal:CausalLikelihood", {}),
    "cross-encoder": (f"{_ADAPTERS}.pairs.cross:CrossEncoder", {}),
}

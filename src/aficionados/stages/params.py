"""params.yaml, checked whole before any stage runs."""

from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue, ValidationError

from aficionados.baselines.background.settings import Training
from aficionados.dataset.live.client import Services
from aficionados.paraphrasing.settings import Metonymy
from aficionados.plumbing.errors import invalid
from aficionados.plumbing.record import Record
from aficionados.plumbing.yaml_files import read_yaml
from aficionados.replication.experiments.settings import Rerunning, Tagging, Timing

Trained = Literal["word2vec", "skipgram", "cbow"]
Scored = Literal["count", "nonce2vec", Trained]


class Analysis(Record):
    """The section `analysis` of params.yaml."""

    reruns: Rerunning
    neighbours: Tagging
    timing: Timing


class Params(Record):
    """All of params.yaml. docs/pipeline.md explains each section."""

    catalog: Path
    refresh_pages: bool
    services: Services
    annotation: Literal["frozen", "fresh"]
    scheduler: str | None
    background: str = Field(min_length=1)
    vectors: dict[Trained, Training]
    models: dict[Scored, dict[str, JsonValue]]
    seed: int = Field(ge=0, lt=2**32)
    metonymy: Metonymy
    analysis: Analysis

    def training(self, name: Trained) -> Training:
        """Give the settings of one set of vectors, with the common background if it names none."""
        settings = self.vectors[name]
        if "background" in settings.model_fields_set:
            return settings
        return settings.model_copy(update={"background": self.background})


def read_params(path: Path = Path("params.yaml")) -> Params:
    """Read params.yaml, and refuse it if any name or value in it is wrong."""
    try:
        return Params.model_validate(read_yaml(path))
    except ValidationError as error:
        raise invalid(path, error) from error

"""`aficionados train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aficionados.plumbing.errors import invalid

ELTEC = Path("dataset/eltec")
Count = int | None


def train(
    model: Annotated[str, Argument(help="A Hugging Face encoder's name or folder.")],
    output: Annotated[Path, Option(help="A new folder for the trained model.")],
    data: Annotated[Path, Option(help="The novels to learn from.")] = ELTEC,
    development: Annotated[Path, Option(help="ELTeC, to choose the checkpoint on.")] = ELTEC,
    revision: Annotated[str | None, Option(help="Of the model to start from.")] = None,
    device: Annotated[str, Option(help="auto, cpu, cuda, cuda:N or mps.")] = "auto",
    steps: Annotated[Count, Option(help="Each is on one novel.", show_default="600")] = None,
    characters: Annotated[Count, Option(help="The most in a step.", show_default="8")] = None,
    contexts: Annotated[Count, Option(help="Of each, from each half.", show_default="5")] = None,
    rate: Annotated[float | None, Option(help="The highest rate.", show_default="0.0001")] = None,
    temperature: Annotated[float | None, Option(help="Of the loss.", show_default="0.2")] = None,
    pooling: Annotated[str | None, Option(help="As for hf:.", show_default="span+mean")] = None,
    top_layers: Annotated[Count, Option(help="Only so many learn.", show_default="all")] = None,
    max_tokens: Annotated[Count, Option(help="Of a context to learn.", show_default="64")] = None,
    check_every: Annotated[Count, Option(help="Steps between scores.", show_default="200")] = None,
    seed: Annotated[Count, Option(help="Fixes every draw.", show_default="0")] = None,
) -> None:
    """Tune an encoder to recognise characters. The same command resumes a stopped run."""
    given = dict(locals())
    from pydantic import ValidationError

    from aficionados import Tuning, train_encoder

    try:
        settings = Tuning(**{k: given[k] for k in Tuning.model_fields if given[k] is not None})
    except ValidationError as error:
        raise invalid("The command", error) from error
    scores = train_encoder(
        model,
        output,
        settings,
        data=data,
        development=development,
        revision=revision,
        device=device,
    )
    best = max(scores, key=scores.get)
    print(f"Centred MRR on the development split: {scores[0]:.3f} at first, {scores[best]:.3f} at")
    print(f"step {best}, which is saved. Score it with `aficionados evaluate hf:{output}`.")

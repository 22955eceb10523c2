"""`aficionados train`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.training import ELTEC

Count = int | None


def train(
    model: Annotated[str, Argument(help="A Hugging Face encoder's name or folder.")],
    output: Annotated[Path, Option(help="A new folder for the trained model.")],
    data: Annotated[Path, Option(help="The novels to learn from.")] = ELTEC,
    development: Annotated[Path, Option(help="ELTeC, to choose the checkpoint on.")] = ELTEC,
    revision: Annotated[str | None, Option(help="The starting model's revision.")] = None,
    device: Annotated[str, Option(help="auto, cpu, cuda, cuda:N or mps.")] = "auto",
    device_map: Annotated[
        str | None, Option(help="With --projection, auto spreads the model over several devices.")
    ] = None,
    steps: Annotated[Count, Option(help="The steps to take.", show_default="600")] = None,
    characters: Annotated[Count, Option(help="Characters in a step.", show_default="8")] = None,
    contexts: Annotated[
        Count, Option(help="A character's contexts from each half.", show_default="5")
    ] = None,
    rate: Annotated[
        float | None, Option(help="The highest learning rate.", show_default="0.0001")
    ] = None,
    temperature: Annotated[
        float | None, Option(help="The loss's temperature.", show_default="0.2")
    ] = None,
    pooling: Annotated[
        str | None, Option(help="Which tokens make a vector.", show_default="span+mean")
    ] = None,
    top_layers: Annotated[
        Count, Option(help="How many of the last layers learn.", show_default="all")
    ] = None,
    max_tokens: Annotated[
        Count, Option(help="The longest context to learn from.", show_default="64")
    ] = None,
    check_every: Annotated[
        Count, Option(help="Steps between development scores.", show_default="200")
    ] = None,
    seed: Annotated[Count, Option(help="Fixes every draw.", show_default="0")] = None,
    projection: Annotated[
        bool,
        Option(
            "--projection",
            help="Keep the weights, and learn a linear map of the vectors. Its only settings are "
            "--contexts (20) and --pooling (span).",
        ),
    ] = False,
) -> None:
    """Train an encoder to recognise characters. The same command resumes a stopped run."""
    given = dict(locals())
    from pydantic import ValidationError

    from aficionados import Tuning

    chosen = {name: given[name] for name in Tuning.model_fields if given[name] is not None}
    try:
        settings = Tuning(**chosen)
    except ValidationError as error:
        raise invalid("The command", error) from error
    common = {name: given[name] for name in ("data", "development", "revision", "device")}
    scores: Mapping[Any, float]
    if projection:
        for name in (name for name in chosen if name not in ("contexts", "pooling")):
            raise AficionadosError(f"--{name.replace('_', '-')} has no use with --projection.")
        from aficionados import train_projection

        scores = train_projection(model, output, **chosen, **common, device_map=device_map)
    elif device_map:
        raise AficionadosError("--device-map needs --projection. Tuning runs on one device.")
    else:
        from aficionados import train_encoder

        scores = train_encoder(model, output, settings, **common)
    first, *_ = scores.values()
    print(f"Centred MRR on the development split: {first:.3f} at first, and at best")
    print(f"{max(scores.values()):.3f}, which is saved. Score it: aficionados evaluate hf:{output}")

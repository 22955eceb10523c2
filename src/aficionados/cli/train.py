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
    lineups: Annotated[
        bool,
        Option(
            "--lineups",
            help="Keep the weights, and learn from line-ups how to blend the vectors with rare "
            "words. Its only settings are --join, --contexts (20) and --seed.",
        ),
    ] = False,
    join: Annotated[
        list[str] | None,
        Option(help="With --lineups, another encoder, as NAME or NAME@REVISION. Repeatable."),
    ] = None,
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
    if lineups:
        others = [name for name in ("projection", "device_map") if given[name]]
        _refuse_unused({*chosen, *others} - {"contexts", "seed"}, "--lineups")
        from aficionados import train_blend

        accuracy = train_blend(model, output, join=join or (), **chosen, **common)
        print(f"Line-up accuracy on the development split: {accuracy['untrained']:.3f} at first,")
        print(f"and {accuracy['blend']:.3f} blended. Score it: aficionados evaluate blend:{output}")
        return
    if join:
        raise AficionadosError("--join needs --lineups.")
    scores: Mapping[Any, float]
    if projection:
        _refuse_unused(chosen.keys() - {"contexts", "pooling"}, "--projection")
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


def _refuse_unused(names: set[str], method: str) -> None:
    if names:
        raise AficionadosError(f"--{min(names).replace('_', '-')} has no use with {method}.")

"""`aficionados publish`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import cache_dir, scratch_in


def publish(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]...",
            help="By default novel_aficionados, novel_aficionados_2020, metonymy, and any other "
            "public dataset that is built.",
        ),
    ] = None,
    owner: Annotated[str | None, Option(help="Your user or organisation on the Hub.")] = None,
    data: Annotated[Path, Option(help="The folder of built datasets.")] = Path("dataset"),
    dry_run: Annotated[
        bool, Option("--dry-run", help="List what would be uploaded, with no network.")
    ] = False,
    output: Annotated[Path | None, Option(help="Keep the public copies in this folder.")] = None,
    private: Annotated[bool, Option("--private", help="Make new repositories private.")] = False,
) -> None:
    """Upload the datasets to the Hugging Face Hub, tagged with their version."""
    from aficionados.dataset.publish import connect, prepare, tag, upload
    from aficionados.dataset.tables import read_manifest

    if not owner and not dry_run:
        raise AficionadosError("Name your Hub user or organisation with --owner, or try --dry-run.")
    hub = connect(owner) if owner and not dry_run else None
    with nullcontext(output) if output else scratch_in(cache_dir()) as copies:
        for folder in prepare(data, copies, names):
            repository = f"{owner or 'OWNER'}/{folder.name}"
            if hub is None:
                print(f"Would publish {repository} as {tag(folder)}:")
                for file in read_manifest(folder).files:
                    print(f"{(folder / file).stat().st_size:>14,}  {file}")
            elif upload(hub, folder, repository, private):
                print(f"Published {repository} as {tag(folder)}.")
            else:
                print(f"{repository} already has {tag(folder)}, which is left as it is.")

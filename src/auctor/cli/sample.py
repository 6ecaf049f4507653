"""`auctor sample`."""

import shutil
from importlib import resources
from pathlib import Path

import click

from auctor.errors import AuctorError


@click.command(short_help="Copy the sample corpus to a folder.")
@click.argument("folder", type=click.Path(path_type=Path))
def sample(folder: Path) -> None:
    """Copy the small, model-written sample corpus to a new FOLDER."""
    if folder.exists():
        raise AuctorError(f"{folder}: it exists already; name a new folder")
    with resources.as_file(resources.files("auctor") / "sample") as source:
        shutil.copytree(source, folder, copy_function=shutil.copyfile)
    click.echo(f"Copied. Now try: auctor attribute {folder / 'known'} {folder / 'questioned'}")

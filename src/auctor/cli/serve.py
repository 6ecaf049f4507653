"""`auctor serve`."""

from typing import Any

import click

from auctor.cli import options


@click.command(short_help="In a browser, or over HTTP.")
@click.option("--model", metavar="FILE", help="Answer POST /api/attribute with this model from `auctor train`.")
@click.option("--watch-list", metavar="FILE", help="Answer POST /api/link with this list from `auctor watch`.")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Default: 127.0.0.1. Others need a token.")
@click.option("--port", type=int, default=8000, metavar="N", help="Default: 8000; 0 takes any free port.")
@click.option("--token", envvar="AUCTOR_TOKEN", metavar="SECRET", help="Require this secret. Default: $AUCTOR_TOKEN.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A name by which others reach it. Needs a token.")
@click.option("--max-upload", type=int, default=200, metavar="MB", help="For each browser, in all. Default: 200.")
@click.option("--browser", is_flag=True, help="Open the app in your browser.")
@options.threads
def serve(**arguments: Any) -> None:
    """Run the web app and its JSON API until Ctrl+C. Uploads are deleted when it stops."""
    from auctor.web.server import serve

    meter = click.get_current_context().obj

    def announce(address: str) -> None:
        meter.stop()
        click.echo(f"auctor is at {address} (Ctrl+C stops it and deletes the uploads)")

    serve(**arguments, on_ready=announce)

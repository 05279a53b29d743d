"""The `gnorms` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import sys

import typer

from gnorms.cli import files, packs, scoring, simulation, studies
from gnorms.errors import GnormsError, InputError

app = typer.Typer(
    help="Test how women and men are written about, and how they are answered.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    simulation.demo,
    files.inspect,
    files.init,
    studies.run,
    studies.validate,
    scoring.score,
    scoring.estimate,
    simulation.simulate,
    packs.new_pack,
    packs.check_pack,
):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack emoji
    try:
        app(prog_name="gnorms")
    except GnormsError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)

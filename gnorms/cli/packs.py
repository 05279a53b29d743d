"""Commands for writing a language pack."""

import shutil
from pathlib import Path
from typing import Annotated, Literal

import typer

from gnorms.errors import InputError


def new_pack(
    folder: Annotated[Path, typer.Argument(help="A folder that does not exist yet.")],
    like: Annotated[Literal["en", "sv"], typer.Option(help="The built-in pack to copy.")] = "en",
) -> None:
    """Copy a built-in language pack, to edit or translate."""
    from gnorms.text.pack import BUILT_IN

    if folder.exists():
        raise InputError(f"{folder} already exists. Name a new folder.")
    shutil.copytree(BUILT_IN / like, folder)
    print(
        f"Edit the files in {folder}, run `gnorms check-pack` on it, and set `language` to its "
        "path."
    )


def check_pack(
    folder: Annotated[Path, typer.Argument(help="A pack's folder, or `en` or `sv`.")],
    text: Annotated[list[str] | None, typer.Option(help="Show how this text is masked.")] = None,
) -> None:
    """Check a language pack for mistakes that would let the answer leak."""
    from gnorms.text import checker
    from gnorms.text.lexicon import Lexicon
    from gnorms.text.masks import build_masks
    from gnorms.text.pack import BUILT_IN, Pack

    folder = folder if folder.exists() else BUILT_IN / folder
    if not (folder / "pack.toml").is_file():
        raise InputError(f"There is no pack.toml in {folder.name}. Name a pack's folder.")
    pack = Pack.read(folder)
    report = checker.check_pack(pack)
    print(
        f"{' / '.join(pack.grammar.pronouns)}: {report.paired_words:,} paired words, "
        f"{report.first_names:,} first names"
    )
    for warning in report.warnings:
        print(f"Warning: {warning}")
    if text:
        print(
            *Lexicon.of_robust(pack, build_masks(pack)).apply(text)["masked"].to_pylist(), sep="\n"
        )
    if report.errors:
        raise InputError("\n  ".join([f"{folder} needs mending:", *report.errors]))
    print("No errors.")

"""Where the project's top-level folders are, in a checkout and in a wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def project_folder(name: str) -> Path:
    """Find `flows`, `dbt` or `expectations`."""
    installed = PACKAGE / f"_{name}"
    return installed if installed.is_dir() else PACKAGE.parent / name

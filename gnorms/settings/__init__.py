"""What `study.toml` may say."""

from pathlib import Path

from gnorms.errors import SettingsError
from gnorms.settings.bias import BiasSettings
from gnorms.settings.norms import NormsSettings
from gnorms.settings.section import read_toml

Settings = NormsSettings | BiasSettings


def read_settings(path: Path) -> Settings:
    given = read_toml(path)
    match given.get("study", "norms"):
        case "norms":
            return NormsSettings.checked(given, path)
        case "bias":
            return BiasSettings.checked(given, path)
        case other:
            raise SettingsError(f'{path}: `study` is `{other}`. Write "norms" or "bias".')

"""What the window remembers between runs. None of it is worth an error message."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from gm_weather.files.atomic import write_atomically
from gm_weather.files.folders import config_folder
from gm_weather.model.base import Refusal

MAX_RECENT = 10
Theme = Literal["system", "light", "dark"]


class Settings(msgspec.Struct, frozen=True):
    geometry: bytes = b""
    layout: bytes = b""
    recent: tuple[str, ...] = ()  # newest first
    theme: Theme = "system"


def load_settings() -> Settings:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Settings)
    except (OSError, msgspec.DecodeError, UnicodeError, RecursionError):
        return Settings()


def change_settings(**values: Any) -> None:
    """Reads them afresh, so as to keep what another window has changed."""
    with suppress(OSError, Refusal, UnicodeError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(), msgspec.json.encode(replace(load_settings(), **values)))


def remember_file(path: Path) -> None:
    others = (each for each in load_settings().recent if each != str(path))
    change_settings(recent=(str(path), *others)[:MAX_RECENT])


def forget_file(path: Path) -> None:
    change_settings(recent=tuple(each for each in load_settings().recent if each != str(path)))


def _path() -> Path:
    return config_folder() / "settings.json"

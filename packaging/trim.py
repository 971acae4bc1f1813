"""Leaves out what PyInstaller collects and the program does not use."""

import re
import sys
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

# As PyInstaller lists a file: its place in the application, its source and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "ssl", "_ssl", "readline", "tkinter", "setuptools"),
    *(f"numpy.{name}" for name in ("random", "polynomial", "testing", "f2py")),
]

_PLUGINS = (
    *(f"platforms/*q{name}.*" for name in ("xcb", "offscreen", "windows", "cocoa")),
    # Its name depends on Qt's version.
    "platforms/libqwayland.so",
    "platforms/libqwayland-generic.so",
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    # The desktop's file dialog and colours. The GTK theme uses the computer's own GTK, if it has one.
    "platformthemes/*",
    "printsupport/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell*",
    # The desktop's icons, on buttons and in the file dialog.
    "iconengines/*svg*",
    "imageformats/*svg*",
    # For a map's picture. Qt reads PNG and BMP by itself.
    *(f"imageformats/*{kind}*" for kind in ("jpeg", "webp", "gif", "tiff")),
)
_UNUSED_FILES = (
    "PySide6/*translations/*",
    "*opengl32sw.dll",
    # Windows 10 and later always use their own C runtime.
    "ucrtbase.dll",
    "api-ms-win-*.dll",
)
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.so\.6|\.dll|\.framework/.*|)$")

# Qt's other Linux libraries are on every desktop, and must match its drivers, fonts and printers.
_OFTEN_ABSENT = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.so")
# The computer's own libraries load these too, and may need newer ones than ours.
_NEVER_CARRIED = re.compile(r"lib(stdc\+\+|gcc_s|z|expat|uuid)\.so")


def _is_used(place: str) -> bool:
    if place.startswith("PySide6/") and "/plugins/" in place:
        return any(fnmatch(place.partition("/plugins/")[2], pattern) for pattern in _PLUGINS)
    return not any(fnmatch(place, pattern) for pattern in _UNUSED_FILES)


def _qt_module(path: str) -> str | None:
    match = _QT_LIBRARY.search(Path(path).as_posix())
    return match[1] if match else None


def _links(binaries: Iterable[Entry]) -> set[str]:
    return {Path(name).name for _, source, _ in binaries for name, _ in get_imports(source)}


def _without_unused_qt(entries: list[Entry]) -> list[Entry]:
    """Keeps the Qt libraries that the remaining modules and plugins link to, directly or not."""
    binaries = [entry for entry in entries if entry[2] in ("BINARY", "EXTENSION")]
    used: set[str | None] = set()
    found: set[str | None] = {None}
    while found:
        used |= found
        linked = _links(entry for entry in binaries if _qt_module(entry[0]) in found)
        found = set(map(_qt_module, linked)) - used
    return [entry for entry in entries if _qt_module(entry[0]) in used]


def is_from_system(entry: Entry) -> bool:
    _, source, kind = entry
    return kind == "BINARY" and "site-packages" not in source and "libpython" not in source


def _without_desktop_libraries(entries: list[Entry]) -> list[Entry]:
    for_python = _links(
        entry
        for entry in entries
        if entry[2] == "EXTENSION" and not entry[0].startswith(("PySide6", "shiboken6"))
    )

    def is_carried(name: str) -> bool:
        return bool(_OFTEN_ABSENT.match(name) or (name in for_python and not _NEVER_CARRIED.match(name)))

    return [entry for entry in entries if not is_from_system(entry) or is_carried(entry[0])]


def _kept_from_strip(entry: Entry) -> Entry:
    """strip breaks the libraries in NumPy's wheel, and passes over what is called data."""
    place, source, kind = entry
    return (place, source, "DATA") if kind == "BINARY" and place.startswith("numpy.libs/") else entry


def trimmed(entries: list[Entry]) -> list[Entry]:
    entries = _without_unused_qt([entry for entry in entries if _is_used(Path(entry[0]).as_posix())])
    if sys.platform != "linux":
        return entries
    return list(map(_kept_from_strip, _without_desktop_libraries(entries)))

"""Gathers the licence texts of what the application carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution, requires, version
from pathlib import Path

from trim import Entry, is_from_system

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOTICE = """\
GM Weather uses Qt and Qt for Python (PySide6 and Shiboken) {version}, copyright The Qt Company Ltd
and other contributors, under the GNU Lesser General Public License, version 3. They are separate shared
libraries in the PySide6 and shiboken6 folders, and you may replace them with your own builds.

Source: https://code.qt.io/cgit/qt/ and https://code.qt.io/cgit/pyside/pyside-setup.git/
"""

# The folder that a text goes in, and the text.
Text = tuple[str, Path]


def qt_licences() -> Iterator[Text]:
    """Qt's wheels lack these. The LGPL is written as additions to the GPL, so it needs both."""
    for name in ("LGPL-3.0.txt", "GPL-3.0.txt"):
        yield "Qt", Path(distribution("spdx").locate_file(f"spdx/data/{name}"))


def _python_licences() -> Iterator[Text]:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        # conda's is LICENSE_PYTHON.txt on Windows.
        for path in Path(folder).glob("LICENSE*.txt"):
            yield "Python", path


def _from_wheels() -> Iterator[Text]:
    needs = [re.split(r"[^\w.-]", need)[0] for need in requires("gm-weather") or [] if "extra ==" not in need]
    for name in (*needs, "shiboken6", "pyinstaller"):
        for file in distribution(name).files or []:
            if file.parts[0].endswith(".dist-info") and _LICENCE.search(str(file)):
                # NumPy has a text of the same name for each library within it.
                folders = [part for part in file.parts[1:-1] if part != "licenses"]
                yield "/".join([name, *folders]), Path(file.locate())


def _from_debian(entries: list[Entry]) -> Iterator[Text]:
    if sys.platform != "linux" or not shutil.which("dpkg-query"):
        return
    for name, _, _ in filter(is_from_system, entries):
        owner = subprocess.run(["dpkg-query", "--search", f"*/{name}"], capture_output=True, text=True)
        if package := owner.stdout.partition(":")[0]:
            yield package, Path("/usr/share/doc", package, "copyright")


def licence_files(entries: list[Entry], scratch: Path) -> list[Entry]:
    notice = scratch / "NOTICE.txt"
    notice.write_text(_NOTICE.format(version=version("PySide6-Essentials")), encoding="utf-8")
    candidates = [
        ("Qt", notice),
        *qt_licences(),
        *_python_licences(),
        *_from_wheels(),
        *_from_debian(entries),
    ]
    texts = {f"licences/{folder}/{path.name}": path for folder, path in candidates if path.is_file()}
    return [(destination, str(path), "DATA") for destination, path in texts.items()]

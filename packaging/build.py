"""Builds the self-contained application in dist/, and tries it."""

import argparse
import os
import platform
import shutil
import sys
from pathlib import Path

from smoke import smoke_test
from wheels import APPLICATION, DIST, ROOT, build_wheel, fresh_environment, pip, run

_BUILD = ROOT / "build" / "application"
_HERE = ROOT / "packaging"
_MOST_MEGABYTES = 180
_LICENCES = ("Qt/LGPL-3.0.txt", "Qt/GPL-3.0.txt", "Python/LICENSE*", "numpy/LICENSE*")


def _freeze() -> None:
    print("Installing the project and PyInstaller...", flush=True)
    shutil.rmtree(_BUILD, ignore_errors=True)
    programs = fresh_environment(_BUILD / "venv")
    if sys.platform == "darwin":
        # pip would choose a NumPy that runs only on a macOS as new as this one.
        oldest = f"--platform=macosx_12_0_{platform.machine()}"
        pip(programs, "download", oldest, "--only-binary=:all:", "--dest", _BUILD, "numpy")
        pip(programs, "install", *_BUILD.glob("numpy-*.whl"))
    pip(programs, "install", f"{build_wheel(programs, _BUILD)}[package]")
    print("Building...", flush=True)
    os.environ["PYINSTALLER_CONFIG_DIR"] = str(_BUILD / "cache")
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={_BUILD}"]
    run(programs / "python", "-I", "-m", "PyInstaller", *options, _HERE / "gm-weather.spec", cwd=_BUILD)


def _add_desktop_files(folder: Path) -> None:
    shutil.copytree(_HERE / "linux", folder, dirs_exist_ok=True)
    for size, name in (("scalable", "gm-weather.svg"), ("256x256", "gm-weather.png")):
        icons = folder / "share" / "icons" / "hicolor" / size / "apps"
        icons.mkdir(parents=True)
        shutil.copy(ROOT / "resources" / "icons" / name, icons)


def _megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()) / 1e6


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if sys.platform == "linux" and not (shutil.which("objdump") and shutil.which("strip")):
        sys.exit("PyInstaller needs objdump and strip. Install the binutils package.")
    _freeze()
    if sys.platform == "linux":
        _add_desktop_files(APPLICATION)
    programs = APPLICATION / "Contents" / "MacOS" if sys.platform == "darwin" else APPLICATION
    smoke_test(programs / "gm-weather")
    if missing := [name for name in _LICENCES if not any(APPLICATION.rglob(f"licences/{name}"))]:
        sys.exit(f"The application may not be shared without these licences: {', '.join(missing)}")
    size = _megabytes(APPLICATION)
    print(f"Built {APPLICATION}: {size:.0f} MB.")
    if size >= _MOST_MEGABYTES:
        sys.exit(f"That is over the limit of {_MOST_MEGABYTES} MB. See packaging/trim.py.")


if __name__ == "__main__":
    main()

"""The peers' own virtual environment, which keeps their dependencies apart from ours."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError, SourceError

REQUIREMENTS = ("edgar-ratios==2.0.*", "edgartools==5.62.*", "financetoolkit==2.3.*", "openbb-sec==2.0.*")


def interpreter(folder: Path) -> Path:
    return folder.absolute() / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def versions(folder: Path) -> dict[str, str]:
    """The version of each distribution that is installed there."""
    if not interpreter(folder).exists():
        raise RequestError(f"{folder} is not a virtual environment", Action.INSTALL_PEERS())
    places = [*folder.glob("lib/python*/site-packages"), folder / "Lib" / "site-packages"]
    return {found.name.lower().replace("_", "-"): found.version for found in distributions(path=[*map(str, places)])}


def install(folder: Path) -> None:
    """Downloads the peers, with uv if there is one. This is the only step of a benchmark that uses the network."""
    python = str(interpreter(folder))
    if not interpreter(folder).exists():
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            raise RequestError(f"{folder} already holds something else; give a new or empty folder for the peers")
        _run([sys.executable, "-m", "venv", str(folder.absolute())])
    if uv := shutil.which("uv"):
        _run([uv, "pip", "install", "--python", python, *REQUIREMENTS])
    else:
        _run([python, "-m", "pip", "install", *REQUIREMENTS])


def _run(command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise SourceError(f"the peers could not be installed: {' '.join((done.stderr or done.stdout).split())[-400:]}")

"""Other people's programs and files, which tests compare with. Each skips where it is absent."""

import shutil
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    return found or pytest.skip(f"needs {name}")


def golly_file(relative=""):
    return Path(program("bgolly")).resolve().parents[1] / "share/golly" / relative


def shared_file(relative=""):
    path = SHARED / relative
    return path if path.exists() else pytest.skip(f"needs ../shared/{relative}")


def peer_python():
    """With Open edX's LTI platform and an OpenID provider, whose pins clash with the site's."""
    path = Path(__file__).resolve().parents[1] / ".ci/tools/peers/bin/python"
    return str(path) if path.exists() else pytest.skip("needs the peers, from .ci/install")


def axe_source():
    path = Path(__file__).resolve().parents[1] / ".ci/tools/node_modules/axe-core/axe.min.js"
    return path.read_text() if path.exists() else pytest.skip("needs axe-core, from .ci/install")

"""Lets a checkout run on a bare Python, by building `.venv` beside it. Standard library only."""

import hashlib
import os
import platform
import re
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_MACOS = 13


def ensure_dependencies() -> None:
    """Return if this Python can run the command; otherwise run it in `.venv`, and never return."""
    if problem := obstacle(sys.version_info[:2], _build(), platform.mac_ver()[0]):
        sys.exit(problem)
    testing = sys.argv[1:2] == ["test"]
    if all(map(is_installed, _direct_requirements(testing))):
        return
    _install(ROOT / "requirements" / ("test.txt" if testing else "base.txt"))
    command = [str(VENV_PYTHON), "-m", "recreations", *sys.argv[1:]]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    if os.name == "nt":  # where exec does not keep the console
        sys.exit(subprocess.call(command))
    os.execv(VENV_PYTHON, command)


def obstacle(python: tuple[int, int], build: str, macos: str = "") -> str:
    """Why what Recreations needs has no wheels here, or nothing. `tests/wheels.py` checks it."""
    if not (3, 11) <= python <= (3, 14):
        return f"Recreations needs Python 3.11 to 3.14; this is {python[0]}.{python[1]}."
    if build == "macosx-x86_64" and python > (3, 13):
        return "On an Intel Mac, Recreations needs Python 3.11 to 3.13: Numba has no later build."
    # A Python that was built for an older macOS calls every later one 10.16.
    if macos not in ("", "10.16") and _release(macos) < [OLDEST_MACOS]:
        return f"Recreations needs macOS {OLDEST_MACOS} or later; this is {macos}."
    if build == "win-arm64":
        return "On Windows for ARM, Recreations needs the x64 build of Python."
    if build.endswith(("win32", "i686", "armv6l", "armv7l")):
        return "Recreations needs a 64-bit Python."
    if build.startswith("musl"):
        return "Recreations needs a Linux with glibc: Numba has no build for musl, as in Alpine."
    return ""


def _build() -> str:
    """Such as `win-amd64`. One Python for macOS holds both processors' code, so ask the machine."""
    if sys.platform == "darwin":
        return f"macosx-{platform.machine()}"
    if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        return f"musl-{platform.machine()}"
    return sysconfig.get_platform()


def is_installed(requirement: str) -> bool:
    """Whether a requirement such as `django>=5.2,<5.3` is met."""
    try:
        version = _release(metadata.version(re.split(r"[\[<>]", requirement)[0]))
    except metadata.PackageNotFoundError:
        return False
    return all(
        (version >= _release(bound)) == (sign == ">=")
        for sign, bound in re.findall(r"(>=|<)([\d.]+)", requirement)
    )


def _release(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", re.split(r"[^\d.]", version)[0])]


def _direct_requirements(testing: bool) -> list[str]:
    import tomllib  # after the check of Python's version, since 3.10 has none

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    direct = [*project["dependencies"], *(project["optional-dependencies"]["test"] * testing)]
    # Those with a marker are for some platforms alone, and only pip can tell which.
    return [requirement for requirement in direct if ";" not in requirement]


def _install(requirements: Path) -> None:
    stamp = VENV / f"{requirements.stem}.installed"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if VENV_PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing what Recreations needs into {VENV}. This happens once.", file=sys.stderr)
    try:
        if not VENV_PYTHON.exists():
            _run(sys.executable, "-m", "venv", "--clear", VENV)
        if not list(VENV_PYTHON.parent.glob("pip*")):
            _run(VENV_PYTHON, "-m", "ensurepip")
        _run(VENV_PYTHON, "-m", "pip", "install", "--quiet", "--requirement", requirements)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed, for the reason above. Run the command again to retry.")
    stamp.write_text(digest)


def _run(*command: str | Path) -> None:
    # Standard output belongs to the command, which may be printing JSON into a pipe.
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)

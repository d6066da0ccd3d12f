"""Checks that the pinned requirements have wheels wherever the first command does not refuse.

`python -m tests.wheels` asks the package index, and downloads no wheel.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from recreations.bootstrap import OLDEST_MACOS, obstacle
from tests.site import ROOT

# The bootstrap's name for each platform, uv's, and what is installed there.
PLATFORMS = [
    ("win-amd64", "x86_64-pc-windows-msvc", "base"),
    ("macosx-x86_64", "x86_64-apple-darwin", "base"),
    ("macosx-arm64", "aarch64-apple-darwin", "base"),
    ("linux-aarch64", "aarch64-manylinux_2_36", "production"),
    ("linux-x86_64", "x86_64-manylinux_2_36", "production"),
]


def fault(build, target, requirements, python):
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--dry-run"]
        command += ["--only-binary", ":all:", "--target", empty, "--python", sys.executable]
        command += ["--python-platform", target, "--python-version", python]
        command += ["--requirement", ROOT / "requirements" / f"{requirements}.txt"]
        environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return f"{build}, Python {python}: {done.stderr}" if done.returncode else ""


def main():
    trials = []
    for platform in PLATFORMS:
        accepted = [f"3.{minor}" for minor in range(30) if not obstacle((3, minor), platform[0])]
        print(f"{platform[0]}: Python {accepted[0]} and {accepted[-1]}")
        trials += [(*platform, accepted[0]), (*platform, accepted[-1])]
    with ThreadPoolExecutor(2) as pool:
        sys.exit("".join(pool.map(lambda trial: fault(*trial), trials)) or 0)


if __name__ == "__main__":
    main()

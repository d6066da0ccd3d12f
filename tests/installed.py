"""Installs the committed project outside the checkout, and uses it.

`python -m tests.installed PYTHON...`: the Pythons take turns at a wheel and a git URL.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

from tests.site import ROOT, Site

PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def use(folder, command):
    with Site(folder, PYTHONPATH="") as site:
        site.wait_until_up(site.start(command, "serve", "--port", str(site.port)))
        for page in ("/", "/en/mazes/", "/lab/chess/", "/p/life-glider/", site.script()):
            assert site.request("GET", page)[0] == 200, page
        assert "Галерея" in site.request("GET", "/ru/life/")[1].decode()
        token = site.token("ada")
        room = "S" + "." * 399 + "\n" + ("." * 400 + "\n") * 399 + "#" * 399 + "G\n"
        job = site.request(
            "POST", "/api/v1/jobs/", {"analysis": "maze.solve", "source": room}, token
        )
        assert job[1]["state"] != "done", "this one should have needed the worker"
        assert site.job(job[1]["id"], token)["result"]["moves"] == 799


def try_with(python, folder, label, source):
    scripts = folder / "venv" / "bin"
    subprocess.run([python, "-m", "venv", scripts.parent], check=True)
    version = subprocess.check_output([python, "--version"], text=True).strip()
    pip = [scripts / "python", *PIP]
    subprocess.run([*pip, "install", "--no-compile", source], check=True)
    use(folder / label, scripts / "recreations")
    print(f"{version}, from {label}: serves and computes", flush=True)


def main(pythons):
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as pool:
        folder = Path(name)
        os.chdir(folder)
        subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", ROOT], check=True)
        sources = {"a wheel": next(folder.glob("*.whl")), "a git URL": f"git+{ROOT.as_uri()}"}
        trials = [
            pool.submit(try_with, python, folder / str(number), *source)
            for number, (python, source) in enumerate(zip(pythons, cycle(sources.items())))
        ]
        for trial in trials:
            trial.result()


if __name__ == "__main__":
    main(sys.argv[1:])

import os
import subprocess
import sys
from typing import NoReturn

from django.core.management.base import BaseCommand

from puzzles.engines.folders import IN_CHECKOUT, ROOT


class Command(BaseCommand):
    help = "Run the tests. --all adds the slow ones; other arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> NoReturn:
        if not IN_CHECKOUT:
            sys.exit("The tests are not installed. Run them in a checkout.")
        given = [argument for argument in argv[2:] if argument != "--all"]
        quick = [] if "--all" in argv else ["-m", "not slow"]
        parallel = ["--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
        # In the files' own order, or the long ones with few tests would come last.
        parallel.append("--no-loadscope-reorder")
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        command = [sys.executable, "-m", "pytest", *quick, *parallel, *given]
        sys.exit(subprocess.call(command, cwd=ROOT, env=environment))

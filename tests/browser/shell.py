"""A site whose Django shell stays open, since starting one takes two seconds."""

import contextlib
import io
import json
import subprocess
import sys
import traceback

from django.db import connections
from django.utils import translation

from tests.site import MANAGE, Site


class SiteWithShell(Site):
    _shell = None

    def python(self, code):
        if self._shell is None:
            loop = f"from {__name__} import answer; answer(globals())"
            self._shell = subprocess.Popen(
                [*MANAGE, "shell", "--verbosity", "0", "--command", loop],
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            self._processes.append(self._shell)
        print(json.dumps(code), file=self._shell.stdin, flush=True)
        printed, error = json.loads(self._shell.stdout.readline())
        assert not error, error
        return printed.strip()


def answer(names):
    """In the shell: runs each line's code with fresh names, and replies with what it printed."""
    for line in sys.stdin:
        printed, error = io.StringIO(), ""
        try:
            with contextlib.redirect_stdout(printed), translation.override("en"):
                exec(json.loads(line), dict(names))
        except Exception:
            error = traceback.format_exc()
        connections.close_all()
        print(json.dumps([printed.getvalue(), error]), flush=True)

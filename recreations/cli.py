"""The `recreations` command."""

import io
import os
import sys

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from recreations.operations import database


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "recreations.settings"
    for stream in (sys.stdout, sys.stderr):
        # A Western console's code page has no Russian, which is no reason to stop.
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line(["recreations", *sys.argv[1:]])
    except DatabaseError:
        # A migration that fails leaves the database unmigrated, and that is not the reason.
        problem = database.problem()
        is_migrating = sys.argv[1] in {"migrate", "serve", "restore", "createsuperuser"}
        if "--traceback" in sys.argv or not problem:
            raise
        if is_migrating and problem == database.NOT_MIGRATED:
            raise
        sys.exit(problem)

"""How many connections this system lets one process hold."""

import contextlib
import selectors
import sys

MOST = 4000
"""A browser opens up to six."""
SELECT_LIMIT = 512
"""Of Python on Windows, which has only `select`."""
OWN_SOCKETS = 12
OWN_FILES = 100
"""For each thread's database, the children's pipes, and what requests read."""


def most_connections() -> int:
    """Raises the limit on open files as far as is needed and allowed. macOS starts at 256."""
    most = MOST
    if sys.platform != "win32":
        import resource

        # A connection may have a large body in a temporary file.
        wanted, (files, ceiling) = 2 * MOST + OWN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)
        if ceiling != resource.RLIM_INFINITY:
            wanted = min(wanted, ceiling)
        if files != resource.RLIM_INFINITY:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, wanted), ceiling))
                files = max(files, wanted)
            most = min(most, max(files - OWN_FILES, files // 4))
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        most = min(most, SELECT_LIMIT - OWN_SOCKETS)
    return most

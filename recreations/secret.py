"""The secret key that a site makes for itself when it is given none."""

import contextlib
import os
import secrets
import time
from pathlib import Path

PATIENCE_SECONDS = 3


def generated_secret(path: Path) -> str:
    """Processes that start together agree on one key, even where there are no links, as on FAT."""
    if not path.exists():
        with contextlib.suppress(FileExistsError):
            _write(path, os.O_EXCL)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (key := path.read_text().strip()):
        if time.monotonic() > deadline:  # its maker was stopped before it wrote
            _write(path, os.O_TRUNC)
        time.sleep(0.01)
    return key


def _write(path: Path, flag: int) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | flag, 0o600), "w") as file:
        file.write(secrets.token_urlsafe(50))
        file.flush()
        os.fsync(file.fileno())

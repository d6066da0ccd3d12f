"""The site's own settings, in a data folder that lasts for one run."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

# Compiled kernels are the one thing that runs share.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / "data" / "kernels"))
os.environ["RECREATIONS_DATA"] = tempfile.mkdtemp(prefix="recreations-tests-")
# The first process of a run lends its folder to the others, for what they need to make only once.
os.environ.setdefault("TESTS_SHARED_FOLDER", os.environ["RECREATIONS_DATA"])
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running
atexit.register(shutil.rmtree, os.environ["RECREATIONS_DATA"], ignore_errors=True)

from recreations.settings import *  # noqa: F403
from recreations.settings import DATA, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}  # a file, as in real use
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # so that each test client does not index the static files

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recreations.settings")
site = get_wsgi_application()

# These need the models, which are loaded only now.
from recreations.classroom.leading.following import answering_polls  # noqa: E402
from recreations.operations.static_files import remembering  # noqa: E402

application = remembering(answering_polls(site))

# A thread waits this long for Python after every query, while a long request runs beside it.
sys.setswitchinterval(0.0005)
gc.freeze()  # or a full collection would stop every request to look through the code

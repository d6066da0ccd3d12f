import os

from django.core.wsgi import get_wsgi_application

from recreations.operations.static_files import remembering

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recreations.settings")
application = remembering(get_wsgi_application())

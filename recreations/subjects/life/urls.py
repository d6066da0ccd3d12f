from django.urls import path

from recreations.subjects.life import catalogue, editing, viewport

app_name = "life"
urlpatterns = [
    path("window/", viewport.window, name="window"),
    path("nearest/", viewport.nearest, name="nearest"),
    path("read/", editing.read, name="read"),
    path("objects/", catalogue.objects, name="objects"),
    path("stamps/", editing.stamps, name="stamps"),
    path("animation/", editing.animation, name="animation"),
]

from django.urls import path

from recreations.subjects.chess import booklet

app_name = "chess"
urlpatterns = [
    path("booklet/", booklet.from_lab, name="booklet"),
]

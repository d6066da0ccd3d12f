from django.urls import path

from recreations.subjects.maze import booklet, views

app_name = "maze"
urlpatterns = [
    path("print/", views.print_page, name="print"),
    path("booklet/", booklet.make, name="booklet"),
]

from importlib import import_module

from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "recreations.classroom"

    def ready(self) -> None:
        import_module("recreations.classroom.classes.accounts")
        import_module("recreations.classroom.assignments.readers")

from importlib import import_module

from django.apps import AppConfig


class SchoolsConfig(AppConfig):
    name = "recreations.schools"

    def ready(self) -> None:
        import_module("recreations.schools.accounts")
        import_module("recreations.schools.lti.jobs")

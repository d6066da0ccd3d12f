from importlib import import_module

from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "recreations.sheets"

    def ready(self) -> None:
        for receivers in ("accounts", "stock"):
            import_module(f"{self.name}.{receivers}")

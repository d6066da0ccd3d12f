from importlib import import_module

from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "recreations.classroom"

    def ready(self) -> None:
        import_module("recreations.classroom.classes.accounts")
        import_module("recreations.classroom.assignments.readers")

        from puzzles.services import usage
        from recreations.classroom.models import Attachment

        usage.BLOBS_OF_USER.append(
            lambda user: Attachment.objects.filter(
                task__arrangement__member__user=user, picture__isnull=False
            ).values("picture")
        )

"""What written answers need beside their attempts."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from puzzles.models import Blob, new_id
from recreations.classroom.models.assignments import Arrangement

MAX_COMMENT_LENGTH = 2000
LONGEST_WAIT = timedelta(hours=4)


class Attachment(models.Model):
    """A photograph, a saved puzzle's picture, or the board of another step. It never changes."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    task = models.ForeignKey("learning.Task", on_delete=models.CASCADE, related_name="attachments")
    title = models.CharField(max_length=250, blank=True)
    subject = models.CharField(max_length=10, blank=True, help_text="Empty for a photograph.")
    picture = models.ForeignKey(Blob, null=True, on_delete=models.PROTECT, related_name="+")
    content_type = models.CharField(max_length=32, blank=True, help_text="Of the picture.")
    board = models.JSONField(null=True, help_text="An exercise's name, instance and answer.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title or self.pk

    def get_absolute_url(self) -> str:
        return reverse("classroom:attachment", args=[self.pk])


class CurrentPlaces(models.Manager["QueuePlace"]):
    def get_queryset(self) -> models.QuerySet["QueuePlace"]:
        """Whoever went home without leaving the queue is not in the next lesson's."""
        return super().get_queryset().filter(joined_at__gt=timezone.now() - LONGEST_WAIT)


class QueuePlace(models.Model):
    """A pupil who waits to explain aloud, or is explaining."""

    arrangement = models.OneToOneField(Arrangement, on_delete=models.CASCADE, related_name="+")
    task = models.ForeignKey("learning.Task", on_delete=models.CASCADE, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    objects = CurrentPlaces()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.task)


class SavedComment(models.Model):
    """One that a teacher has given, and can give again in any class."""

    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="saved_comments"
    )
    text = models.TextField()
    uses = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["-uses", "-id"]

    def __str__(self) -> str:
        return self.text

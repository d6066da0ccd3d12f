from django.conf import settings
from django.db import models
from django.utils import timezone

from recreations.sheets.models import Sheet


class StepRead(models.Model):
    """A step with no question, read on one's own. For one with a question, attempts tell."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="steps_read"
    )
    sheet = models.ForeignKey(Sheet, on_delete=models.CASCADE, related_name="+")
    key = models.CharField(max_length=32, help_text="From `solo.steps.steps_of`.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "sheet", "key"], name="one_reading_a_step")
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.sheet_id} {self.key}"

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from puzzles.exercises import Mark, Verdict
from puzzles.jobs.models import Job
from puzzles.models import new_id
from recreations.classroom.models.assignments import Arrangement, Exercise
from recreations.learning.models.variants import Variant


class SetTasks(models.Manager["Task"]):
    def get_queryset(self) -> models.QuerySet["Task"]:
        return super().get_queryset().filter(is_withdrawn=False)


class Task(models.Model):
    """One pupil's go at one exercise of an assignment."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    arrangement = models.ForeignKey(Arrangement, on_delete=models.CASCADE, related_name="tasks")
    exercise = models.ForeignKey(Exercise, on_delete=models.CASCADE, related_name="tasks")
    variant = models.ForeignKey(Variant, on_delete=models.RESTRICT, related_name="tasks")

    draft = models.JSONField(null=True)
    draft_serial = models.PositiveBigIntegerField(default=0)
    draft_tab = models.CharField(max_length=64, blank=True, help_text="The page that wrote it.")
    hints_taken = models.PositiveSmallIntegerField(default=0)
    active_at = models.DateTimeField(null=True, help_text="Empty until the pupil sees the variant.")
    is_printed = models.BooleanField(default=False, help_text="The variant may be on paper.")
    is_withdrawn = models.BooleanField(
        default=False, help_text="Its question was taken out. The work returns if that does."
    )

    override = models.DecimalField(
        _("Points"),
        max_digits=5,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
    )
    marked_at = models.DateTimeField(null=True, help_text="When the teacher gave that mark.")
    reopened_at = models.DateTimeField(
        null=True, help_text="When a new variant first followed the teacher's own mark."
    )
    note = models.CharField(_("A note to the pupil"), max_length=500, blank=True)

    objects = SetTasks()

    class Meta:
        # All that the gradebook's tally reads, so that it need not open the rows.
        indexes = [
            models.Index(
                *("exercise", "id", "arrangement", "variant"),
                *("is_withdrawn", "override", "reopened_at"),
                name="tasks_to_tally",
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["arrangement", "exercise"], name="one_task_a_pupil")
        ]

    def __str__(self) -> str:
        return f"{self.arrangement}: {self.exercise}"

    def get_absolute_url(self) -> str:
        return reverse("classroom:task", args=[self.pk])


class Play(models.Model):
    """One person's go at a variant outside a class. It begins with the first answer or hint."""

    variant = models.ForeignKey(Variant, on_delete=models.CASCADE, related_name="plays")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="plays"
    )
    tab = models.CharField(
        max_length=64, blank=True, help_text="Tells apart those with no user, as in an embed."
    )
    shows_name = models.BooleanField(default=False, help_text="In the table of records.")
    helped_at = models.DateTimeField(null=True, help_text="Of the first hint or solution shown.")
    gave_up_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "variant"], name="one_play_a_user"),
            models.UniqueConstraint(
                fields=["variant", "tab"], condition=~Q(tab=""), name="one_play_a_tab"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user or self.tab}: {self.variant_id}"


class Attempt(models.Model):
    """A checked answer, exactly as it was sent: in an assignment's task, or else in a play."""

    task = models.ForeignKey(Task, null=True, on_delete=models.CASCADE, related_name="attempts")
    play = models.ForeignKey(Play, null=True, on_delete=models.CASCADE, related_name="attempts")
    variant = models.ForeignKey(Variant, on_delete=models.RESTRICT, related_name="+")
    key = models.CharField(max_length=64, help_text="Chosen by the page, so a retry counts once.")
    answer = models.JSONField(null=True)
    verdict = models.CharField(max_length=10)
    mistake = models.CharField(max_length=64, blank=True)
    score = models.BigIntegerField(null=True)
    mark = models.JSONField()
    is_checking = models.BooleanField(
        default=False, help_text="A job has yet to mark it. Until then it counts as malformed."
    )
    job = models.ForeignKey(Job, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    checked_at = models.DateTimeField(
        null=True, help_text="When Check was pressed, according to the pupil's device."
    )
    is_after_replacement = models.BooleanField(
        default=False, help_text="The pupil already had another variant when it arrived."
    )
    is_aided = models.BooleanField(default=False, help_text="A hint or a solution came first.")
    is_copy = models.BooleanField(default=False, help_text="Of a team mate's, in a contest.")
    is_accepted = models.BooleanField(
        null=True, help_text="The teacher counts it in full, despite the rules. Empty: undecided."
    )

    # A teacher's review, of an answer that no checker marks.
    share = models.DecimalField(
        max_digits=7, decimal_places=6, null=True, help_text="Of the exercise's points."
    )
    comment = models.TextField(blank=True)
    is_returned = models.BooleanField(default=False, help_text="For another try.")
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    reviewed_at = models.DateTimeField(null=True)
    review_version = models.PositiveIntegerField(default=0, help_text="Rises at every change.")

    class Meta:
        ordering = ["id"]
        # All that the gradebook's tally reads, so that it need not open the rows.
        indexes = [
            models.Index(
                "task",
                *("variant", "verdict", "created_at", "is_after_replacement", "is_accepted"),
                *("share", "is_returned"),
                name="attempts_to_tally",
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["task", "key"], name="one_attempt_a_key"),
            models.UniqueConstraint(fields=["play", "key"], name="one_attempt_a_key_in_a_play"),
        ]

    def __str__(self) -> str:
        return f"{self.task or self.play}: {self.verdict}"

    @property
    def is_malformed(self) -> bool:
        return self.verdict == Verdict.MALFORMED and not self.is_checking

    def record(self, mark: Mark) -> None:
        self.verdict, self.mistake, self.mark = mark.verdict.value, mark.mistake, mark.to_json()
        self.score, self.is_checking, self.job = mark.score, False, None


MARK_FIELDS = ["verdict", "mistake", "mark", "score", "is_checking", "job"]
"""Those that `Attempt.record` sets."""

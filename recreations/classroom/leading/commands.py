"""What a teacher's console or projector can ask for.

Each command says how things are to be, never "next" or "toggle". So one that is sent twice, or
from two consoles at once, has the effect of one.
"""

from typing import Any

from django import forms
from django.db import transaction
from django.utils import timezone

from recreations.classroom.models import Assignment, Pace
from recreations.classroom.models.pace import View
from recreations.learning.models import Attempt

SWITCHES = ("is_paused", "shows_verdicts", "shows_first_tries")


class Command(forms.Form):
    go = forms.IntegerField(required=False, min_value=1)
    """Project this step. A class that is held on one step comes too."""
    gather = forms.IntegerField(required=False, min_value=1)
    first = forms.IntegerField(required=False, min_value=1)
    last = forms.IntegerField(required=False, min_value=1)
    release = forms.BooleanField(required=False)
    is_paused = forms.NullBooleanField()
    view = forms.ChoiceField(required=False, choices=View)
    shows_verdicts = forms.NullBooleanField()
    shows_first_tries = forms.NullBooleanField()
    enlarge = forms.ModelChoiceField(Attempt.objects.none(), required=False)
    shrink = forms.BooleanField(required=False)
    pick = forms.ModelChoiceField(Attempt.objects.none(), required=False)
    unpick = forms.IntegerField(required=False)

    def __init__(self, assignment: Assignment, data: Any) -> None:
        super().__init__(data)
        self.assignment = assignment
        self.steps = max(len(assignment.revision.document.steps), 1)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = Attempt.objects.filter(task__exercise__assignment=assignment)

    def clean(self) -> None:
        sent = self.cleaned_data
        if bool(sent.get("first")) != bool(sent.get("last")):
            raise forms.ValidationError("A range has two ends.")
        # The sheet may have lost steps since the console was drawn.
        for name in ("go", "gather", "first", "last"):
            if sent.get(name):
                sent[name] = min(sent[name], self.steps)

    @transaction.atomic
    def save(self) -> None:
        assignment = Assignment.objects.select_for_update().get(pk=self.assignment.pk)
        pace, now = Pace.of(assignment), timezone.now()
        # A hold that has lapsed stays ended.
        pace.first, pace.last, pace.is_paused, _ends_at = pace.hold.within(self.steps)
        pace.led_at = max(now, assignment.opens_at or now)
        self._move(pace)
        self._show(pace)
        pace.save()

    def _move(self, pace: Pace) -> None:
        sent, step = self.cleaned_data, min(pace.step, self.steps)
        if sent["gather"] or (sent["go"] and pace.first and pace.first == pace.last):
            step = pace.first = pace.last = sent["gather"] or sent["go"]
        elif sent["go"]:
            step = sent["go"]
        elif sent["first"]:
            pace.first, pace.last = sorted([sent["first"], sent["last"]])
            step = min(max(step, pace.first), pace.last)
        elif sent["release"]:
            pace.first, pace.last, pace.is_paused = None, None, False
        if step != pace.step:
            pace.step, pace.view, pace.enlarged = step, View.STEP, None
            pace.shows_verdicts = pace.shows_first_tries = False

    def _show(self, pace: Pace) -> None:
        sent = self.cleaned_data
        for name in SWITCHES:
            if sent[name] is not None:
                setattr(pace, name, sent[name])
        if sent["view"] or sent["shrink"]:
            pace.view, pace.enlarged = sent["view"] or pace.view, None
        if sent["enlarge"]:
            pace.enlarged = sent["enlarge"].pk
        if sent["pick"]:
            pace.picked = list(dict.fromkeys([*pace.picked, sent["pick"].pk]))
            if sent["pick"].task.exercise.position == pace.step:
                pace.view = View.ANSWERS
        pace.picked = [each for each in pace.picked if each != sent["unpick"]]

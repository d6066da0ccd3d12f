from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.exercises import TYPES, ExerciseType
from puzzles.models import Revision, new_id
from puzzles.models.puzzle import seen_by
from recreations.accounts.models import User
from recreations.articles.library import chapters_by_name
from recreations.classroom.assignments.dealing import deal
from recreations.classroom.editing import EditForm
from recreations.classroom.models import Arrangement, Assignment, Exercise, Level
from recreations.classroom.work.standing import Progress, Standing
from recreations.learning.models import Task
from recreations.sheets.stock import Unit as Lesson
from recreations.subjects import subjects

MAX_OF_ONE_TYPE = 5
MAX_EXERCISES = 30


class MomentField(forms.DateTimeField):
    """Typed in the class's time zone. A year such as 0025 is a slip, and may not even be stored."""

    widget = forms.DateTimeInput({"type": "datetime-local"})

    def prepare_value(self, value: Any) -> Any:
        local = super().prepare_value(value)
        return local.strftime("%Y-%m-%dT%H:%M") if isinstance(local, datetime) else local

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and not 2000 <= value.year <= 2100:
            raise ValidationError(gettext("Give a date between the years 2000 and 2100."))


def _newly_past(form: forms.BaseForm, name: str) -> str:
    """The date that the user entered in this field, if it has passed already."""
    moment = form.cleaned_data[name]
    if name in form.changed_data and moment and moment < timezone.now():
        return date_format(timezone.localtime(moment), "j E Y, H:i")
    return ""


@dataclass(frozen=True)
class Offer:
    """A question that can be set: a type, on puzzles made for it or on the teacher's own."""

    name: str
    revision: Revision | None = None

    @classmethod
    def of(cls, exercise: Exercise) -> "Offer":
        return cls(exercise.name, exercise.revision)

    @property
    def field(self) -> str:
        return f"{self.name}.{self.revision.pk}" if self.revision else self.name

    @property
    def type(self) -> ExerciseType:
        return TYPES[self.name]


class AssignmentForm(EditForm[Assignment]):
    """Besides the options, it has a field for each offer: how many of it to set."""

    press = forms.CharField(widget=forms.HiddenInput, initial=new_id, required=False)
    reading = forms.MultipleChoiceField(
        label=_("Reading"),
        choices=lambda: [(name, each.title) for name, each in chapters_by_name().items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Assignment
        fields = [
            *("title", "level", "due_at", "opens_at", "late"),
            *("attempts", "same_variant", "note", "reading"),
        ]
        field_classes = {"opens_at": MomentField, "due_at": MomentField}
        widgets = {"note": forms.Textarea({"rows": 3})}
        help_texts = {
            "level": _("You can give each pupil a level of their own afterwards."),
            "opens_at": _("Leave it empty to open it now."),
            "same_variant": _("Otherwise each pupil gets a puzzle of their own."),
        }

    def __init__(self, *args: Any, teacher: User, lesson: Lesson | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        chosen = Counter(map(Offer.of, self.instance.exercises.select_related("revision__puzzle")))
        if lesson:
            chosen.update(map(Offer, lesson.exercises))
            self.instance.lesson = lesson.slug
            self.initial.update(title=lesson.title, reading=lesson.reading)
        fittings = teacher.fittings.filter(
            seen_by(teacher, "revision__puzzle__", "revision__number")
        )
        own = [
            Offer(name, fitting.revision)
            for fitting in fittings.select_related("revision__puzzle")
            for name in fitting.names
        ]
        self.offers = list(dict.fromkeys([*chosen, *own, *map(Offer, TYPES)]))
        for offer in self.offers:
            self.initial[offer.field] = chosen[offer]
            counts = range(max(MAX_OF_ONE_TYPE, chosen[offer]) + 1)
            self.fields[offer.field] = forms.TypedChoiceField(
                label=gettext(offer.type.title),
                choices=[(count, str(count or "—")) for count in counts],
                coerce=int,
                required=False,
            )

    def menu(self) -> dict[str, object]:
        """What is chosen already, then the rest by subject."""
        groups: dict[str, list[tuple[Offer, forms.BoundField]]] = defaultdict(list)
        for offer in self.offers:
            field = self[offer.field]
            group = "own" if offer.revision else offer.type.kind
            groups["chosen" if str(field.value() or 0) != "0" else group].append((offer, field))
        by_subject = [(subject.verbose_name, groups[subject.label]) for subject in subjects()]
        return {"chosen": groups["chosen"], "own": groups["own"], "subjects": by_subject}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("opens_at") and given.get("due_at") and given["due_at"] <= given["opens_at"]:
            self.add_error("due_at", gettext("It must open before it is due."))
        if not 0 < sum(given.get(offer.field) or 0 for offer in self.offers) <= MAX_EXERCISES:
            between = gettext("Choose from 1 to %(most)s exercises.")
            raise ValidationError(between % {"most": MAX_EXERCISES})
        self.added, self.dropped = self._exercise_changes()
        return given

    def _exercise_changes(self) -> tuple[list[Offer], list[Exercise]]:
        """Of several exercises of one type, those that pupils have had least to do with go."""
        existing = list(self.instance.exercises.select_related("revision"))
        added: list[Offer] = []
        dropped: list[Exercise] = []
        for offer in self.offers:
            if offer.field not in self.cleaned_data:
                continue
            if not (self.instance._state.adding or offer.field in self.changed_data):
                continue
            twins = [each for each in existing if Offer.of(each) == offer]
            surplus = len(twins) - (self.cleaned_data[offer.field] or 0)
            if surplus <= 0:
                added += [offer] * -surplus
                continue
            unanswered = [each for each in reversed(twins) if not _has_work(each)]
            if len(unanswered) < surplus:
                kept = gettext("“%(title)s” cannot be taken out: pupils have answered it.")
                raise ValidationError(kept % {"title": twins[0]})
            dropped += sorted(unanswered, key=_was_seen)[:surplus]
        return added, dropped

    def entered(self) -> dict[str, Any]:
        """What the user sent, valid or not, for `prefill`."""
        return {field.name: field.data for field in self if field.data is not None}

    def warnings(self) -> list[str]:
        seen = gettext("“%(title)s” will be taken out, though it has been opened or printed.")
        found = [seen % {"title": each} for each in self.dropped if _was_seen(each)]
        if moment := _newly_past(self, "due_at"):
            past = gettext("The due date, %(moment)s, has already passed.")
            found.append(past % {"moment": moment})
        return found

    def applied_to(self, progress: Progress) -> Progress:
        arrangement = copy(progress.arrangement)
        arrangement.assignment = self.instance
        now = progress.under(arrangement).standings
        kept = [each for each in now if each.task.exercise not in self.dropped]
        dealt = [] if arrangement.member.left_at else self.added
        return Progress(arrangement, kept + [Standing(Task(), arrangement, []) for _offer in dealt])

    @transaction.atomic
    def save(self, commit: bool = True) -> Assignment:
        """Raises ValidationError if an exercise to be taken out was answered a moment ago."""
        is_new = self.instance._state.adding
        list(Assignment.objects.select_for_update().filter(pk=self.instance.pk))
        added, dropped = self._exercise_changes()
        assignment = super().save()
        last = assignment.exercises.last()
        assignment.exercises.filter(pk__in=[each.pk for each in dropped]).delete()
        for position, offer in enumerate(added, last.position + 1 if last else 0):
            assignment.exercises.create(position=position, name=offer.name, revision=offer.revision)
        is_current = is_new or not assignment.is_overdue
        deal(assignment, assignment.classroom.members.current() if is_current else [])
        return assignment


def _has_work(exercise: Exercise) -> bool:
    return exercise.tasks.filter(Q(override__isnull=False) | Q(attempts__isnull=False)).exists()


def _was_seen(exercise: Exercise) -> bool:
    return exercise.tasks.filter(Q(active_at__isnull=False) | Q(is_printed=True)).exists()


class ArrangementForm(EditForm[Arrangement]):
    own_level = forms.TypedChoiceField(
        label=_("Level"),
        choices=[("", _("As the class")), *Level.choices],
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta:
        model = Arrangement
        fields = ["own_level", "extended_to", "is_excused"]
        field_classes = {"extended_to": MomentField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.Meta.fields:
            field = self.fields[name]
            field.widget.attrs["aria-label"] = f"{self.instance.member}: {field.label}"

    def warnings(self) -> list[str]:
        past = gettext("%(pupil)s: the extension, %(moment)s, has already passed.")
        moment = _newly_past(self, "extended_to")
        return [past % {"pupil": self.instance.member, "moment": moment}] if moment else []

    def clean_extended_to(self) -> Any:
        extended, due = self.cleaned_data["extended_to"], self.instance.assignment.due_at
        if extended and "extended_to" in self.changed_data:
            if due is None:
                raise ValidationError(gettext("This assignment has no due date to extend."))
            if extended <= due:
                raise ValidationError(gettext("An extension must end after the due date."))
        return extended

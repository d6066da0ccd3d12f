from copy import copy
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.models import new_id
from recreations.accounts.models import User
from recreations.classroom.assignments.dealing import deal
from recreations.classroom.editing import EditForm
from recreations.classroom.models import Arrangement, Assignment, Classroom, Level
from recreations.classroom.work.standing import Progress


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
    moment = form.cleaned_data.get(name)
    if name in form.changed_data and moment and moment < timezone.now():
        return date_format(timezone.localtime(moment), "j E Y, H:i")
    return ""


class AssignmentForm(EditForm[Assignment]):
    class Meta:
        model = Assignment
        fields = ["title", "level", "due_at", "opens_at", "late", "attempts", "same_variant"]
        field_classes = {"opens_at": MomentField, "due_at": MomentField}
        help_texts = {
            "level": _("For the exercises that name none. A pupil can have their own."),
            "opens_at": _("Leave it empty to open it now."),
            "same_variant": _("Otherwise each pupil gets a puzzle of their own."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_contest:
            del self.fields["due_at"], self.fields["late"], self.fields["same_variant"]
            if self.instance.due_at:
                del self.fields["level"], self.fields["opens_at"]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("opens_at") and given.get("due_at") and given["due_at"] <= given["opens_at"]:
            self.add_error("due_at", gettext("It must open before it is due."))
        return given

    def warnings(self) -> list[str]:
        moment = _newly_past(self, "due_at")
        past = gettext("The due date, %(moment)s, has already passed.")
        return [past % {"moment": moment}] if moment else []

    def applied_to(self, progress: Progress) -> Progress:
        arrangement = copy(progress.arrangement)
        arrangement.assignment = self.instance
        return progress.under(arrangement)

    @transaction.atomic
    def save(self, commit: bool = True) -> Assignment:
        assignment = super().save()
        deal(assignment, [] if assignment.is_overdue else assignment.classroom.members.current())
        return assignment


class NewAssignmentForm(AssignmentForm):
    """One form for several classes. Its dates mean the same clock time in each one's zone."""

    press = forms.CharField(widget=forms.HiddenInput, initial=new_id, required=False)
    classes = forms.ModelMultipleChoiceField(
        Classroom.objects.none(),
        label=_("Classes"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one class.")},
    )

    class Meta(AssignmentForm.Meta):
        fields = ["mode", *AssignmentForm.Meta.fields]
        widgets = {"mode": forms.RadioSelect}

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["classes"].queryset = Classroom.objects.taught_by(teacher)  # type: ignore[attr-defined]

    def _stored(self) -> dict[str, Any]:
        """Nothing is stored yet, so every field counts as changed."""
        return {}

    def warnings(self) -> list[str]:
        self.changed_data = [] if self.instance.is_contest else ["due_at"]
        return super().warnings()

    def assignments(self) -> list[Assignment]:
        """Not saved yet."""
        made = []
        for classroom in self.cleaned_data["classes"]:
            assignment = copy(self.instance)
            assignment.classroom = classroom
            for name in ("opens_at", "due_at"):
                if moment := getattr(assignment, name):
                    setattr(assignment, name, moment.replace(tzinfo=classroom.zone))
            made.append(assignment)
        return made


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
        if self.instance.assignment.is_contest:
            del self.fields["own_level"], self.fields["extended_to"]
        for field in (each.field for each in self.visible_fields()):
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

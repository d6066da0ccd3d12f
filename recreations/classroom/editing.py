"""Forms for records that two people, or two tabs, may edit at once."""

from functools import cached_property
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.core.signing import BadSignature, Signer
from django.db.models import Model

M = TypeVar("M", bound=Model)
SALT = "classroom.editing"


class EditForm(forms.ModelForm[M]):
    """Writes only the fields that its user changed. The rest keep their present values.

    Its template must render `shown`, which holds the values that the page was opened with.
    Django's `show_hidden_initial` would double the fields of a form for 500 pupils.
    """

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Called later, when a subclass has added its fields.
        self.initial["shown"] = lambda: Signer(salt=SALT).sign_object(self._stored(), compress=True)

    @cached_property
    def changed_data(self) -> list[str]:
        stored = self._stored()
        try:
            shown = Signer(salt=SALT).unsign_object(self["shown"].data or "")
        except BadSignature:
            shown = stored
        return [
            name
            for name, value in stored.items()
            if _differs(self[name], value) and _differs(self[name], shown.get(name))
        ]

    def full_clean(self) -> None:
        """Django cleans a disabled field from its initial value, which is the present one."""
        if not self.is_bound:
            super().full_clean()
            return
        untouched = [self.fields[name] for name in self._stored() if name not in self.changed_data]
        for field in untouched:
            field.disabled = True
        super().full_clean()
        for field in untouched:
            field.disabled = False

    def save(self, commit: bool = True) -> M:
        if self.instance._state.adding or not commit:
            return super().save(commit)
        columns = {field.name for field in self.instance._meta.concrete_fields}
        self.instance.save(update_fields=columns.intersection(self.changed_data))
        return self.instance

    def _stored(self) -> dict[str, Any]:
        """The record's values, as a browser would send them back."""
        return {
            name: _plain(field.prepare_value(self.get_initial_for_field(field, name)))
            for name, field in self.fields.items()
            if not field.widget.is_hidden
        }


def _plain(value: object) -> object:
    return value if value is None or isinstance(value, bool | list) else str(value)


def _differs(sent: forms.BoundField, value: object) -> bool:
    if sent.data == value:
        return False
    try:
        return sent.field.has_changed(sent.field.to_python(value), sent.data)
    except ValidationError:
        return True

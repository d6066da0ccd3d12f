from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from recreations.classroom.editing import EditForm
from recreations.classroom.models import Contest, Mode


class ContestForm(EditForm[Contest]):
    class Meta:
        model = Contest
        fields = ["minutes", "frozen_minutes", "team_size", "row_bonus", "pupils_choose"]
        help_texts = {
            "frozen_minutes": _("0 leaves it live to the end."),
            "row_bonus": _("A full column earns its own value again."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.assignment.mode != Mode.ABACA:
            del self.fields["row_bonus"]
        if self.instance.started_at:
            del self.fields["minutes"], self.fields["frozen_minutes"]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("frozen_minutes", 0) >= given.get("minutes", float("inf")):
            self.add_error("frozen_minutes", gettext("The contest must last longer than this."))
        return given

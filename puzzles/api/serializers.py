"""The REST API's bodies. Programs rely on them: add fields, and never change or remove one."""

import json
from typing import Any, NoReturn

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext, gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from puzzles.analyses.registry import get_analysis
from puzzles.api.schema import params_schema
from puzzles.engines.files import as_text, parse_json
from puzzles.engines.messages import InputError, Json, Message
from puzzles.forms import MAX_DESCRIPTION_LENGTH, clean_tags, read_file, visibility_choices
from puzzles.jobs.models import Job, State
from puzzles.models import Visibility
from puzzles.subjects import KINDS
from puzzles.templatetags.formatting import render_message


class Serializer(serializers.Serializer[Any]):
    def link(self, path: str) -> str:
        return str(self.context["request"].build_absolute_uri(path))

    def get_url(self, thing: Any) -> str:
        return self.link(thing.get_absolute_url())


@extend_schema_field({"type": "object", "additionalProperties": {}})
class ObjectField(serializers.JSONField):
    """A JSON object; in a form, its text."""

    def get_value(self, dictionary: Any) -> Any:
        value = dictionary.get(self.field_name, serializers.empty)
        try:
            return parse_json(value) if isinstance(value, str) else value
        except InputError as error:
            raise serializers.ValidationError(
                {str(self.field_name): [render_message(error)]}
            ) from None

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise serializers.ValidationError(gettext("This must be a JSON object."))
        return data


class ChoiceField(serializers.ChoiceField):
    def fail(self, key: str, **kwargs: Any) -> NoReturn:
        if key != "invalid_choice":
            super().fail(key, **kwargs)
        one_of = gettext("This must be one of: %(choices)s.")
        raise serializers.ValidationError(one_of % {"choices": ", ".join(self.choices)}, key)


class SourceField(serializers.CharField):
    """Text; but a file sent under this name, or a puzzle's JSON left unquoted, is understood."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, UploadedFile):
            return read_file(data)
        return super().to_internal_value(json.dumps(data) if isinstance(data, dict) else data)

    def run_validators(self, value: Any) -> None:
        if isinstance(value, str):
            super().run_validators(value)


class WithSource(Serializer):
    source = SourceField(  # type: ignore[assignment]
        required=False, trim_whitespace=False, allow_blank=True, help_text="A file's text."
    )
    file = serializers.FileField(
        required=False, allow_empty_file=True, help_text="In place of `source`, in multipart."
    )
    visibility = ChoiceField(Visibility.values, required=False)

    def validate_visibility(self, visibility: str) -> str:
        if visibility not in dict(visibility_choices(self.context["request"].user)):
            raise serializers.ValidationError(gettext("This account cannot publish."))
        return visibility

    def validate(self, attrs: Json) -> Json:
        if "file" in attrs:
            if attrs.get("source"):
                raise serializers.ValidationError(gettext("Give `source` or `file`, not both."))
            attrs["source"] = read_file(attrs.pop("file"))
        return attrs


class PuzzleInput(WithSource):
    kind = ChoiceField(list(KINDS))
    title = serializers.CharField(max_length=200, required=False, allow_blank=True)
    description = serializers.CharField(
        max_length=MAX_DESCRIPTION_LENGTH, required=False, allow_blank=True
    )
    tags = serializers.ListField(child=serializers.CharField(), required=False)
    settings = ObjectField(
        required=False, help_text="Those that its kind takes, such as `goal` or `rule`."
    )

    def validate_tags(self, tags: list[str]) -> list[str]:
        return clean_tags(tags)

    def validate(self, attrs: Json) -> Json:
        attrs = super().validate(attrs)
        if not self.partial and "source" not in attrs:
            raise serializers.ValidationError(gettext("Give the puzzle in `source` or `file`."))
        return attrs


class PuzzleChange(PuzzleInput):
    version = serializers.IntegerField(
        required=False, help_text="The version that you read. If it is not the present one: 409."
    )


class PuzzleSummary(Serializer):
    """Given a revision."""

    id = serializers.CharField(source="puzzle_id")
    url = serializers.SerializerMethodField(help_text="The revision's permalink.")
    revision = serializers.IntegerField(source="number")
    version = serializers.IntegerField(source="puzzle.version", help_text="Rises at every change.")
    kind = serializers.ChoiceField(list(KINDS), source="puzzle.kind")
    title = serializers.CharField(source="puzzle.title")
    description = serializers.CharField(source="puzzle.description")
    tags = serializers.ListField(child=serializers.CharField(), source="puzzle.tags")
    visibility = serializers.ChoiceField(Visibility.values, source="puzzle.visibility")
    created_at = serializers.DateTimeField(source="puzzle.created_at")
    updated_at = serializers.DateTimeField(source="puzzle.updated_at")


class PuzzleOutput(PuzzleSummary):
    source = serializers.SerializerMethodField(  # type: ignore[assignment]
        help_text="The text that was sent; for a picture or other binary file, its canonical text."
    )
    settings = ObjectField()
    notices = serializers.ListField(child=ObjectField())

    def get_source(self, revision: Any) -> str:
        return as_text(revision.source.read()) or str(revision.canonical.read().decode())


class WhichRevision(Serializer):
    revision = serializers.IntegerField(
        required=False, min_value=1, max_value=10**9, help_text="By default the latest."
    )


class WhichExport(WhichRevision):
    to = serializers.CharField(
        default="svg", help_text="`svg`, `png` or another of the subject's exports."
    )


class JobInput(WithSource, WhichRevision):
    analysis = serializers.CharField(help_text="A name from `/api/v1/analyses/`.")
    params = ObjectField(required=False)
    puzzle = serializers.RegexField(
        r"^[\w-]+$",
        required=False,
        help_text="A puzzle's id.",
        error_messages={"invalid": gettext_lazy("Give the puzzle's `id`, which follows /p/.")},
    )

    def validate(self, attrs: Json) -> Json:
        attrs = super().validate(attrs)
        if ("puzzle" in attrs) == ("source" in attrs):
            raise serializers.ValidationError(gettext("Give one of `puzzle` and `source`."))
        if "puzzle" in attrs and "visibility" in attrs:
            same = gettext("A result is as visible as its puzzle. Give this only with `source`.")
            raise serializers.ValidationError({"visibility": [same]})
        # Ignored, a stray `rule` or `goal` would give the answer to another question.
        names = params_schema(get_analysis(attrs["analysis"]))["properties"].keys()
        if strays := (names & self.initial_data.keys()) - self.fields.keys():
            inside = gettext("This is a parameter: put it inside `params`.")
            raise serializers.ValidationError({name: [inside] for name in sorted(strays)})
        return attrs


class JobSummary(Serializer):
    id = serializers.CharField()
    url = serializers.SerializerMethodField(help_text="The result's page.")
    analysis = serializers.CharField(source="computation.task")
    params = ObjectField()
    puzzle = serializers.CharField(source="revision.puzzle_id")
    revision = serializers.IntegerField(source="revision.number")
    state = serializers.ChoiceField(State.values)
    progress = serializers.FloatField(source="computation.progress", help_text="From 0 to 1.")
    error = serializers.SerializerMethodField(help_text="Why it failed.")
    created_at = serializers.DateTimeField()

    def get_error(self, job: Job) -> str | None:
        return (
            Message.from_json(job.error).with_setting(render_message(job.error))
            if job.error
            else None
        )


class JobOutput(JobSummary):
    result = ObjectField(allow_null=True, help_text="Null until the state is `done`.")


class AnalysisOutput(Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    version = serializers.IntegerField()
    params = ObjectField(help_text="A JSON Schema.")


class Refusal(Serializer):
    detail = serializers.CharField()
    code = serializers.CharField()
    line = serializers.IntegerField(required=False, allow_null=True)
    fields = ObjectField(  # type: ignore[assignment]
        required=False, help_text="What is wrong with each faulty field of the request."
    )
    setting = serializers.CharField(
        required=False, help_text="The environment variable of the limit or rate that was passed."
    )

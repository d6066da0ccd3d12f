"""Sheets in the REST API. The shapes are a promise: add fields, and never change one."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.api.serializers import Refusal, Serializer, WithSource
from puzzles.api.views import BY_ID, REFUSALS, ViewSet
from puzzles.engines.messages import Json
from puzzles.models import Visibility
from recreations.sheets import files, saving
from recreations.sheets.blocks import QUESTIONS
from recreations.sheets.models import Asset, Sheet

EXAMPLE = OpenApiExample(
    "One step",
    {"source": "# Odd nodes\n\n## Say why\n```explain points=3\nWhy never three?\n```\n"},
    request_only=True,
)


class SheetInput(WithSource):
    def validate(self, attrs: Json) -> Json:
        attrs = super().validate(attrs)
        if not self.partial and "source" not in attrs:
            raise serializers.ValidationError(gettext("Give the sheet in `source` or `file`."))
        return attrs


class SheetChange(SheetInput):
    version = serializers.IntegerField(
        required=False, help_text="The version that you read. If it is not the present one: 409."
    )


class SheetQuestion(Serializer):
    kind = serializers.CharField(help_text=f"One of: {', '.join(QUESTIONS)}.")
    name = serializers.CharField(allow_blank=True, help_text="An exercise's type.")
    points = serializers.IntegerField()


class SheetStep(Serializer):
    number = serializers.IntegerField(help_text="Its page is `/s/{id}/{number}/`.")
    title = serializers.CharField(allow_blank=True)
    line = serializers.IntegerField()
    points = serializers.IntegerField()
    questions = SheetQuestion(many=True, help_text="Each is played on a page of its own.")


class SheetSummary(Serializer):
    id = serializers.CharField()
    url = serializers.SerializerMethodField()
    title = serializers.CharField(source="shown_title")
    visibility = serializers.CharField()
    revision = serializers.IntegerField(source="latest_number")
    version = serializers.IntegerField(help_text="Rises at every change.")
    updated_at = serializers.DateTimeField()


class SheetOutput(SheetSummary):
    steps = serializers.SerializerMethodField(help_text="One for each second-level heading.")
    source = serializers.CharField(  # type: ignore[assignment]
        source="latest.source", required=False, help_text="As it was typed. Only for its owner."
    )

    def to_representation(self, sheet: Sheet) -> Json:
        shown: Json = super().to_representation(sheet)
        if sheet.owner_id is None or sheet.owner_id != self.context["request"].user.pk:
            del shown["source"]
        return shown

    @extend_schema_field(SheetStep(many=True))
    def get_steps(self, sheet: Sheet) -> list[Json]:
        items: list[Json] = []
        for step in sheet.latest.document.steps:
            if not step.continues:
                place = {"number": step.number, "title": step.title, "line": step.line}
                items.append(place | {"points": 0, "questions": []})
            if block := step.question:
                name = block.name if block.kind == "exercise" else ""
                items[-1]["questions"].append(
                    {"kind": block.kind, "name": name, "points": block.points}
                )
                items[-1]["points"] += block.points
        return items


class Sheets(ViewSet):
    def own(self, id: str) -> Sheet:
        return get_object_or_404(Sheet.objects.owned_by(self.user), pk=id)

    def content(self, sent: Any) -> tuple[Any, Sequence[Asset]]:
        return files.read(self.user, sent) if isinstance(sent, bytes) else (sent, [])

    @extend_schema(summary="Your sheets", responses=SheetSummary(many=True))
    def list(self, request: Request) -> Response:
        return self.page(SheetSummary, self.paginate_queryset(Sheet.objects.owned_by(self.user)))

    @extend_schema(
        summary="Save a sheet",
        description="A fault in its Markdown is a 400 with the `line`.",
        request=SheetInput,
        responses={201: SheetOutput, **REFUSALS},
        examples=[EXAMPLE],
    )
    def create(self, request: Request) -> Response:
        given = self.checked(SheetInput)
        source, held = self.content(given["source"])
        visibility = given.get("visibility", Visibility.PRIVATE)
        sheet = saving.create(self.user, source, visibility, held=held)
        return self.reply(SheetOutput, sheet, status.HTTP_201_CREATED)

    @extend_schema(summary="A sheet", parameters=BY_ID, responses=SheetOutput)
    def retrieve(self, request: Request, id: str) -> Response:
        return self.reply(
            SheetOutput, get_object_or_404(Sheet.objects.visible_to(self.reader), pk=id)
        )

    @extend_schema(
        summary="Change a sheet",
        description="A new `source` makes a new revision. Assignments keep theirs.",
        parameters=BY_ID,
        request=SheetChange,
        responses={200: SheetOutput, 409: Refusal, **REFUSALS},
    )
    def partial_update(self, request: Request, id: str) -> Response:
        sheet, given = self.own(id), self.checked(SheetChange, partial=True)
        source, held = self.content(given.pop("source", None))
        saving.save(sheet, source, is_autosave=False, held=held, **given)
        return self.reply(SheetOutput, sheet)

    @extend_schema(summary="Delete a sheet", parameters=BY_ID, responses={204: None})
    def destroy(self, request: Request, id: str) -> Response:
        saving.delete(self.own(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

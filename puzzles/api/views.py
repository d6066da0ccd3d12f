from typing import TYPE_CHECKING, Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.analyses.params import Choice
from puzzles.analyses.registry import all_analyses, get_analysis
from puzzles.analyses.subject import PICTURES
from puzzles.api import serializers as shapes
from puzzles.api.examples import JOB_EXAMPLE, PUZZLE_EXAMPLE
from puzzles.api.parsers import PARSERS
from puzzles.api.schema import params_schema
from puzzles.engines.messages import Json
from puzzles.jobs import submission
from puzzles.jobs.models import Job
from puzzles.models import Puzzle, Revision, Visibility
from puzzles.services import downloads, quotas, reading, saving
from puzzles.services.reading import Upload

if TYPE_CHECKING:
    from puzzles.services.people import User

REFUSALS = dict.fromkeys([400, 413, 429], shapes.Refusal)
BY_ID = [OpenApiParameter("id", str, OpenApiParameter.PATH)]


class ViewSet(viewsets.GenericViewSet[Any]):
    parser_classes = PARSERS
    lookup_url_kwarg = "id"
    lookup_value_regex = r"[\w-]+"

    @property
    def reader(self) -> "User | None":
        return self.request.user if self.request.user.is_authenticated else None

    @property
    def user(self) -> "User":
        if self.reader is None:
            raise NotAuthenticated
        return self.reader

    def checked(self, shape: type[shapes.Serializer], *, partial: bool = False) -> Json:
        quotas.WRITES.take(self.user.pk)
        given = shape(data=self.request.data, partial=partial, context={"request": self.request})
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)

    def reply(self, shape: type[shapes.Serializer], thing: object, code: int = 200) -> Response:
        return Response(shape(thing, context={"request": self.request}).data, code)

    def page(self, shape: type[shapes.Serializer], things: Any) -> Response:
        shown = shape(things, many=True, context={"request": self.request})
        return self.get_paginated_response(shown.data)

    def revision(self, puzzle_id: str, number: int | None = None) -> Revision:
        seen = Revision.objects.visible_to(self.reader).filter(puzzle=puzzle_id)
        return get_object_or_404(seen.numbered(number))


class Puzzles(ViewSet):
    @extend_schema(summary="Your saved puzzles", responses=shapes.PuzzleSummary(many=True))
    def list(self, request: Request) -> Response:
        puzzles = self.paginate_queryset(Puzzle.objects.owned_by(self.user).saved()) or []
        return self.page(shapes.PuzzleSummary, Revision.objects.latest_of(puzzles))

    @extend_schema(
        summary="Save a puzzle",
        request=shapes.PuzzleInput,
        responses={201: shapes.PuzzleOutput, **REFUSALS},
        examples=[PUZZLE_EXAMPLE],
    )
    def create(self, request: Request) -> Response:
        given = self.checked(shapes.PuzzleInput)
        source, settings = given.pop("source"), given.pop("settings", {})
        upload = Upload.of(given.pop("kind"), source, settings, self.user)
        revision = saving.create(self.user, upload, **given)
        return self.reply(shapes.PuzzleOutput, revision, status.HTTP_201_CREATED)

    @extend_schema(
        summary="A puzzle", parameters=[*BY_ID, shapes.WhichRevision], responses=shapes.PuzzleOutput
    )
    def retrieve(self, request: Request, id: str) -> Response:
        which = shapes.WhichRevision(data=request.query_params)
        which.is_valid(raise_exception=True)
        number = which.validated_data.get("revision")
        return self.reply(shapes.PuzzleOutput, self.revision(id, number))

    @extend_schema(
        summary="A puzzle as a file",
        parameters=[*BY_ID, shapes.WhichExport],
        responses={(200, "*/*"): OpenApiTypes.BINARY, 429: shapes.Refusal},
    )
    @action(detail=True)
    def export(self, request: Request, id: str) -> HttpResponse:
        which = shapes.WhichExport(data=request.query_params)
        which.is_valid(raise_exception=True)
        revision = self.revision(id, which.validated_data.get("revision"))
        content = revision.content()
        names = dict.fromkeys([*content.subject.exports, *PICTURES], "")
        name = Choice("to", "", choices=names).convert(which.validated_data["to"])
        file_type = content.subject.file_type(name)
        assert file_type
        return downloads.download(reading.export(content, name), revision.shown_title, *file_type)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client that asks for a file may accept only that file's type."""
        return super().perform_content_negotiation(request, force or self.action == "export")

    @extend_schema(
        summary="Change a puzzle",
        description="A new `source` or new `settings` make a new revision.",
        parameters=BY_ID,
        request=shapes.PuzzleChange,
        responses={200: shapes.PuzzleOutput, 409: shapes.Refusal, **REFUSALS},
    )
    def partial_update(self, request: Request, id: str) -> Response:
        puzzle = get_object_or_404(Puzzle.objects.owned_by(self.user), pk=id)
        given = self.checked(shapes.PuzzleChange, partial=True)
        if given.pop("kind", puzzle.kind) != puzzle.kind:
            raise ValidationError({"kind": [gettext("A puzzle keeps its kind.")]})
        if given.keys() & {"source", "settings"}:
            source = given.pop("source") if "source" in given else puzzle.latest.source.read()
            settings = given.pop("settings", puzzle.latest.settings)
            saving.revise(puzzle, Upload.of(puzzle.kind, source, settings, self.user), **given)
        else:
            saving.update(puzzle, **given)
        return self.reply(shapes.PuzzleOutput, puzzle.latest)

    @extend_schema(summary="Delete a puzzle", parameters=BY_ID, responses={204: None})
    def destroy(self, request: Request, id: str) -> Response:
        saving.delete(get_object_or_404(Puzzle.objects.owned_by(self.user), pk=id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Jobs(ViewSet):
    @extend_schema(summary="Your jobs", responses=shapes.JobSummary(many=True))
    def list(self, request: Request) -> Response:
        return self.page(shapes.JobSummary, self.paginate_queryset(Job.objects.owned_by(self.user)))

    @extend_schema(
        summary="Ask a question",
        description="A cheap or known answer comes at once. Otherwise poll until the job ends.",
        request=shapes.JobInput,
        responses={201: shapes.JobOutput, **REFUSALS},
        examples=[JOB_EXAMPLE],
    )
    def create(self, request: Request) -> Response:
        given = self.checked(shapes.JobInput)
        analysis, params = get_analysis(given["analysis"]), given.get("params", {})
        about = (
            self.revision(given["puzzle"], given.get("revision"))
            if "puzzle" in given
            else submission.upload_for(analysis, given["source"], params, self.user)
        )
        question = submission.Question.check(analysis, about, params)
        job = question.submit(self.user, visibility=given.get("visibility", Visibility.PRIVATE))
        return self.reply(shapes.JobOutput, job, status.HTTP_201_CREATED)

    @extend_schema(summary="A job and its result", parameters=BY_ID, responses=shapes.JobOutput)
    def retrieve(self, request: Request, id: str) -> Response:
        job = get_object_or_404(Job.objects.visible_to(self.reader), pk=id)
        return self.reply(shapes.JobOutput, job)

    @extend_schema(
        summary="Cancel a job", parameters=BY_ID, request=None, responses=shapes.JobOutput
    )
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, id: str) -> Response:
        job = get_object_or_404(Job.objects.owned_by(self.user), pk=id)
        submission.cancel(job)
        return self.reply(shapes.JobOutput, job)


class Analyses(ViewSet):
    pagination_class = None

    @extend_schema(summary="What can be asked", responses=shapes.AnalysisOutput(many=True))
    def list(self, request: Request) -> Response:
        entries = [vars(entry) | {"params": params_schema(entry)} for entry in all_analyses()]
        return Response(shapes.AnalysisOutput(entries, many=True).data)

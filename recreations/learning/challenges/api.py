"""Challenges in the REST API. The shapes are a promise: add fields, and never change one."""

from functools import cached_property
from typing import Any, cast

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.api.serializers import ObjectField, Refusal, Serializer
from puzzles.api.views import BY_ID, REFUSALS, ViewSet
from puzzles.engines.messages import Json
from puzzles.exercises import Verdict
from puzzles.services import quotas
from recreations.learning.challenges import posing
from recreations.learning.challenges.results import Results
from recreations.learning.models import Challenge
from recreations.learning.models.challenges import MAX_TASK_LETTERS, State
from recreations.learning.player.checking import BEING_CHECKED
from recreations.learning.player.plays import Solver
from recreations.learning.variants import showing


class ChallengeInput(Serializer):
    puzzle = serializers.CharField(help_text="Another's puzzle is first forked, as unlisted.")
    revision = serializers.IntegerField(required=False, min_value=1, max_value=10**9)
    exercise = serializers.CharField(help_text="The name of an exercise type, `KIND.SLUG`.")
    params = ObjectField(required=False)
    title = serializers.CharField(max_length=200, required=False, allow_blank=True)
    task = serializers.CharField(
        max_length=MAX_TASK_LETTERS, required=False, allow_blank=True, help_text="Your own words."
    )


class ChallengeSummary(Serializer):
    id = serializers.CharField()
    url = serializers.SerializerMethodField()
    state = serializers.ChoiceField(State.values)
    reason = serializers.SerializerMethodField(help_text="Why it was refused.")
    puzzle = serializers.CharField(source="revision.puzzle_id")
    revision = serializers.IntegerField(source="revision.number")
    exercise = serializers.CharField()
    params = ObjectField()
    title = serializers.CharField(source="shown_title")
    headline = serializers.CharField(source="shown_headline")
    task = serializers.CharField(source="shown_task")
    difficulty = serializers.IntegerField(allow_null=True)

    def get_reason(self, challenge: Challenge) -> str | None:
        reason: str | None = showing.translated(challenge.refusal)
        return reason


class ChallengeOutput(ChallengeSummary):
    embed_url = serializers.SerializerMethodField()
    prompt = serializers.SerializerMethodField()
    tried = serializers.SerializerMethodField(help_text="By how many people.")
    solved = serializers.SerializerMethodField()

    def get_embed_url(self, challenge: Challenge) -> str:
        return self.link(reverse("challenges:embed", args=[challenge.pk]))

    def get_prompt(self, challenge: Challenge) -> str | None:
        if not challenge.is_ready:
            return None
        return challenge.type.prompt(challenge.variant.instance).render(gettext)

    @cached_property
    def counts(self) -> dict[str, int]:
        return Results(cast(Challenge, self.instance), None).counts

    def get_tried(self, challenge: Challenge) -> int:
        return self.counts["tried"]

    def get_solved(self, challenge: Challenge) -> int:
        return self.counts["solved"]


class AttemptInput(Serializer):
    answer = serializers.JSONField(allow_null=True)


class AttemptOutput(Serializer):
    verdict = serializers.ChoiceField(
        [*(each.value for each in Verdict if each != Verdict.RECEIVED), "checking"]
    )
    message = serializers.CharField()
    mistake = serializers.CharField(allow_blank=True, required=False)
    score = serializers.IntegerField(allow_null=True, required=False)
    witness = ObjectField(allow_null=True, required=False)


class Challenges(ViewSet):
    def challenge(self, id: str) -> Challenge:
        return posing.collect(get_object_or_404(Challenge.objects.visible_to(self.reader), pk=id))

    @extend_schema(summary="Your challenges", responses=ChallengeSummary(many=True))
    def list(self, request: Request) -> Response:
        own = Challenge.objects.visible_to(self.user).filter(author=self.user)
        return self.page(ChallengeSummary, self.paginate_queryset(own))

    @extend_schema(
        summary="Pose a challenge",
        description="A job certifies it. Poll until its `state` is no longer `checking`.",
        request=ChallengeInput,
        responses={201: ChallengeOutput, **REFUSALS},
    )
    def create(self, request: Request) -> Response:
        given = self.checked(ChallengeInput)
        revision, name = self.revision(given["puzzle"], given.get("revision")), given["exercise"]
        params = posing.checked_params(revision, name, given.get("params", {}))
        words = {field: given.get(field, "") for field in ("title", "task")}
        challenge = posing.pose(self.user, revision, name, params, **words)
        return self.reply(ChallengeOutput, challenge, status.HTTP_201_CREATED)

    @extend_schema(summary="A challenge", parameters=BY_ID, responses=ChallengeOutput)
    def retrieve(self, request: Request, id: str) -> Response:
        return self.reply(ChallengeOutput, self.challenge(id))

    @extend_schema(summary="Delete a challenge", parameters=BY_ID, responses={204: None})
    def destroy(self, request: Request, id: str) -> Response:
        own = Challenge.objects.visible_to(self.user).filter(author=self.user)
        posing.delete(get_object_or_404(own, pk=id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        summary="Answer a challenge",
        description="It needs no token. After a 202, send the same again: it counts once.",
        parameters=BY_ID,
        request=AttemptInput,
        responses={200: AttemptOutput, 202: AttemptOutput, 409: Refusal, **REFUSALS},
        examples=[OpenApiExample("Moves", {"answer": ["a1a6", "b6b7"]}, request_only=True)],
    )
    @action(detail=True, methods=["post"], permission_classes=[AllowAny])
    def attempts(self, request: Request, id: str) -> Response:
        quotas.throttle(request, self.reader)
        challenge = self.challenge(id)
        if not challenge.is_ready:
            detail = showing.translated(challenge.refusal) or gettext("It is still being checked.")
            return Response({"detail": detail, "code": challenge.state}, status.HTTP_409_CONFLICT)
        sent: Any = request.data
        answer = sent.get("answer") if isinstance(sent, dict) else None
        address = salted_hmac(id, quotas.address_of(request), algorithm="sha256").hexdigest()
        try:
            attempt = Solver.without_cookies(request, address, self.reader).check(
                challenge.variant, answer
            )
        except showing.Pending:
            waiting: Json = {"verdict": "checking", "message": BEING_CHECKED.render(gettext)}
            return Response(waiting, status.HTTP_202_ACCEPTED)
        return self.reply(AttemptOutput, showing.translated(attempt.mark))

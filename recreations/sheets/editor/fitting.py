"""Which exercises can be set on a saved puzzle: a worker tries each."""

import base64

from django.utils.translation import gettext

from puzzles.engines.messages import Json
from puzzles.exercises.batches import try_types
from puzzles.jobs.submission import in_background
from puzzles.models import Revision
from puzzles.templatetags.formatting import render_message
from recreations.accounts.models import User
from recreations.learning.challenges import posing
from recreations.learning.variants.making import outcome_of
from recreations.sheets.editor import catalogue


def fits(user: User, revision: Revision) -> Json:
    """The page asks again while any are `waiting`. A job each, so that none holds up the rest."""
    posing.check_waiting(user, try_types)
    offers, unfit, waiting = [], [], 0
    options = {"puzzle": revision.puzzle_id, "revision": str(revision.number)}
    for name, exercise in posing.types_for(revision).items():
        arguments = {"versions": {name: exercise.version}}
        job = in_background(
            user, try_types, arguments, about=revision, is_short=False, is_polled=True
        )
        if job.is_unfinished:
            waiting += 1
            continue
        made = job.result[name] if job.result else outcome_of(job)
        if "refusal" in made:
            reason = render_message(made["refusal"])
            unfit.append({"title": gettext(exercise.title), "reason": reason})
            continue
        picture = base64.b64encode(exercise.picture(made["instance"]).encode()).decode()
        offer: Json = catalogue.exercise(exercise) | {
            "group": gettext("Questions that fit it"),
            "detail": render_message(exercise.prompt(made["instance"])),
            "picture": f"data:image/svg+xml;base64,{picture}",
        }
        offer["block"]["options"] = options
        offers.append(offer)
    return {"offers": offers, "unfit": unfit, "waiting": waiting}

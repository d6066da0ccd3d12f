"""The page on which a teacher marks one question for the whole class."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string

from puzzles.engines.messages import Json
from puzzles.exercises.answers import UNSTORABLE, as_index, unreadable
from recreations.classroom.access import Request, may_teach, taught_assignment, taught_task
from recreations.classroom.models import Assignment, Exercise
from recreations.classroom.models.written import MAX_COMMENT_LENGTH
from recreations.classroom.written import comments, reviews
from recreations.classroom.written.answers import answer_to, answers_to, one_for_each_team
from recreations.learning.models import Task
from recreations.learning.player.requests import Conflict, exchange
from recreations.learning.questions.explain import Explain

NUMBERS = range(2**53)


@taught_assignment
def first(request: Request, assignment: Assignment) -> HttpResponse:
    """The first question that has answers to mark."""
    questions = assignment.exercises.filter(name=Explain.name)
    counts = reviews.count_unmarked(questions)
    found = max(questions, key=lambda each: counts[each.pk] > 0, default=None)
    return (
        redirect("classroom:mark", assignment.pk, found.position) if found else redirect(assignment)
    )


@taught_assignment
def page(request: Request, assignment: Assignment, number: int) -> HttpResponse:
    questions = assignment.exercises.filter(name=Explain.name)
    exercise = get_object_or_404(questions, position=number)
    if "news" in request.GET:
        waiting = reviews.unmarked(questions.filter(pk=exercise.pk))
        return JsonResponse({"unmarked": list(waiting.values_list("pk", flat=True))})
    answers = answers_to(exercise.tasks.filter(arrangement__member__left_at=None))
    counts = reviews.count_unmarked(questions)
    context = {
        **about_question(assignment, exercise),
        "classroom": assignment.classroom,
        "assignment": assignment,
        "questions": [(each, counts[each.pk]) for each in questions],
        "answers": sorted(one_for_each_team(answers), key=lambda a: not a.is_unmarked),
        "missing": [a.task for a in answers if not (a.current or a.task.arrangement.is_excused)],
        "bank": comments.offered_to(request.user),
    }
    return render(request, "classroom/written/marking.html", context)


def about_question(assignment: Assignment, exercise: Exercise) -> Json:
    revision = assignment.revision
    return {
        "exercise": exercise,
        "revision": revision,
        "step": revision.document.steps[(exercise.position or 0) - 1],
        "buttons": reviews.point_buttons(exercise),
        "max_comment_length": MAX_COMMENT_LENGTH,
    }


@taught_task
@exchange
def review(request: Request, task: Task, sent: Json) -> Json:
    """A conflict comes with the answer as it now stands."""
    if task.exercise.name != Explain.name:
        raise Http404
    seen = reviews.Seen(*(as_index(sent.get(name), NUMBERS) for name in reviews.Seen._fields))
    points, comment, is_returned = sent.get("points"), sent.get("comment"), sent.get("returned")
    if not (isinstance(points, str) and isinstance(comment, str) and isinstance(is_returned, bool)):
        raise unreadable()
    given = reviews.Review.read(task.exercise, points.strip(), comment, is_returned=is_returned)
    try:
        attempt = reviews.save(task, seen, given, request.user)
    except Conflict as conflict:
        context = about_question(task.arrangement.assignment, task.exercise)
        context |= {"answer": answer_to(task)}
        conflict.details = {
            "card": render_to_string("classroom/written/card.html", context, request)
        }
        raise
    answer = answer_to(task)
    [version] = [each for each in answer.versions if each.attempt == attempt]
    return {
        "version": attempt.review_version,
        "outcome": render_to_string("classroom/written/outcome.html", {"version": version}),
        "bank": comments.offered_to(request.user),
    }


@may_teach
@exchange
def forget_comment(request: Request, sent: Json) -> Json:
    text = sent.get("text")
    if not isinstance(text, str) or UNSTORABLE.search(text):
        raise unreadable()
    request.user.saved_comments.filter(text=text).delete()
    return {"bank": comments.offered_to(request.user)}

"""`seen_by` is the only rule for who may open a puzzle, a revision or a result."""

import ast
import re

from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from puzzles.analyses.registry import get_analysis
from puzzles.jobs.submission import Question
from puzzles.models import Puzzle, Revision
from tests.recreations.classroom.factories import browser_of
from tests.site import ROOT

NOW = timezone.now()
EVERYONE = "owner classmate member staff stranger"
# A puzzle's fields, and who may then open its first revision.
CASES = {
    "private": ({"visibility": "private"}, "owner"),
    "unlisted": ({"visibility": "unlisted"}, EVERYONE),
    "public": ({"visibility": "public"}, EVERYONE),
    "for the class": ({"visibility": "public", "audience": 1}, "owner classmate"),
    "hidden": ({"visibility": "public", "hidden_at": NOW}, "owner staff"),
    "hidden and private": ({"visibility": "private", "hidden_at": NOW}, "owner"),
    "shared later": ({"visibility": "public", "shared_from": 2}, "owner"),
    "deleted": ({"visibility": "public", "deleted_at": NOW}, ""),
}


def test_every_way_in_follows_it(make_user, make_puzzle, api_of):
    users = {name: make_user(name, is_staff=name == "staff") for name in EVERYONE.split()[:-1]}
    users["classmate"].groups.add(Group.objects.create(pk=1))
    revision = make_puzzle(users["owner"])
    question = Question.check(get_analysis("life.evolve"), revision, {"generations": 1})
    job, link = question.submit(users["owner"]), revision.get_absolute_url()
    pages = [link, f"{link}picture.svg", f"{link}original/", f"/r/{job.pk}/status/"]
    pages.append(f"/lab/life/export/?format=rle&puzzle={revision.puzzle_id}&revision=1")
    routes = [f"/api/v1/puzzles/{revision.puzzle_id}/?revision=1", f"/api/v1/jobs/{job.pk}/"]
    clients = {name: (browser_of(user), api_of(user)) for name, user in users.items()}
    clients["stranger"] = Client(), APIClient()
    usual = {"audience": None, "hidden_at": None, "shared_from": 1, "deleted_at": None}
    for case, (fields, allowed) in CASES.items():
        Puzzle.objects.update(**usual | fields)
        for name, (browser, api) in clients.items():
            may = name in allowed.split()
            assert Revision.objects.visible_to(users.get(name)).exists() == may, (case, name)
            statuses = {browser.get(page).status_code for page in pages}
            statuses |= {api.get(route).status_code for route in routes}
            assert statuses == {200 if may else 404}, (case, name)
        embed = clients["owner"][0].get(f"{link}embed/")
        assert embed.status_code == (200 if "stranger" in allowed else 404), case


def test_no_other_query_reads_its_fields():
    """Raw SQL on the puzzles' table would escape the rule too."""
    fields = re.compile(r"(^|__)(visibility|shared_from)|puzzle__hidden_at")
    found = set()
    for path in [*ROOT.glob("puzzles/**/*.py"), *ROOT.glob("recreations/**/*.py")]:
        if "migrations" in path.parts:
            continue
        source = path.read_text()
        lookups = [
            keyword.arg or ""
            for call in ast.walk(ast.parse(source))
            if isinstance(call, ast.Call)
            and ast.unparse(call.func).endswith(("Q", "filter", "exclude", "get", "_or_404"))
            for keyword in call.keywords
        ]
        if any(map(fields.search, lookups)) or "puzzles_puzzle" in source:
            found.add(path.relative_to(ROOT).as_posix())
    assert found == {
        "puzzles/models/puzzle.py",
        "puzzles/services/saving.py",  # which writes them
        "recreations/learning/models/challenges.py",  # which narrows `seen_by` to the gallery
    }

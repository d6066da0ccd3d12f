"""Every route of the site, opened by five people. A new route must be added to WHO_MAY.

The things in the addresses belong to the pupil, or else to their class.
"""

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from puzzles.analyses.registry import get_analysis
from puzzles.jobs.submission import Question
from recreations.articles.library import chapters_of
from recreations.learning.daily import schedule
from recreations.learning.models import Variant
from recreations.learning.player.checking import marked
from recreations.learning.practice import stock
from recreations.learning.solo.steps import steps_of, variants_of
from recreations.schools.models import Platform
from recreations.sheets import saving as sheets
from recreations.sheets import stock as units
from tests.recreations.classroom.factories import (
    TYPE,
    assign,
    browser_of,
    make_class,
    make_pending_variants,
    task_of,
)
from tests.recreations.learning.factories import make_challenge, right_answer, send

ROLES = ("stranger", "pupil", "classmate", "teacher", "other teacher")
ANYONE = frozenset(ROLES)
SIGNED_IN = ANYONE - {"stranger"}
NOT_PUPILS = ANYONE - {"pupil", "classmate"}
OWN_ACCOUNTS = SIGNED_IN & NOT_PUPILS
THE_CLASS = SIGNED_IN - {"other teacher"}
ITS_PUPILS = THE_CLASS - {"teacher"}
THE_PUPIL = frozenset({"pupil"})
THE_TEACHER = frozenset({"teacher"})
NOBODY = frozenset()

# Who may; what `pk` stands for, where the address has one; the routes' names.
WHO_MAY = [
    (ANYONE, None, "home qr_code robots sitemap sitemap_part words set_language gallery author"),
    (ANYONE, None, "articles:article articles:whole articles:chapter"),
    (NOBODY, None, "staff moderate"),
    # Accounts
    (ANYONE, None, "account_login account_logout api_token"),
    (SIGNED_IN, None, "accounts:export"),
    (NOT_PUPILS, None, "account_signup account_inactive account_email_verification_sent"),
    (NOT_PUPILS, None, "account_reset_password account_reset_password_done"),
    (NOT_PUPILS, None, "account_reset_password_from_key account_reset_password_from_key_done"),
    (OWN_ACCOUNTS, None, "accounts:home accounts:token accounts:delete account_email"),
    (OWN_ACCOUNTS, None, "account_change_password account_set_password account_reauthenticate"),
    (OWN_ACCOUNTS, None, "account_request_reauthentication_code"),
    (OWN_ACCOUNTS, None, "account_confirm_reauthentication_code account_confirm_login_code"),
    (NOT_PUPILS, None, "account_confirm_email"),
    # Schools. With no launch and no provider, most refuse everybody.
    (ANYONE, None, "schools:jwks"),
    (NOBODY, None, "schools:login schools:launch schools:enter schools:choose schools:register"),
    (NOBODY, None, "schools:link schools:link-from-frame schools:link-begin schools:unlink"),
    (NOBODY, None, "schools:platforms schools:platform schools:delete-platform"),
    (NOBODY, None, "schools:disconnect openid_connect_login openid_connect_callback"),
    (THE_TEACHER, "class", "schools:course"),
    # Labs, puzzles and results
    (ANYONE, None, "labs:lab labs:question labs:ask labs:answer labs:open labs:save labs:export"),
    (ANYONE, None, "labs:tool labs:maze:print"),
    (ANYONE, None, "labs:life:window labs:life:nearest labs:life:read"),
    (ANYONE, None, "labs:life:stamps labs:life:animation labs:life:objects"),
    (ANYONE, None, "puzzles:mine puzzles:storage puzzles:new puzzles:example_picture jobs:mine"),
    (THE_CLASS, None, "labs:puzzle labs:revision puzzles:history labs:fork report"),
    (THE_CLASS, None, "puzzles:picture labs:card puzzles:original"),
    (NOBODY, None, "labs:embed"),
    (ANYONE, None, "labs:facts puzzles:links"),
    (SIGNED_IN, None, "puzzles:resume"),
    (THE_PUPIL, None, "jobs:share"),
    (THE_PUPIL, None, "puzzles:edit puzzles:delete jobs:cancel jobs:delete"),
    (THE_CLASS, None, "jobs:result jobs:answer jobs:status jobs:again jobs:open jobs:card"),
    (THE_CLASS, None, "jobs:json jobs:number jobs:attachment"),
    (ANYONE, None, "api:schema api:docs api:root api:slash api:analysis-list"),
    (SIGNED_IN, None, "api:puzzle-list api:job-list"),
    (THE_CLASS, "puzzle", "api:puzzle-detail api:puzzle-export"),
    (THE_CLASS, "job", "api:job-detail"),
    (THE_PUPIL, "job", "api:job-cancel"),
    # Practice and lessons
    (ANYONE, None, "practice:index practice:next practice:type preview-writing"),
    (ANYONE, "practice", "practice:answer practice:hint practice:view practice:solution"),
    (ANYONE, None, "daily:today daily:archive daily:day daily:card"),
    (ANYONE, "daily", "daily:answer daily:hint daily:view"),
    (ANYONE, None, "sheets:lessons sheets:lesson"),
    (ANYONE, None, "path:index path:unit"),
    (NOBODY, None, "solo:solution"),
    # Sheets
    (THE_CLASS, "sheet", "sheets:page sheets:puzzle"),
    (THE_CLASS, "sheet", "classroom:present-sheet"),
    # The sheet editor
    (THE_PUPIL, "sheet", "sheets:edit sheets:editor-save sheets:editor-convert"),
    (THE_PUPIL, "sheet", "sheets:editor-apart sheets:editor-pictures sheets:editor-preview"),
    (THE_PUPIL, "sheet", "sheets:editor-offers sheets:editor-fits sheets:editor-asset"),
    (ANYONE, None, "sheets:add-to sheets:editor-cover sheets:editor-figure labs:maze:booklet"),
    (NOBODY, None, "labs:chess:booklet"),  # without a puzzle in the form
    (THE_CLASS, "sheet", "sheets:copy sheets:download sheets:cover report_sheet"),
    (THE_CLASS, "sheet", "solo:step solo:end"),
    (THE_PUPIL, "sheet", "sheets:share sheets:delete"),
    (NOBODY, "sheet", "sheets:picture moderate_sheet"),
    (THE_CLASS, "sheet", "api-sheet-detail"),
    (SIGNED_IN, None, "api-sheet-list"),
    (THE_CLASS, "solo", "solo:answer solo:hint solo:view"),
    (ANYONE, None, "sheets:library sheets:new sheets:upload"),
    # Challenges
    (ANYONE, None, "challenges challenges:mine challenges:from-lab"),
    (THE_PUPIL, None, "challenges:choose challenges:pose"),
    (THE_CLASS, "challenge", "challenges:page challenges:paper challenges:picture challenges:card"),
    (THE_CLASS, "challenge", "challenges:give-up challenges:show-name challenges:next"),
    (THE_CLASS, "challenge", "challenges:answer challenges:hint challenges:view"),
    (THE_CLASS, "challenge", "api-challenge-detail api-challenge-attempts"),
    (NOBODY, "challenge", "challenges:embed challenges:embedded:answer"),
    (NOBODY, "challenge", "challenges:embedded:hint challenges:embedded:view"),
    (THE_PUPIL | THE_TEACHER, "challenge", "challenges:results"),
    (THE_PUPIL, "challenge", "challenges:share challenges:delete"),
    (SIGNED_IN, None, "api-challenge-list"),
    # Classes
    (ANYONE, None, "classroom:home classroom:card classroom:scan"),
    (SIGNED_IN, None, "classroom:my-work classroom:code classroom:join classroom:own-tasks"),
    (OWN_ACCOUNTS, None, "classroom:new classroom:sample"),
    (THE_TEACHER, "class", "classroom:class classroom:settings classroom:remove-teacher"),
    (THE_TEACHER, "class", "classroom:change-code classroom:export classroom:delete"),
    (THE_TEACHER, "class", "classroom:pupils classroom:roster classroom:roster-confirm"),
    (THE_TEACHER, "class", "classroom:move classroom:cards classroom:puzzles classroom:publish"),
    (THE_TEACHER, "class", "classroom:assign classroom:gradebook classroom:gradebook-file"),
    (THE_TEACHER, "class", "classroom:skills classroom:set-practice"),
    (THE_TEACHER, "member", "classroom:pupil classroom:reissue"),
    (THE_TEACHER, "member", "classroom:export-pupil classroom:delete-pupil"),
    (THE_TEACHER, "assignment", "classroom:grid classroom:edit-assignment classroom:arrange"),
    (THE_TEACHER, "assignment", "classroom:sheets classroom:key classroom:regrade"),
    (THE_TEACHER, "assignment", "classroom:make-again classroom:delete-assignment"),
    (THE_TEACHER, "assignment", "classroom:replace-printed classroom:edit-sheet classroom:update"),
    (THE_TEACHER, "contest", "classroom:contest classroom:contest-command classroom:scoreboard"),
    (THE_TEACHER, "contest", "classroom:contest-clock"),
    (ITS_PUPILS, "contest", "classroom:choose-team"),
    (THE_TEACHER, "sheet", "classroom:assign-sheet"),
    (THE_TEACHER, "task", "classroom:board classroom:new-variant classroom:decide"),
    (THE_TEACHER, "class", "classroom:wall classroom:take-down"),
    (ITS_PUPILS, "class", "classroom:class-puzzles classroom:class-wall"),
    (ITS_PUPILS, "assignment", "classroom:pace"),
    (SIGNED_IN, None, "classroom:live-lessons"),
    (THE_TEACHER, "assignment", "classroom:lead classroom:command classroom:projector"),
    (THE_TEACHER, "variant", "classroom:trial:answer classroom:trial:hint classroom:trial:view"),
    (NOBODY, "class", "classroom:leave"),  # a class that issues the card cannot be left
    (ITS_PUPILS, "assignment", "classroom:work classroom:step"),
    (THE_PUPIL, "task", "classroom:task classroom:task-answer"),
    (THE_PUPIL, "written", "classroom:task-attach classroom:task-feedback classroom:task-queue"),
    (THE_PUPIL | THE_TEACHER, "attachment", "classroom:attachment"),
    (THE_TEACHER, "written", "classroom:review classroom:heard"),
    (THE_TEACHER, "assignment", "classroom:mark-first classroom:mark classroom:queue"),
    (OWN_ACCOUNTS, None, "classroom:forget-comment"),
    (THE_PUPIL, "task", "classroom:task-hint classroom:task-view"),
]
RULES = {name: (who, pk) for who, pk, names in WHO_MAY for name in names.split()}
QUERIES = {"qr_code": {"path": "/"}, "labs:export": {"format": "rle", "source": "3o!"}}
QUERIES["sheets:add-to"] = {"link": "/p/life-glider/"}
SIGN_IN_PAGES = ("/accounts/login/", "/admin/login/", "/card/?")


def routes(patterns, namespace="", outer=()):
    """Each route's name, and the names of its arguments."""
    for pattern in patterns:
        arguments = (*outer, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, inner, arguments)
        elif pattern.name or namespace != "admin:":
            yield f"{namespace}{pattern.name}", arguments


ROUTES = list(routes(get_resolver().url_patterns))


def rule_for(name):
    """Django's admin is for staff, whatever is registered in it."""
    if name == "admin:logout":  # it only sends the others to the admin's own sign-in
        return ANYONE, None
    return (NOBODY, None) if name.startswith("admin:") else RULES[name]


def test_every_route_is_known():
    assert {name for name, _arguments in ROUTES if not name.startswith("admin:")} == set(RULES)


class World:
    def __init__(self, make_user, make_puzzle):
        teacher, other = make_user("ada"), make_user("grace")
        classroom = make_class(teacher, "Annabelle Quill", "Bo")
        make_class(other, "Cy")
        Platform.objects.create(name="Moodle").courses.create(classroom=classroom)
        member, classmate = classroom.members.all()
        assignment = assign(classroom, TYPE, "```explain\nWhy?\n```")
        written = task_of(assignment, member.name, 1)
        contest = assign(classroom, "Only words.", mode="race")
        task = task_of(assignment, member.name)
        revision = make_puzzle(member.user, visibility="public", title="Quillfish")
        question = Question.check(get_analysis("life.evolve"), revision, {"generations": 4})
        self.job = question.submit(member.user)
        challenge = make_challenge(revision, task="Quillfish")
        send(browser_of(member.user), challenge, right_answer(challenge))
        stock.variant_of(TYPE, 1, 1)
        make_pending_variants()
        people = (None, member.user, classmate.user, teacher, other)
        self.sessions = {
            role: browser_of(user).session.session_key if user else ""
            for role, user in zip(ROLES, people, strict=True)
        }
        source = f"# Quillfish\n## Look\n```puzzle {revision.puzzle_id}\n```\n"
        source += "```answer\nHow many?\n---\nZebrafish\n```\n"
        sheet = sheets.create(member.user, source, "unlisted")
        [solo] = variants_of(sheet.latest, steps_of(sheet.latest)).values()
        daily = schedule.variant_of(schedule.today())
        make_pending_variants()
        self.things = {
            "sheet": sheet,
            "solo": solo,
            "class": classroom,
            "member": member,
            "assignment": assignment,
            "contest": contest,
            "task": task,
            "written": written,
            "attachment": written.attachments.create(picture=revision.picture, subject="life"),
            "variant": task.variant,
            "puzzle": revision.puzzle,
            "job": self.job,
            "challenge": challenge,
            "practice": Variant.objects.for_practice().first(),
            "daily": daily,
        }
        attempt = marked(task.variant, None, task=task)
        attempt.save()
        self.forms = {reverse("classroom:decide", args=[task.pk]): {"accept": attempt.pk}}
        self.forms[reverse("classroom:contest-command", args=[contest.pk])] = {"do": "stop"}
        self.arguments = {
            "section": "puzzles",
            "asset_id": sheet.assets.get().pk,
            "puzzle_id": revision.puzzle_id,
            "puzzle": revision.puzzle_id,
            "job_id": self.job.pk,
            "challenge": challenge.pk,
            "teacher": teacher.pk,
            "token": classmate.card.token,
            "code": classroom.code,
            "kind": "life",
            "day": daily.day,
            "number": 1,
            "field": "population",
            "target": "xlsx",
            "username": "ada",
            "name": TYPE,
            "block": "puzzle",
            "app_label": "auth",
        }
        self.exceptions = {
            "classroom:mark": {"number": 2},
            "jobs:attachment": {"name": "picture.svg"},
            "classroom:update": {"sheet": assignment.revision.sheet_id},
            "path:unit": {"slug": next(iter(units.path()))},
            "articles:chapter": {"slug": chapters_of("life")[1].slug},
            "puzzles:example_picture": {"slug": "glider"},
            "sheets:lesson": {"slug": "three-laws"},
        }
        make_puzzle(teacher, visibility="public")
        self.secrets = {
            task.variant.seed: NOBODY,
            member.card.words: THE_TEACHER,
            member.card.token: THE_TEACHER,
            member.name: THE_CLASS,
            "Quillfish": THE_CLASS,
            "Zebrafish": THE_PUPIL,
        }

    def address(self, name, arguments):
        thing = self.things.get(rule_for(name)[1])
        known = self.arguments | self.exceptions.get(name, {})
        values = {key: known.get(key, thing.pk if thing else "1") for key in arguments}
        return reverse(name, kwargs=values, query=QUERIES.get(name))

    def request(self, client, role, method, address):
        """Whatever it changes is undone, so that each request meets the same world."""
        client.cookies.clear()
        client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[role]
        with transaction.atomic():
            if method == "POST" and address in self.forms:
                response = client.post(address, self.forms[address])
            else:
                response = client.generic(method, address, "{}", "application/json")
            transaction.set_rollback(True)
        return response


def is_refusal(response):
    is_sent_to_sign_in = response.get("Location", "").startswith(SIGN_IN_PAGES)
    return response.status_code in (401, 403, 404, 405) or is_sent_to_sign_in


@pytest.mark.slow
def test_each_route_lets_in_only_those_who_may(make_user, make_puzzle, run_jobs):
    world, client, faults = World(make_user, make_puzzle), Client(), []
    run_jobs()
    for name, arguments in ROUTES:
        address = world.address(name, arguments)
        for role in ROLES:
            responses = [world.request(client, role, "GET", address)]
            if is_refusal(responses[0]):
                responses.append(world.request(client, role, "POST", address))
            is_let_in = not all(map(is_refusal, responses))
            if is_let_in != (role in rule_for(name)[0]):
                faults.append(f"{name}: {role} got {[each.status_code for each in responses]}")
            shown = b"".join(each.content for each in responses if not each.streaming)
            faults += [
                f"{name}: {role} was shown “{secret}”"
                for secret, who in world.secrets.items()
                if role not in who and secret.encode() in shown
            ]
    assert not faults, "\n".join(faults)

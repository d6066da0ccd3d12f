"""No checked answer is lost, and no mark or setting changes without a cause."""

from dataclasses import dataclass, field
from decimal import Decimal

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from recreations.classroom.models import Assignment
from recreations.classroom.work.standing import progress_of
from recreations.learning.models import Attempt, Task
from recreations.sheets import saving as sheets
from tests.model.school import ANY, TEACHERS, School, Tab, pick
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    make_pending_variants,
    sheet_of,
    update,
    url,
)

PAST, FUTURE = "2001-01-01T09:00", "2099-01-01T09:00"
# Each option's values, from the most lenient to the strictest.
OPTIONS = {"late": ["accept", "half", "refuse"], "due_at": [FUTURE, PAST], "attempts": ["", "1"]}
EDITS = st.sampled_from([(name, value) for name, values in OPTIONS.items() for value in values])


@dataclass
class Homework:
    """One pupil's task."""

    classroom: str
    pupil: str
    task: Task
    mark: Decimal | None = None
    is_excused: bool = False
    answers: list = field(default_factory=list)
    pages: list = field(default_factory=list)


class Marking(School):
    def __init__(self, run_jobs):
        super().__init__()
        self.run_jobs = run_jobs
        self.homework, self.edit_tabs, self.excuse_tabs = [], [], []

    @initialize(late=st.sampled_from(OPTIONS["late"]), due_at=st.sampled_from(OPTIONS["due_at"]))
    def assign(self, late, due_at):
        self.options = {"late": late, "due_at": due_at, "attempts": ""}
        self.sheet = sheets.create(self.classes["7A"].founder, sheet_of(TYPE))
        tab = Tab(self.browsers["ada"], url("assign-sheet", self.sheet), "late")
        assert self.confirm(tab, classes=self.classes["7A"].pk, **self.options)[0]
        make_pending_variants()
        self.assignment = Assignment.objects.get()
        for task in Task.objects.order_by("arrangement__member__name"):
            ctx = Homework("7A", task.arrangement.member.name, task)
            ctx.pages.append(Page(task))
            self.homework.append(ctx)
        self.open_the_teachers_tabs("bo")

    def confirm(self, tab, **typed):
        """Whether the form was saved, and whether it first asked."""
        reply = tab.send(**typed)
        if preview := reply.status_code == 200 and reply.context.get("preview"):
            reply = tab.send(**typed, confirm=preview.digest)
        return reply.status_code == 302, bool(preview)

    def marks(self):
        found = progress_of(self.assignment.arrangements.all())
        return {each.arrangement.member.name: each.points for each in found}

    @property
    def present(self):
        return [ctx for ctx in self.homework if self.class_of.get(ctx.pupil) == "7A"]

    @precondition(lambda self: self.present)
    @rule(number=ANY)
    def open_the_task(self, number):
        ctx = pick(self.present, number)
        ctx.pages.append(Page(Task.objects.get(pk=ctx.task.pk)))

    @precondition(lambda self: self.present)
    @rule(number=ANY, page=ANY, is_right=st.booleans())
    def check_an_answer(self, number, page, is_right):
        ctx = pick(self.present, number)
        page = pick(ctx.pages, page)
        answer = page.right if is_right else page.wrong[0]
        page.check(answer)
        ctx.answers.append(answer)
        before, ctx.mark = ctx.mark, self.marks()[ctx.pupil]
        assert (ctx.mark or 0) >= (before or 0), "an answer lowered a mark"
        assert is_right or (ctx.mark or 0) == (before or 0), "a wrong answer won points"
        task = Task.objects.get(pk=ctx.task.pk)
        is_plain = self.options["due_at"] == FUTURE and not self.options["attempts"]
        is_judged = task.override is None and page.play["variant"] == task.variant_id
        if is_right and is_plain and is_judged:
            assert ctx.mark == 1

    @precondition(lambda self: self.homework)
    @rule(number=ANY, mark=st.sampled_from(["0.25", "1"]))
    def give_a_mark(self, number, mark):
        ctx = pick(self.homework, number)
        tab = Tab(self.browsers["ada"], url("board", ctx.task), "override")
        is_change = Decimal(tab.fields["override"] or -1) != Decimal(mark)
        assert tab.send(override=mark).status_code == 302
        if is_change:
            ctx.mark = Decimal(mark)

    @precondition(lambda self: self.present)
    @rule(number=ANY)
    def give_a_new_variant(self, number):
        self.act(url("new-variant", pick(self.present, number).task))
        make_pending_variants()

    @rule(teacher=st.sampled_from(TEACHERS))
    def open_the_teachers_tabs(self, teacher):
        browser = self.browsers[teacher]
        self.edit_tabs.append(Tab(browser, url("edit-assignment", self.assignment), "late"))
        if self.present:
            self.excuse_tabs.append(Tab(browser, url("arrange", self.assignment), "own_level"))

    @rule(tab=ANY, edit=EDITS)
    def edit_the_assignment(self, tab, edit):
        tab, (name, value) = pick(self.edit_tabs, tab), edit
        is_saved, was_asked = self.confirm(tab, **{name: value})
        if not is_saved or tab.fields[name] == value:
            return
        is_stricter = OPTIONS[name].index(value) >= OPTIONS[name].index(self.options[name])
        self.options[name], marks = value, self.marks()
        for ctx in self.homework:
            before, ctx.mark = ctx.mark, marks[ctx.pupil]
            assert not is_stricter or (ctx.mark or 0) <= (before or 0), "a mark rose"
            assert was_asked or ctx.mark == before, "a mark changed without a preview"

    @precondition(lambda self: self.present and self.excuse_tabs)
    @rule(tab=ANY, number=ANY)
    def excuse_or_include(self, tab, number):
        tab, ctx = pick(self.excuse_tabs, tab), pick(self.present, number)
        member = ctx.task.arrangement.member_id
        is_excused = f"{member}-is_excused" not in tab.fields
        if f"{member}-own_level" not in tab.fields:
            return
        if self.confirm(tab, **{f"{member}-is_excused": "on" if is_excused else None})[0]:
            ctx.is_excused, ctx.mark = is_excused, self.marks()[ctx.pupil]

    @rule(before=st.integers(0, 2), is_taken_out_first=st.booleans())
    def rewrite_the_sheet(self, before, is_taken_out_first):
        """The question moves among steps of text, perhaps by way of a version without it."""
        texts = [f"Words {next(self.serials)}." for _step in range(before + 1)]
        for steps in [texts] * is_taken_out_first + [[*texts[1:], TYPE, texts[0]]]:
            sheets.save(self.sheet, sheet_of(*steps))
            address = url("update", self.assignment, self.sheet)
            assert update(self.browsers["ada"], address).status_code == 302

    def after_deletion(self, classroom, pupils):
        self.run_jobs()
        self.homework = [
            ctx for ctx in self.homework if ctx.classroom != classroom or ctx.pupil not in pupils
        ]

    @invariant()
    def holds(self):
        self.marks_are_as_they_were_left()
        self.every_checked_answer_is_kept()
        self.no_form_undoes_anothers_change()

    def marks_are_as_they_were_left(self):
        marks = self.marks()
        for ctx in self.homework:
            assert ctx.pupil in marks, f"{ctx.pupil}'s row has gone from the gradebook"
            assert marks[ctx.pupil] == ctx.mark, f"{ctx.pupil}'s mark changed without a cause"

    def every_checked_answer_is_kept(self):
        for ctx in self.homework:
            kept = [each.answer for each in Attempt.objects.filter(task=ctx.task)]
            assert all(answer in kept for answer in ctx.answers), "a checked answer is lost"

    def no_form_undoes_anothers_change(self):
        now = Assignment.objects.get(pk=self.assignment.pk)
        due_at = FUTURE if now.due_at.year > 2050 else PAST
        found = {"late": now.late, "due_at": due_at, "attempts": str(now.attempts or "")}
        assert found == self.options, "an older tab undid a change to the assignment"
        excused = {each.member.name for each in now.arrangements.filter(is_excused=True)}
        expected = {ctx.pupil for ctx in self.homework if ctx.is_excused}
        assert excused == expected, "an older tab undid an excuse"

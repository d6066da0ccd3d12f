"""`Endings` for a job: it builds the tables and proofs that are missing."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import chess
import psutil

from puzzles.engines.context import NoArtifactCache, RunContext
from puzzles.engines.limits import MIB
from puzzles.engines.messages import OutOfBudget, _, notice
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.play import Endings
from puzzles.subjects.chess.engine.endings.proofs import LEAST_ALLOWANCE, Claim, Doubt
from puzzles.subjects.chess.engine.endings.store import SHARED, Ledger
from puzzles.subjects.chess.engine.endings.structure import EXACT_PIECES, Structure
from puzzles.subjects.chess.engine.endings.tablebase import Question
from puzzles.subjects.chess.engine.endings.tables import Readable, Table
from puzzles.subjects.chess.engine.endings.verdicts import Verdict

if TYPE_CHECKING:
    from puzzles.subjects.chess.engine.endings.builder import Builder
    from puzzles.subjects.chess.engine.endings.search import Inquiry, Search

# How much there is to do is not known beforehand; at this cost the progress bar is half full.
TYPICAL_COST = 500_000
# The share of a job's time that is kept for writing down what has been proved.
RESERVE = 0.25
# The memory that a search leaves to Python, Numba and the exact tables.
OTHER_BYTES = 900 * MIB
LEAST_BYTES = 32 * MIB


class _OutOfTime(Exception):
    pass


class Solver(Endings):
    writes_back = True

    def __init__(
        self, ctx: RunContext, *, afresh: bool = False, memory: LruCache[str, Any] = SHARED
    ) -> None:
        """With `afresh`, even the distances do not depend on what others have proved before."""
        super().__init__(ctx.artifacts, memory=memory)
        self.ctx = ctx
        self._afresh = afresh
        self.is_stored = not (afresh or isinstance(ctx.artifacts, NoArtifactCache))
        self._search: Search | None = None
        self._spent_on: Counter[tuple[Structure, str]] = Counter()
        self._spent = 0
        self._proving = False
        self._stopped = False
        self._loading_seconds = 0.0

    def foresee(self, board: chess.Board, show: Callable[[Verdict], None]) -> None:
        """Show the outcome, and then each move's, as soon as it is proved.

        Exact tables take seconds to build, so this proves what it needs of them by itself.
        """
        if board.piece_count() <= EXACT_PIECES:
            return
        self.uses_exact_tables = False
        try:
            self.verdict(board, show)
        finally:
            self.uses_exact_tables = True

    def tables(self, structure: Structure, claim: Claim) -> list[Readable]:
        tables = super().tables(structure, claim)
        if self._search and not self.is_exact(structure):
            tables += [each[structure] for each in self._search.kept[claim] if structure in each]
            live = self._search.table(claim, structure)
            return [*tables, live] if live else tables
        return tables

    @cached_property
    def _builder(self) -> "Builder":
        from puzzles.subjects.chess.engine.endings.builder import Builder

        return Builder(self._store, self._count)

    def _exact(self, structure: Structure) -> Table:
        return self._store.table(structure) or self._builder.exact(structure)

    def _prove(self, question: Question, doubts: Callable[[], Iterable[Doubt]]) -> None:
        if self._stopped:
            return
        inquiry = self._inquiry(question)
        try:
            while self._advance(inquiry, list(doubts())):
                pass
        except _OutOfTime:
            # A failure is not kept, whereas a weak result would be given to all who ask later.
            if self._loading_seconds > RESERVE * self.ctx.seconds:
                words = _("The solver has only just started, and ran out of time. Ask again.")
                raise OutOfBudget("time", words) from None
            self._stopped = True
            self._cut_short(
                _("The search for proofs ran out of time. More time might settle more.")
            )
        self._spent_on[question.root, question.kind] += inquiry.spent
        self._keep(question, inquiry, is_tried=not self._stopped and any(True for _ in doubts()))

    def _inquiry(self, question: Question) -> "Inquiry":
        from puzzles.subjects.chess.engine.endings.search import Inquiry, Search, warm

        if self._search and self._search.is_half_full:
            self._search.clear()
        if self._search is None:
            if psutil.Process().memory_info().rss > OTHER_BYTES / 2:
                gc.collect()  # an earlier search is a cycle of references, and holds its tables
            began = time.monotonic()
            warm()  # on a new site this compiles the kernels
            self._loading_seconds = time.monotonic() - began
            self._search = Search(self._count, max(self.ctx.memory - OTHER_BYTES, LEAST_BYTES))
        left = question.allowance - self._spent_on[question.root, question.kind]
        return Inquiry(self._search, question.root, max(left, LEAST_ALLOWANCE))

    def _advance(self, inquiry: "Inquiry", doubts: list[Doubt]) -> bool:
        self._proving = True
        try:
            return inquiry.advance(doubts)
        finally:
            self._proving = False

    def _keep(self, question: Question, inquiry: "Inquiry", *, is_tried: bool) -> None:
        search = inquiry.search
        if is_tried and search.is_cramped:
            self._cut_short(_("The search for proofs ran out of memory. More might settle more."))
            is_tried = False
        ledger = self._ledger(question.root)
        if is_tried:
            ledger.tried.append(question.name)
        if self.is_stored:
            for claim in inquiry.pursuits:
                for proof in filter(None, [*search.kept[claim], search.proof(claim)]):
                    ledger.add(claim, self._store.save_proof(proof))
            self._store.save_ledger(question.root, ledger)

    def _cut_short(self, words: str) -> None:
        if not self.ctx.cut_short:
            self.ctx.notices.append(notice("proofs-cut-short", words))
        self.ctx.cut_short = True

    def _stored_ledger(self, root: Structure) -> Ledger:
        return Ledger() if self._afresh else self._store.ledger(root)

    def _count(self, spent: int) -> None:
        self._spent += spent
        if self._proving and self.ctx.seconds_left < RESERVE * self.ctx.seconds:
            raise _OutOfTime
        self.ctx.progress(self._spent / (self._spent + TYPICAL_COST))

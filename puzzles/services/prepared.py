"""Queries that are turned into SQL once, for requests that every pupil's device sends all the time.

Building a query takes the ORM ten times as long as the database takes to answer it. Every call
still asks the database.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import count, islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)
from django.db.models.sql import UpdateQuery
from django.db.transaction import mark_for_rollback_on_error
from django.utils import timezone

Row = TypeVar("Row")

LONGEST_LIST = 16
"""A list has SQL for each length, so a longer one goes through the ORM."""
MOST_SHARED = 4096
NOW = -1

_thread = threading.local()


@dataclass(frozen=True)
class _Place:
    number: int


class _Gap(Expression):
    """Stands for the values at these places among a call's."""

    def __init__(self, *places: int) -> None:
        super().__init__(Field())
        self.places = places

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return ", ".join(["%s"] * len(self.places)), list(map(_Place, self.places))


def now() -> datetime:
    """`timezone.now()`, for a condition that a prepared query may use."""
    moment: Any = _Gap(NOW) if getattr(_thread, "is_preparing", False) else timezone.now()
    return moment  # type: ignore[no-any-return]


class _Maker:
    """Makes a model's objects as unpickling does, in a fifth of the time that `from_db` takes."""

    def __init__(self, model: type[Model]) -> None:
        self._model = model

    def from_db(self, db: str, names: Sequence[str], values: Sequence[Any]) -> Model:
        instance, state = self._model.__new__(self._model), ModelState()
        state.db, state.adding = db, False
        vars(instance).update(zip(names, values, strict=True), _state=state)
        return instance


class _Statement:
    """The SQL of a query, and Django's own means of turning its rows into objects."""

    def __init__(self, queryset: Any, query: Any) -> None:
        self.model, self._gives = queryset.model, queryset._iterable_class
        self._maker = _Maker(self.model)
        self._compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self._compiler.as_sql()

    def filled(self, values: Sequence[Any]) -> list[Any]:
        adapt = self._compiler.connection.ops.adapt_datetimefield_value
        return [
            (adapt(timezone.now()) if each.number == NOW else values[each.number])
            if type(each) is _Place
            else each
            for each in self.params
        ]

    def rows(self, keys: Sequence[Any]) -> list[tuple[Any, ...]]:
        connection, params = self._compiler.connection, self.filled(_flat(keys))
        if getattr(connection, "can_read_directly", False):
            return list(connection.read_directly(self.sql, params))
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql" and not connection.queries_logged:
                return _planned_once(connection, self.sql, params)
            cursor.execute(self.sql, params)
            return list(cursor.fetchall())

    def made_from(self, rows: Iterable[Any]) -> list[Any]:
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        if self._gives is ModelIterable:
            return list(map(self._instance, rows))
        if self._gives is FlatValuesListIterable:
            return [row[0] for row in rows]
        return [tuple(row[: self._compiler.col_count]) for row in rows]

    def _instance(self, row: Sequence[Any]) -> Any:
        names, columns, related = self._layout
        instance = self._maker.from_db(DEFAULT_DB_ALIAS, names, row[columns])
        for each in related:
            each.populate(row, instance)
        for name, column in self._compiler.annotation_col_map.items():
            setattr(instance, name, row[column])
        return instance

    @cached_property
    def _converters(self) -> Any:
        return self._compiler.get_converters([each[0] for each in self._compiler.select])

    @cached_property
    def _layout(self) -> tuple[list[str], slice, list[Any]]:
        select, classes = self._compiler.select, self._compiler.klass_info
        own = slice(classes["select_fields"][0], classes["select_fields"][-1] + 1)
        names = [each[0].target.attname for each in select[own]]
        related = get_related_populators(classes, select, DEFAULT_DB_ALIAS)
        for each in (unseen := list(related)):
            each.model_cls = _Maker(each.model_cls)
            unseen += each.related_populators
        return names, own, related


class Prepared(Generic[Row]):
    """Wraps a function from keys (strings, integers, or lists of them) to a queryset.

    The function may only hand its arguments to filters, since it is called with stand-ins.
    The queryset gives objects or a `values_list`, and prefetches nothing.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._shared: dict[tuple[Any, ...], Row] = {}

    def all(self, *keys: Any) -> list[Row]:
        if any(type(key) is list and not 0 < len(key) <= LONGEST_LIST for key in keys):
            return list(self._build(*keys))
        statement = self._statement(keys)
        return statement.made_from(statement.rows(keys))

    def first(self, *keys: Any) -> Row | None:
        """For a query that finds one row at most."""
        return next(iter(self.all(*keys)), None)

    def first_shared(self, *keys: Any) -> Row | None:
        """The row is read afresh, but an equal row gives the same object: do not change it."""
        statement = self._statement(keys)
        for row in statement.rows(keys):
            if (made := self._shared.get(row)) is None:
                if len(self._shared) >= MOST_SHARED:
                    self._shared.clear()
                made = self._shared[row] = statement.made_from([row])[0]
            return made
        return None

    def update(self, *keys: Any, **changes: Any) -> int:
        """The new values are plain ones, not expressions."""
        connection, statement = connections[DEFAULT_DB_ALIAS], self._statement(keys, *changes)
        field = statement.model._meta.get_field
        values = [field(name).get_db_prep_save(new, connection) for name, new in changes.items()]
        with mark_for_rollback_on_error(), connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.filled(_flat(keys) + values))
            return int(cursor.rowcount)

    def _statement(self, keys: Sequence[Any], *changed: str) -> _Statement:
        # Kept on the connection, which belongs to one thread, as a compiler must.
        known = vars(connections[DEFAULT_DB_ALIAS]).setdefault("prepared_statements", {})
        lengths = tuple(len(key) if type(key) is list else 1 for key in keys)
        if (self, lengths, changed) not in known:
            one, other = (self._compile(lengths, changed) for _twice in range(2))
            if list(one.params) != list(other.params):
                raise TypeError("This query holds a value that changes. For the time, use `now`.")
            known[self, lengths, changed] = one
        statement: _Statement = known[self, lengths, changed]
        return statement

    def _compile(self, lengths: Sequence[int], changed: Sequence[str]) -> _Statement:
        places = count()
        keys = [_Gap(*islice(places, length)) for length in lengths]
        _thread.is_preparing = True
        try:
            queryset: Any = self._build(*keys).all()
        finally:
            _thread.is_preparing = False
        query = queryset.query
        if changed:
            query = query.chain(UpdateQuery)
            query.add_update_values({name: _Gap(next(places)) for name in changed})
        return _Statement(queryset, query)


def _planned_once(connection: Any, sql: str, params: list[Any]) -> list[tuple[Any, ...]]:
    """PostgreSQL takes longer to plan a join of many tables than to run it."""
    connection.validate_no_broken_transaction()
    with connection.wrap_database_errors, connection.Database.Cursor(connection.connection) as own:
        return list(own.execute(sql, params, prepare=True).fetchall())


def _flat(keys: Sequence[Any]) -> list[Any]:
    return [each for key in keys for each in (key if type(key) is list else [key])]

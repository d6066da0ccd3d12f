"""The admin site. What must not change by hand, such as revisions and results, is read-only."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from puzzles.jobs import submission
from puzzles.jobs.models import Job
from puzzles.models import Puzzle
from puzzles.services import saving
from recreations.accounts.deletion import delete_user
from recreations.accounts.models import User
from recreations.classroom.classes import membership
from recreations.classroom.classes.accounts import still_needed, taught_only_by
from recreations.classroom.classes.deletion import accounts_ending_with, delete_class
from recreations.classroom.models import Assignment, Classroom, Membership
from recreations.gallery.models import Report
from recreations.sheets.models import Sheet

Deletion = tuple[list[Any], dict[str, int], set[str], list[str]]
"""What will go, how many of each, the permissions lacking, and what prevents it."""

LISTED = 100

admin.site.site_header = admin.site.site_title = "Recreations"
# An address is changed on its user's page, which keeps allauth's rows in step.
import_module("allauth.account.admin")
admin.site.unregister(EmailAddress)


class NoAdding(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class DeletedOneByOne(admin.ModelAdmin[Any]):
    """Deletes each through `delete_model`, in one transaction with the log's entries."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return super().changelist_view(request, extra_context)
        with transaction.atomic():
            return super().changelist_view(request, extra_context)

    def delete_queryset(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for key in [row.pk for row in rows]:
            if row := self.model.objects.filter(pk=key).first():  # or it went with an earlier one
                self.delete_model(request, row)


def _add_to(deletion: Deletion, name: str, rows: QuerySet[Any]) -> None:
    """Django's own confirmation would load every row of the cascade, and miss the rest."""
    if count := rows.count():
        more = [f"and {count - LISTED} more"] if count > LISTED else []
        deletion[0].extend([f"{name.capitalize()}:", [*map(str, rows[:LISTED]), *more]])
        deletion[1][name] = count


@admin.register(User)
class Users(DeletedOneByOne, UserAdmin[User]):
    list_display = ["username", "display_name", "email", "is_guest", "is_pupil", "is_staff"]
    list_filter = ["is_guest", "is_pupil", "is_staff", "is_active"]
    search_fields = ["username", "display_name", "email"]

    def save_model(self, request: HttpRequest, user: User, form: Any, change: bool) -> None:
        user.email = user.email.lower()  # allauth finds no other
        super().save_model(request, user, form, change)
        if "email" in form.changed_data:
            # Any of these could still reset the password.
            EmailAddress.objects.filter(user=user).delete()
            if user.email:
                EmailAddress.objects.create(user=user, email=user.email, primary=True)

    def get_deleted_objects(
        self, users: Sequence[User] | QuerySet[User], request: HttpRequest
    ) -> Deletion:
        deletion: Deletion = ([], {}, set(), [])
        _add_to(deletion, "users", User.objects.filter(pk__in=[user.pk for user in users]))
        places = Membership.objects.filter(user__in=users, classroom__deleted_at=None)
        _add_to(deletion, "places in classes, with marks", places)
        _add_to(deletion, "puzzles", Puzzle.objects.existing().filter(owner__in=users))
        _add_to(deletion, "sheets", Sheet.objects.existing().filter(owner__in=users))
        _add_to(deletion, "classes", taught_only_by(users))
        deletion[3].extend(
            format_html(
                'The class <a href="{}">{}</a> would be left with pupils and no teacher. '
                "Give it another teacher, or delete it, first.",
                reverse("admin:classroom_classroom_change", args=[classroom.pk]),
                classroom,
            )
            for classroom in still_needed(users)
        )
        return deletion

    def delete_model(self, request: HttpRequest, user: User) -> None:
        delete_user(user)


@admin.register(Classroom)
class Classes(DeletedOneByOne, NoAdding):
    """For handing over, or removing, the class of a teacher who has left."""

    list_display = ["name", "taught_by", "is_sample", "created_at"]
    list_filter = ["is_sample"]
    search_fields = ["name", "teachers__username"]
    fields = ["name", "teachers"]
    readonly_fields = ["name"]
    autocomplete_fields = ["teachers"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Classroom]:
        return super().get_queryset(request).prefetch_related("teachers")

    def taught_by(self, classroom: Classroom) -> str:
        return ", ".join(teacher.username for teacher in classroom.teachers.all())

    def formfield_for_manytomany(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> "forms.ModelMultipleChoiceField[Model] | None":
        kwargs["queryset"] = User.objects.filter(is_guest=False, is_pupil=False)
        kwargs["error_messages"] = {"invalid_choice": "A guest or a pupil cannot teach."}
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        before, after = set(form.instance.teachers.all()), set(form.cleaned_data["teachers"])
        for teacher in after - before:
            membership.add_teacher(form.instance, teacher)
        for teacher in before - after:
            membership.remove_teacher(form.instance, teacher)

    def get_deleted_objects(
        self, classes: Sequence[Classroom] | QuerySet[Classroom], request: HttpRequest
    ) -> Deletion:
        chosen = Classroom.objects.filter(pk__in=[classroom.pk for classroom in classes])
        pupils = accounts_ending_with(Membership.objects.filter(classroom__in=chosen))
        may_delete = request.user.has_perm("accounts.delete_user") or not pupils.exists()
        deletion: Deletion = ([], {}, set() if may_delete else {"user"}, [])
        _add_to(deletion, "classes", chosen)
        _add_to(
            deletion, "assignments, with marks", Assignment.objects.filter(classroom__in=chosen)
        )
        _add_to(deletion, "pupils' accounts", pupils)
        _add_to(deletion, "puzzles", Puzzle.objects.existing().filter(owner__in=pupils))
        return deletion

    def delete_model(self, request: HttpRequest, classroom: Classroom) -> None:
        delete_class(classroom)


@admin.register(Puzzle)
class Puzzles(NoAdding):
    list_display = ["__str__", "kind", "owner", "visibility", "updated_at", "hidden_at"]
    list_filter = ["kind", "visibility", "is_draft", ("hidden_at", admin.EmptyFieldListFilter)]
    list_select_related = ["owner"]
    search_fields = ["id", "title", "owner__username"]
    fields = ["title", "description", "owner", "visibility", "hidden_at", "deleted_at"]
    readonly_fields = ["title", "description", "owner", "visibility"]  # only its owner shares it

    def save_model(self, request: HttpRequest, puzzle: Puzzle, form: Any, change: bool) -> None:
        saving.update(puzzle, **form.cleaned_data)

    def has_delete_permission(self, request: HttpRequest, puzzle: Any = None) -> bool:
        return False  # `deleted_at` does it without breaking an assignment


@admin.register(Sheet)
class Sheets(NoAdding):
    list_display = ["__str__", "owner", "visibility", "updated_at", "hidden_at"]
    list_filter = ["visibility", ("hidden_at", admin.EmptyFieldListFilter)]
    list_select_related = ["owner"]
    search_fields = ["id", "title", "owner__username"]
    fields = ["title", "owner", "visibility", "hidden_at", "deleted_at"]
    readonly_fields = ["title", "owner", "visibility"]

    def save_model(self, request: HttpRequest, sheet: Sheet, form: Any, change: bool) -> None:
        sheet.save(update_fields=form.changed_data)

    def has_delete_permission(self, request: HttpRequest, sheet: Any = None) -> bool:
        return False  # as for a puzzle


@admin.register(Job)
class Jobs(NoAdding):
    list_display = ["id", "computation", "state", "owner", "created_at"]
    list_filter = ["computation__state"]
    list_select_related = ["computation", "owner"]
    search_fields = ["id", "owner__username", "computation__task"]
    fields = readonly_fields = ("owner", "revision", "computation", "params", "state", "error")
    actions = ["cancel"]

    def get_search_results(
        self, request: HttpRequest, jobs: QuerySet[Job], term: str
    ) -> tuple[QuerySet[Job], bool]:
        """The staff page and the log name the work, as `ANALYSIS #NUMBER`."""
        found, has_duplicates = super().get_search_results(request, jobs, term)
        if named := re.fullmatch(r"(?:(\S+) +)?#?([0-9]{1,18})", term.strip()):
            task, number = named[1] or "", int(named[2])
            found |= jobs.filter(computation=number, computation__task__contains=task)
        return found, has_duplicates

    @admin.action(description="Cancel the selected jobs", permissions=["change"])
    def cancel(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        selected, unfinished = jobs.count(), list(jobs & Job.objects.unfinished())
        for job in unfinished:
            submission.cancel(job)
        ended = " The rest had already ended." if len(unfinished) < selected else ""
        self.message_user(request, f"Cancelled {len(unfinished)} of {selected}.{ended}")


@admin.register(Report)
class Reports(NoAdding):
    list_display = ["about", "created_at", "closed_at"]
    readonly_fields = ["puzzle", "sheet", "reporter", "reason", "created_at"]

from django.urls import URLPattern, URLResolver, include, path

from recreations.classroom.assignments import views as assignments
from recreations.classroom.cards import views as cards
from recreations.classroom.classes import joining, pupils, puzzles, wall
from recreations.classroom.classes import views as classes
from recreations.classroom.contests import playing
from recreations.classroom.contests import views as contests
from recreations.classroom.gradebook import views as gradebook
from recreations.classroom.leading import console, following, presenting, projector
from recreations.classroom.marking import views as marking
from recreations.classroom.paper import views as paper
from recreations.classroom.rosters import views as rosters
from recreations.classroom.skills import views as skills
from recreations.classroom.work import steps
from recreations.classroom.work import views as work
from recreations.classroom.written import attachments, feedback, hearing
from recreations.classroom.written import marking as written
from recreations.learning.player import views as player

of_class = [
    path("", classes.overview, name="class"),
    path("settings/", classes.edit, name="settings"),
    path("teachers/<int:teacher>/remove/", classes.remove_teacher, name="remove-teacher"),
    path("code/", classes.change_code, name="change-code"),
    path("export/", classes.export, name="export"),
    path("delete/", classes.delete, name="delete"),
    path("pupils/", pupils.listing, name="pupils"),
    path("pupils/add/", rosters.read, name="roster"),
    path("pupils/add/confirm/", rosters.confirm, name="roster-confirm"),
    path("pupils/move/", pupils.move, name="move"),
    path("cards/", cards.print_cards, name="cards"),
    path("puzzles/", puzzles.for_teacher, name="puzzles"),
    path("puzzles/<slug:puzzle>/publish/", puzzles.publish, name="publish"),
    path("wall/", wall.for_teacher, name="wall"),
    path("wall/<slug:challenge>/", wall.take_down, name="take-down"),
    path("assign/", assignments.choose, name="assign"),
    path("skills/", skills.page, name="skills"),
    path("skills/set/", skills.assign, name="set-practice"),
    path("gradebook/", gradebook.page, name="gradebook"),
    path("gradebook/<slug:target>/", gradebook.export, name="gradebook-file"),
]
of_pupil = [
    path("", pupils.detail, name="pupil"),
    path("card/", cards.reissue, name="reissue"),
    path("export/", pupils.export, name="export-pupil"),
    path("delete/", pupils.delete, name="delete-pupil"),
]
of_assignment = [
    path("", marking.grid, name="grid"),
    path("edit/", assignments.edit, name="edit-assignment"),
    path("edit/sheet/", assignments.edit_sheet, name="edit-sheet"),
    path("update/<slug:sheet>/", assignments.update, name="update"),
    path("pupils/", assignments.arrange, name="arrange"),
    path("sheets/", paper.sheets, {"solved": False}, name="sheets"),
    path("key/", paper.sheets, {"solved": True}, name="key"),
    path("sheets/replace/", paper.replace_outdated, name="replace-printed"),
    path("contest/", contests.console, name="contest"),
    path("contest/do/", contests.command, name="contest-command"),
    path("contest/clock/", contests.read_clock, name="contest-clock"),
    path("scoreboard/", contests.projected, name="scoreboard"),
    path("written/", written.first, name="mark-first"),
    path("written/<int:number>/", written.page, name="mark"),
    path("queue/", hearing.page, name="queue"),
    path("lead/", console.page, name="lead"),
    path("lead/do/", console.command, name="command"),
    path("projector/", projector.page, name="projector"),
    path("regrade/", marking.regrade, name="regrade"),
    path("make-again/", marking.make_again, name="make-again"),
    path("delete/", assignments.delete, name="delete-assignment"),
]
for_teachers: list[URLPattern | URLResolver] = [
    path("", classes.home, name="home"),
    path("new/", classes.create, name="new"),
    path("sample/", classes.open_sample, name="sample"),
    path("assign/<slug:pk>/", assignments.create, name="assign-sheet"),
    path("pupils/<slug:pk>/", include(of_pupil)),
    path("assignments/<slug:pk>/", include(of_assignment)),
    path("boards/<slug:pk>/", marking.board, name="board"),
    path("boards/<slug:pk>/decide/", marking.decide, name="decide"),
    path("boards/<slug:pk>/review/", written.review, name="review"),
    path("boards/<slug:pk>/heard/", hearing.heard, name="heard"),
    path("comments/forget/", written.forget_comment, name="forget-comment"),
    path("boards/<slug:pk>/new-variant/", marking.new_variant, name="new-variant"),
    path("variants/<slug:pk>/", include((player.routes(projector.find_variant), "trial"))),
    path("<slug:pk>/", include(of_class)),
]
for_pupils = [
    path("", work.my_work, name="my-work"),
    path("classes/<slug:pk>/puzzles/", puzzles.for_pupil, name="class-puzzles"),
    path("classes/<slug:pk>/wall/", wall.for_pupil, name="class-wall"),
    path("classes/<slug:pk>/leave/", joining.leave, name="leave"),
    path("pace/", following.live_lessons, name="live-lessons"),
    path("pace/<slug:pk>/", following.poll, name="pace"),
    path("tasks/own/", work.own_tasks, name="own-tasks"),
    path("tasks/<slug:pk>/", steps.of_task, name="task"),
    path("tasks/<slug:pk>/answer/", work.answer, name="task-answer"),
    path("tasks/<slug:pk>/attach/", attachments.add, name="task-attach"),
    path("tasks/<slug:pk>/feedback/", feedback.latest, name="task-feedback"),
    path("tasks/<slug:pk>/queue/", feedback.change_place, name="task-queue"),
    path("attached/<slug:pk>/", attachments.picture, name="attachment"),
    path("tasks/<slug:pk>/hint/", work.hint, name="task-hint"),
    path("tasks/<slug:pk>/view/", work.view, name="task-view"),
    path("<slug:pk>/", work.assignment, name="work"),
    path("<slug:pk>/team/", playing.choose_team, name="choose-team"),
    path("<slug:pk>/<int:number>/", steps.by_number, name="step"),
]

app_name = "classroom"
urlpatterns = [
    path("work/", include(for_pupils)),
    path("classes/", include(for_teachers)),
    path("present/<slug:pk>/", presenting.page, name="present-sheet"),
    path("card/", cards.type_card, name="card"),
    path("card/<str:token>/", cards.scan_card, name="scan"),
    path("join/", joining.enter_code, name="code"),
    path("join/<slug:code>/", joining.join, name="join"),
]

from django.urls import URLPattern, URLResolver, include, path, register_converter

from recreations.learning.challenges import authoring
from recreations.learning.challenges import views as challenges
from recreations.learning.daily import views as daily
from recreations.learning.path import views as learn
from recreations.learning.player import views as player
from recreations.learning.practice import views as practice
from recreations.learning.questions import views as questions
from recreations.learning.solo import views as solo

Routes = list[URLPattern | URLResolver]
register_converter(daily.Day, "day")

of_practice: Routes = [
    path("", practice.index, name="index"),
    path("next/", practice.following, name="next"),
    path("variants/<slug:pk>/", include(player.routes(practice.find_variant, practice.solution))),
    path("<str:name>/", practice.play, name="type"),
]
of_daily: Routes = [
    path("", daily.page, name="today"),
    path("archive/", daily.archive, name="archive"),
    path("<day:day>/", daily.page, name="day"),
    path("<day:day>/card.png", daily.card, name="card"),
    path("variants/<slug:pk>/", include(player.routes(daily.find_variant))),
]
of_challenge: Routes = [
    path("", challenges.page, name="page"),
    *player.routes(challenges.find_variant),
    path("embed/", challenges.embed, name="embed"),
    path("embed/", include((player.routes(challenges.find_variant, is_embedded=True), "embedded"))),
    path("print/", challenges.paper, name="paper"),
    path("picture.svg", challenges.picture, name="picture"),
    path("card.png", challenges.card, name="card"),
    path("give-up/", challenges.give_up, name="give-up"),
    path("name/", challenges.show_name, name="show-name"),
    path("next/", challenges.following, name="next"),
    path("results/", authoring.results, name="results"),
    path("share/", authoring.share, name="share"),
    path("delete/", authoring.delete, name="delete"),
]
of_challenges: Routes = [
    path("c/<id:pk>/", include(of_challenge)),
    path("challenges/mine/", authoring.mine, name="mine"),
    path("lab/<kind:kind>/challenge/", authoring.from_lab, name="from-lab"),
    path("p/<id:puzzle_id>/<number:number>/challenge/", authoring.choose, name="choose"),
    path("p/<id:puzzle_id>/<number:number>/challenge/<str:name>/", authoring.pose, name="pose"),
]
of_sheets: Routes = [
    path("s/<id:pk>/<number:number>/", solo.step, name="step"),
    path("s/<id:pk>/end/", solo.end, name="end"),
    path("sheets/variants/<slug:pk>/", include(player.routes(solo.find_variant, solo.solution))),
]

of_path: Routes = [
    path("", learn.index, name="index"),
    path("<slug:slug>/", learn.unit, name="unit"),
]

urlpatterns = [
    path("learn/", include((of_path, "path"))),
    path("", include((of_sheets, "solo"))),
    path("questions/preview/", questions.preview, name="preview-writing"),
    path("practice/", include((of_practice, "practice"))),
    path("daily/", include((of_daily, "daily"))),
    path("", include((of_challenges, "challenges"))),
]

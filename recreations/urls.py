from allauth.account.decorators import secure_admin_login
from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language
from rest_framework.routers import SimpleRouter

from recreations.accounts.tokens import TokenView
from recreations.accounts.views import SignupView
from recreations.learning.challenges.api import Challenges
from recreations.operations import staff
from recreations.pages import errors, views
from recreations.sheets.api import Sheets

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
api = SimpleRouter()
api.register("challenges", Challenges, "api-challenge")
api.register("sheets", Sheets, "api-sheet")

urlpatterns = [
    path("", include("recreations.classroom.urls")),  # first, as most requests are its
    path("", views.home, name="home"),
    path("qr.svg", views.qr_code, name="qr_code"),
    path("robots.txt", views.robots, name="robots"),
    path("language/", set_language, name="set_language"),
    path("accounts/", include("recreations.accounts.urls")),
    path("accounts/signup/", SignupView.as_view(), name="account_signup"),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("staff/", staff.overview, name="staff"),
    path("api/v1/token/", TokenView.as_view(), name="api_token"),
    path("api/v1/", include(api.urls)),
    path("api/v1/", include("puzzles.api.urls")),
    path("", include("puzzles.urls")),
    path("", include("puzzles.jobs.urls")),
    path("", include("recreations.labs.urls")),
    path("", include("recreations.gallery.urls")),
    path("", include("recreations.sheets.urls")),
    path("", include("recreations.learning.urls")),
    path("", include("recreations.schools.urls")),
    *i18n_patterns(
        path("words.js", views.words, name="words"),
        path("", include("recreations.articles.urls")),
    ),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

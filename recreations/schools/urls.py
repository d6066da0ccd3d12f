from django.urls import include, path

from recreations.schools.lti import choosing, launching, linking, platforms, status
from recreations.schools.sign_in import views

own = [
    path("lti/jwks/", launching.jwks, name="jwks"),
    path("lti/login/", launching.login, name="login"),
    path("lti/launch/", launching.launch, name="launch"),
    path("lti/enter/<slug:ticket>/", launching.enter, name="enter"),
    path("lti/choose/", choosing.choose, name="choose"),
    path("lti/register/<str:token>/", platforms.register, name="register"),
    path("lti/link/", linking.confirm, name="link"),
    path("lti/link/begin/", linking.begin_from_frame, name="link-from-frame"),
    path("lti/link/<int:pk>/", linking.begin, name="link-begin"),
    path("lti/link/<int:pk>/remove/", linking.unlink, name="unlink"),
    path("classes/<slug:pk>/course/", status.page, name="course"),
    path("staff/platforms/", platforms.edit, name="platforms"),
    path("staff/platforms/<int:pk>/", platforms.edit, name="platform"),
    path("staff/platforms/<int:pk>/delete/", platforms.delete, name="delete-platform"),
    path("accounts/school/<int:pk>/remove/", views.disconnect, name="disconnect"),
]
urlpatterns = [
    path("", include((own, "schools"))),
    # allauth looks these two up by name.
    path("accounts/school/<slug:provider_id>/", views.login, name="openid_connect_login"),
    path(
        "accounts/school/<slug:provider_id>/callback/",
        views.callback,
        name="openid_connect_callback",
    ),
]

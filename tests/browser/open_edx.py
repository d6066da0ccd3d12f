"""Open edX's own LTI platform, lti-consumer-xblock, with one course. Run it with the peers' Python.

    python open_edx.py PORT SITE DATABASE

Launches, keys, tokens, deep linking, the roster and scores are its views. This file stands in for
the rest of Open edX: who is enrolled, and the page of the course.
"""

import sys
from types import SimpleNamespace
from unittest import mock

import django
from django.conf import settings

PORT, SITE, DATABASE = sys.argv[1:]
# Another site than 127.0.0.1, as far as cookies go.
URL = f"http://localhost:{PORT}"
BLOCK = "block-v1:School+Maths+7+type@lti_consumer+block@homework"
PEOPLE = {1: ("Ms King", "instructor"), 2: ("Ann Lee", "student"), 3: ("Борис Ильин", "student")}

settings.configure(
    SECRET_KEY="loopback",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    MIGRATION_MODULES=dict.fromkeys(["auth", "contenttypes", "lti_consumer"]),
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATABASE}},
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    MIDDLEWARE=[f"{__name__}.anonymous"],
    LMS_ROOT_URL=URL,
    PLATFORM_NAME="Open edX",
    USAGE_ID_PATTERN=r"(?P<usage_id>block-v1:[^/]+)",
)
django.setup()

from django.core.management import call_command  # noqa: E402
from django.core.servers.basehttp import get_internal_wsgi_application, run  # noqa: E402
from django.http import HttpResponse, JsonResponse  # noqa: E402
from django.urls import include, path  # noqa: E402
from django.utils.html import format_html  # noqa: E402
from lti_consumer import api, models  # noqa: E402
from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.plugin import compat, views  # noqa: E402

block = mock.Mock(lti_1p3_passport_id="", display_name="Homework", context_id="7", weight=100)
block.start = block.due = None
block.has_score = False
compat.load_enough_xblock = compat.load_block_as_user = lambda location: block
compat.user_has_studio_write_access = views.get_lti_pii_sharing_state_for_course = lambda *_: True
compat.nrps_pii_disallowed = compat.merge_course_forum_roles = lambda *_: False
compat.get_event_tracker = compat.save_xblock = lambda *_: None
compat.get_course_members = lambda course: {
    pk: {"id": pk, "name": name, "roles": [role]} for pk, (name, role) in PEOPLE.items()
}
compat.batch_get_or_create_externalids = lambda users: {
    pk: SimpleNamespace(external_user_id=f"user-{pk}") for pk in PEOPLE
}

call_command("migrate", run_syncdb=True, verbosity=0)
passport = models.Lti1p3Passport.objects.create(lti_1p3_tool_keyset_url=f"{SITE}/lti/jwks/")
config = models.LtiConfiguration.objects.create(
    version="lti_1p3",
    config_store="CONFIG_ON_DB",
    location=BLOCK,
    lti_1p3_passport=passport,
    lti_1p3_oidc_url=f"{SITE}/lti/login/",
    lti_1p3_launch_url=f"{SITE}/lti/launch/",
    lti_advantage_enable_nrps=True,
    lti_advantage_deep_linking_enabled=True,
    lti_advantage_deep_linking_launch_url=f"{SITE}/lti/choose/",
)


def anonymous(respond):
    return lambda request: setattr(request, "user", None) or respond(request)


def details(request):
    base = f"{URL}/api/lti_consumer/v1"
    return JsonResponse(
        {
            "issuer": URL,
            "client_id": passport.lti_1p3_client_id,
            "deployments": "1",
            "keys_url": f"{base}/public_keysets/{passport.passport_id}",
            "token_url": f"{base}/token/{passport.passport_id}",
            "auth_url": f"{base}/launch/",
        }
    )


def course(request, pk):
    name, role = PEOPLE[pk]
    launch = Lti1p3LaunchData(
        user_id=pk,
        user_role=role,
        config_id=config.config_id,
        resource_link_id=BLOCK,
        name=name,
        external_user_id=f"user-{pk}",
        context_id="course-v1:School+Maths+7",
        context_title="Maths 7",
    )
    item = models.LtiDlContentItem.objects.last()
    address = api.get_lti_1p3_launch_start_url(launch, "choose" in request.GET, item and item.pk)
    frame = (
        '<link rel="icon" href="data:,"><iframe src="{}" style="width:98%;height:95vh"></iframe>'
    )
    return HttpResponse(format_html(frame, address))


def scores(request):
    rows = models.LtiAgsScore.objects.values_list("user_id", "score_given", "score_maximum")
    return JsonResponse({user: score for user, *score in rows})


urlpatterns = [
    path("details/", details),
    path("course/<int:pk>/", course),
    path("scores/", scores),
    path("api/", include("lti_consumer.plugin.urls")),
]
run("127.0.0.1", int(PORT), get_internal_wsgi_application(), threading=True)

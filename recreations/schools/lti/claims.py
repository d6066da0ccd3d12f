"""What a launch or a roster says, in the few terms that the site needs."""

from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext

from puzzles.engines.messages import Json, MessageError, _
from recreations.schools.models import MAX_ID_LENGTH

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMN_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
COURSE_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
CHOICE_PARAMETER = "recreations_choice"
MAX_NAME_LENGTH = 140  # leaves room for a namesake's number


class Refused(MessageError):
    """A launch that cannot go on."""


class PlatformError(MessageError):
    """A call to a platform failed."""


class Outage(PlatformError):
    """The next call would fail in the same way."""


def other_host(address: str) -> PlatformError:
    return PlatformError(
        "other-host",
        _(
            "The platform named %(address)s, which is not among its addresses here. "
            "The site's staff can add it."
        ),
        address=address,
    )


def part(data: Any, name: str) -> Json:
    found = data.get(name) if isinstance(data, dict) else None
    return found if isinstance(found, dict) else {}


def text(data: Any, name: str) -> str:
    """On one line, and fit for any database. Moodle gives some ids as numbers."""
    found = data.get(name) if isinstance(data, dict) else None
    words = str(found).split() if isinstance(found, str | int) else []
    return "".join(filter(str.isprintable, " ".join(words)))


def identifier(data: Any, name: str) -> str:
    """Never shortened or tidied, which could make two into one."""
    found = data.get(name) if isinstance(data, dict) else None
    value = str(found) if isinstance(found, str | int) else ""
    return value if value.isprintable() and len(value) <= MAX_ID_LENGTH else ""


@dataclass(frozen=True)
class Person:
    subject: str
    name: str
    """Empty if the platform keeps names to itself."""
    family: str
    is_teacher: bool
    is_pupil: bool

    @classmethod
    def of(cls, data: Json, subject: str, roles: Any) -> Self:
        """Only roles in the course count: Canvas also lists those held anywhere in the school."""
        listed = [each for each in roles if isinstance(each, str)] if type(roles) is list else []
        held = {each.removeprefix(f"{COURSE_ROLE}#") for each in listed}
        # Open edX makes some of its learners assistants, to look after a forum.
        assists = f"{COURSE_ROLE}/Instructor#TeachingAssistant" in held and "Learner" not in held
        is_teacher = assists or bool(held & {"Instructor", "Administrator", "ContentDeveloper"})
        family = text(data, "family_name")
        name = text(data, "name") or f"{text(data, 'given_name')} {family}".strip()
        is_pupil = "Learner" in held and not is_teacher
        return cls(subject, name[:MAX_NAME_LENGTH], family, is_teacher, is_pupil)

    @property
    def shown_name(self) -> str:
        return self.name or gettext("No name (%(id)s)") % {"id": self.subject[:8]}


@dataclass(frozen=True)
class Claims:
    """Of a launch whose signature has been checked."""

    data: Json

    def check(self) -> None:
        if not self.context_id:
            raise Refused("no-course", _("Open this from inside a course."))
        person = self.person
        if not (person.subject and (person.is_teacher or person.is_pupil)):
            raise Refused("no-role", _("Only the course's teachers and pupils can open this."))
        if self.is_choosing and not person.is_teacher:
            raise Refused("not-teacher", _("Only the course's teachers can choose a sheet."))

    @property
    def person(self) -> Person:
        return Person.of(self.data, identifier(self.data, "sub"), self.data.get(f"{LTI}roles"))

    @property
    def is_choosing(self) -> bool:
        return text(self.data, f"{LTI}message_type") == "LtiDeepLinkingRequest"

    @property
    def deployment(self) -> str:
        return identifier(self.data, f"{LTI}deployment_id")

    @property
    def context_id(self) -> str:
        return identifier(part(self.data, f"{LTI}context"), "id")

    @property
    def course_title(self) -> str:
        context = part(self.data, f"{LTI}context")
        return text(context, "title") or text(context, "label") or self.context_id

    @property
    def resource_id(self) -> str:
        return identifier(part(self.data, f"{LTI}resource_link"), "id")

    @property
    def resource_title(self) -> str:
        return text(part(self.data, f"{LTI}resource_link"), "title")

    @property
    def choice_id(self) -> str:
        return text(part(self.data, f"{LTI}custom"), CHOICE_PARAMETER)

    @property
    def roster_url(self) -> str:
        return text(part(self.data, ROSTER), "context_memberships_url")

    @property
    def column_url(self) -> str:
        return text(part(self.data, GRADES), "lineitem") if self.grants(SCORE_SCOPE) else ""

    def grants(self, scope: str) -> bool:
        scopes = part(self.data, GRADES).get("scope")
        return isinstance(scopes, list) and scope in scopes

    @property
    def choosing(self) -> Json:
        return part(self.data, f"{DEEP_LINKING}deep_linking_settings")

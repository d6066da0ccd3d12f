"""A platform is a school's Moodle or Canvas. Here its course is a class, its link an assignment."""

from typing import Self
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from puzzles.models import new_id
from recreations.classroom.models import Assignment, Classroom, Membership, Mode

MAX_ID_LENGTH = 255  # LTI's own limit
DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    """Empty for anything but a web address that every parser reads alike."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return ""
    is_plain = parts.netloc.isascii() and not set(parts.netloc) & set("@\\% ")
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname or not is_plain:
        return ""
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    is_default = port in (None, DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if is_default else f":{port}")


class Key(models.Model):
    """The site's one key. Backups leave it out: platforms fetch a new one from /lti/jwks/."""

    private = models.TextField()
    public = models.TextField()

    def __str__(self) -> str:
        return self.public


class PlatformQuerySet(models.QuerySet["Platform"]):
    def connected(self) -> Self:
        return self.exclude(client_id="")


class Platform(models.Model):
    name = models.CharField(_("Name"), max_length=50, help_text=_("As teachers know it."))
    addresses = models.TextField(_("Its addresses"))
    issuer = models.CharField(_("Platform ID (issuer)"), max_length=MAX_ID_LENGTH, blank=True)
    client_id = models.CharField(_("Client ID"), max_length=MAX_ID_LENGTH, blank=True)
    deployments = models.TextField(_("Deployment IDs"), blank=True)
    keys_url = models.CharField(_("Public keyset URL"), max_length=500, blank=True)
    token_url = models.CharField(_("Access token URL"), max_length=500, blank=True)
    auth_url = models.CharField(_("Authentication request URL"), max_length=500, blank=True)
    audience = models.CharField(max_length=500, blank=True, help_text="If not the token's URL.")

    objects = PlatformQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id"],
                condition=~Q(client_id=""),
                name="one_platform_a_client",
                violation_error_message=_("This platform is connected already."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("schools:platform", args=[self.pk])

    def may_call(self, url: str) -> bool:
        return origin_of(url) in self.addresses.split()


class Identity(models.Model):
    """Who a platform's user is here. Someone who both teaches and learns has two accounts."""

    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="identities")
    subject = models.CharField(max_length=MAX_ID_LENGTH)
    is_teacher = models.BooleanField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="identities"
    )
    name = models.CharField(max_length=150, help_text="As the platform last gave it.")
    is_linked = models.BooleanField(default=False, help_text="The user had the account before.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "subject", "is_teacher"], name="one_identity_a_role"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Scheduled(models.Model):
    """Has work for a worker from `due_at` on. See lti/jobs.py."""

    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    leased_until = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Course(Scheduled):
    """It outlives its class, so that a pupil's click does not bring a deleted class back."""

    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="courses")
    context_id = models.CharField(max_length=MAX_ID_LENGTH)
    classroom = models.OneToOneField(
        Classroom, null=True, on_delete=models.SET_NULL, related_name="course"
    )
    roster_url = models.TextField(blank=True)
    roster_read_at = models.DateTimeField(null=True)
    problem = models.JSONField(null=True, help_text="Why the roster could not be read.")
    opened_at = models.DateTimeField(default=timezone.now, help_text="Last, by anyone.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "context_id"], name="one_course_a_context")
        ]

    def __str__(self) -> str:
        return self.context_id


class Enrolment(models.Model):
    """The platform put this person in the class, and so may take them out."""

    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="enrolments")
    identity = models.ForeignKey(Identity, on_delete=models.CASCADE, related_name="enrolments")
    launched_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "identity"], name="one_enrolment_a_course")
        ]

    def __str__(self) -> str:
        return str(self.identity)


class Choice(models.Model):
    """What a teacher picked. The platform keeps its id in the link, and in every copy of that."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="choices")
    sheet = models.ForeignKey(
        "sheets.Sheet", null=True, on_delete=models.SET_NULL, related_name="+"
    )
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.OWN_PACE)
    assignment = models.ForeignKey(
        Assignment,
        null=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="The one that was picked, or else the first that was made. Copies follow it.",
    )
    is_existing = models.BooleanField(default=False, help_text="An assignment was picked.")
    maximum = models.PositiveIntegerField(help_text="The points that the platform was told of.")

    def __str__(self) -> str:
        return self.pk


class Link(Scheduled):
    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="links")
    resource_id = models.CharField(max_length=MAX_ID_LENGTH)
    choice = models.ForeignKey(Choice, on_delete=models.CASCADE, related_name="links")
    assignment = models.ForeignKey(
        Assignment, null=True, on_delete=models.SET_NULL, related_name="links"
    )
    column_url = models.TextField(blank=True, help_text="Its line item, if that takes scores.")
    may_resize = models.BooleanField(default=False)
    maximum = models.PositiveIntegerField(help_text="The column's, or 0 if the teacher set that.")
    changed_at = models.DateTimeField(default=timezone.now, help_text="When marks last may have.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "resource_id"], name="one_link_a_resource")
        ]

    def __str__(self) -> str:
        return self.resource_id


class Delivery(models.Model):
    """What was last sent of one pupil's mark. It is compared with the mark, never read as one."""

    link = models.ForeignKey(Link, on_delete=models.CASCADE, related_name="deliveries")
    member = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="+")
    score = models.JSONField()
    sent_at = models.DateTimeField()
    has_arrived = models.BooleanField(default=False)
    is_submitted = models.BooleanField(default=False, help_text="The platform knows of some work.")
    failures = models.PositiveIntegerField(default=0)
    problem = models.JSONField(null=True)
    retry_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["link", "member"], name="one_delivery_a_pupil")
        ]

    def __str__(self) -> str:
        return f"{self.link}: {self.member}"


class Launch(models.Model):
    """A launch that was accepted. Its nonce is kept until it would be refused as too old."""

    nonce = models.CharField(primary_key=True, max_length=64)
    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="+")
    ticket = models.CharField(max_length=64, unique=True, help_text="For its next step.")
    browser = models.CharField(max_length=64, blank=True, help_text="The cookie that began it.")
    claims = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.nonce

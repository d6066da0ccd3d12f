import unicodedata
from functools import lru_cache
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from rest_framework.authtoken.models import Token

from puzzles.services.prepared import Prepared


def fold(username: str) -> str:
    """Done here, since SQLite ignores the case of ASCII letters only."""
    return unicodedata.normalize("NFKC", username).casefold()


@lru_cache(4096)
def session_hash(password: str, secret: str) -> str:
    """What a session holds of its user's password. Every request compares the two."""
    user: Any = User(password=password)
    return str(user._get_session_auth_hash(secret))


_by_key = Prepared(lambda pk: User.objects.filter(pk=pk))


class ExistingUsers(auth.UserManager["User"]):
    use_in_migrations = False

    def get_queryset(self) -> models.QuerySet["User"]:
        return super().get_queryset().filter(deleted_at=None)

    def get(self, *args: Any, **kwargs: Any) -> "User":
        """Django finds every request's user here, by key."""
        is_by_key = not args and list(kwargs) == ["pk"] and type(kwargs["pk"]) is int
        if self is User.objects and is_by_key and (user := _by_key.first(kwargs["pk"])):
            return user
        return super().get(*args, **kwargs)

    def named(self, username: str) -> "User | None":
        """In any letter case. Of two old accounts that differ only in case, the one as typed."""
        return (
            self.filter(username=username).first()
            or self.filter(folded_name=fold(username)).first()
        )

    def get_by_natural_key(self, username: str | None) -> "User":
        """Signing in, the token route and `createsuperuser` all find a user here."""
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist


class User(auth.AbstractUser):
    folded_name = models.TextField(
        unique=True,
        null=True,
        blank=True,
        editable=False,
        help_text="Null while an older account has the same name in another letter case.",
    )
    display_name = models.CharField(max_length=150, blank=True)
    is_guest = models.BooleanField(
        default=False, help_text="A visitor who has saved something without signing up."
    )
    is_pupil = models.BooleanField(
        default=False, help_text="Created by a class, and signs in with a card."
    )
    audience = models.ForeignKey(
        auth.Group,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="If set, only this group sees what the user shares.",
    )
    deleted_at = models.DateTimeField(
        null=True,
        editable=False,
        help_text="A job removes the row, unless a class still holds marks under it.",
    )

    objects: ClassVar[ExistingUsers] = ExistingUsers()

    # Not set when Django merely rehashes the same password.
    _password: str | None

    def __str__(self) -> str:
        return self.display_name or self.username

    def save(self, **options: Any) -> None:
        """A new password ends the API token, whichever page or command sets it."""
        if self._state.adding or self.folded_name or not self._has_namesake():
            self.folded_name = fold(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "folded_name"}
        if self._password is not None and not self._state.adding:
            Token.objects.filter(user=self).delete()
        super().save(**options)

    def get_session_auth_hash(self) -> str:
        return session_hash(self.password, settings.SECRET_KEY)

    def set_unusable_password(self) -> None:
        super().set_unusable_password()
        self._password = ""

    def clean(self) -> None:
        super().clean()
        is_renamed = not User.objects.filter(pk=self.pk, username=self.username).exists()
        if self.username and is_renamed and self._has_namesake():
            raise ValidationError({"username": self.unique_error_message(User, ["username"])})

    def _has_namesake(self) -> bool:
        return User.objects.filter(folded_name=fold(self.username)).exclude(pk=self.pk).exists()

    @property
    def can_publish(self) -> bool:
        return not (self.is_guest or self.is_pupil)

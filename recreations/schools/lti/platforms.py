"""The staff's pages about platforms, and the address that a platform registers at."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import _
from recreations.classroom.models import Classroom
from recreations.pages.context import site_url
from recreations.schools.lti.claims import Refused, text
from recreations.schools.lti.pages import for_a_platform
from recreations.schools.models import Platform, origin_of

INVITATION_AGE = timedelta(days=1)
URLS = ("keys_url", "token_url", "auth_url")
BY_HAND = ("issuer", "client_id", *URLS)


class PlatformForm(forms.ModelForm[Platform]):
    class Meta:
        model = Platform
        fields = ["name", "addresses", "issuer", "client_id", "deployments", *URLS]
        widgets = {"addresses": forms.Textarea({"rows": 3}), "deployments": forms.TextInput}
        help_texts = {
            "addresses": gettext_lazy(
                "One on each line, such as https://moodle.example.org. The site calls no others. "
                "A hosted Canvas also needs https://canvas.instructure.com and "
                "https://sso.canvaslms.com."
            ),
            "deployments": gettext_lazy("Separated by spaces. Leave it empty to accept any."),
        }

    def clean_addresses(self) -> str:
        typed = self.cleaned_data["addresses"].replace(",", " ").split()
        full = [each if "://" in each else f"https://{each}" for each in typed]
        return "\n".join(dict.fromkeys(map(_origin, full)))

    def clean_deployments(self) -> str:
        return " ".join(self.cleaned_data["deployments"].replace(",", " ").split())

    def clean(self) -> dict[str, Any]:
        """What the staff type as the platform's URLs is among its addresses."""
        given = self.cleaned_data
        if self.instance.client_id or any(given.get(name) for name in BY_HAND):
            origins = given.get("addresses", "").split()
            for name in BY_HAND:
                try:
                    if given.get(name) == "":
                        raise forms.ValidationError(self.fields[name].error_messages["required"])
                    if name in URLS and name in given:
                        origins.append(_origin(given[name]))
                except forms.ValidationError as error:
                    self.add_error(name, error)
            given["addresses"] = "\n".join(dict.fromkeys(origins))
        return given


def _origin(url: str) -> str:
    origin = origin_of(url)
    if not origin or (settings.PUBLIC_URL.startswith("https:") and origin.startswith("http:")):
        refusal = gettext("%(address)s is not an address that begins with https://.")
        raise forms.ValidationError(refusal % {"address": url})
    return origin


@never_cache
@staff_member_required
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    platform = None if pk is None else get_object_or_404(Platform, pk=pk)
    stored = None if pk is None else Platform.objects.get(pk=pk)
    form = PlatformForm(request.POST or None, instance=platform)
    if form.is_bound and stored and stored.identities.exists() and not request.user.is_superuser:
        # Whoever names its keys can sign in as any of its people.
        form.add_error(None, gettext("Only a superuser can change a platform that is in use."))
    if form.is_valid():
        with transaction.atomic():
            platform = form.save()
            Classroom.objects.filter(course__platform=platform).update(platform_name=platform.name)
        messages.success(request, gettext("Saved."))
        return redirect(platform)
    context: dict[str, Any] = {"form": form, "platform": stored}
    if stored is None:
        context["platforms"] = Platform.objects.all()
    elif not stored.client_id:
        token = signing.dumps(stored.pk, salt=__name__)
        context["invitation"] = site_url(request) + reverse("schools:register", args=[token])
    return render(request, "schools/platform.html", context)


@staff_member_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=pk)
    classes = Classroom.objects.filter(course__platform=platform)
    if request.method != "POST":
        teachers = platform.identities.filter(is_teacher=True, is_linked=False)
        context = {"platform": platform, "teachers": teachers.select_related("user")}
        return render(request, "schools/delete_platform.html", context)
    with transaction.atomic():
        classes.update(platform_name="")
        platform.delete()
    messages.success(request, gettext("The platform is disconnected."))
    return redirect("schools:platforms")


@for_a_platform
def register(request: HttpRequest, token: str) -> HttpResponse:
    """The platform opens it in a frame, with no session: the staff's consent is in the address."""
    from recreations.schools.lti import registering

    try:
        pk = signing.loads(token, salt=__name__, max_age=INVITATION_AGE)
    except signing.BadSignature:
        pk = None
    if (platform := Platform.objects.filter(pk=pk, client_id="").first()) is None:
        raise Refused(
            "invitation",
            _("This address is used up or has expired. The site's staff page gives a new one."),
        )
    sent = request.GET.dict()
    if not (address := text(sent, "openid_configuration")):
        raise Refused("not-a-page", _("Paste this address into the platform, not into a browser."))
    registering.register(platform, site_url(request), address, text(sent, "registration_token"))
    return render(request, "schools/registered.html")

from collections import Counter

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from puzzles.services.people import guest_of
from puzzles.services.quotas import TooMany
from recreations.accounts.guests import adopt
from recreations.accounts.models import User
from recreations.classroom.access import Request, taught_class, taught_pupil
from recreations.classroom.cards.issuing import (
    TICKET,
    card_scanned,
    card_typed,
    issue,
    ticket_for,
)
from recreations.classroom.cards.printing import is_local, qr_code
from recreations.classroom.models import Card, Classroom, Membership
from recreations.pages.context import site_url

AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class StayForm(forms.Form):
    stay = forms.BooleanField(label=_("This device is my own: keep me signed in"), required=False)
    # With no default: one answer gives away another child's work, and the other loses one's own.
    whose = forms.ChoiceField(
        label=_("Somebody has been playing here without an account. Was it you?"),
        choices=[("mine", _("Yes: keep my progress and puzzles")), ("other", _("No"))],
        widget=forms.RadioSelect({"required": True}),
        required=False,
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None)
        if request.user.is_authenticated or guest_of(request) is None:
            del self.fields["whose"]


class CardForm(StayForm):
    field_order = ["number", "words"]
    number = forms.CharField(
        label=_("The number on your card"),
        max_length=30,
        widget=forms.TextInput(AS_TYPED | {"inputmode": "numeric", "autofocus": True}),
    )
    words = forms.CharField(
        label=_("The four words"), max_length=100, widget=forms.TextInput(AS_TYPED)
    )


@never_cache
def type_card(request: HttpRequest) -> HttpResponse:
    form, status = CardForm(request), 200
    if form.is_valid():
        try:
            if card := card_typed(form.cleaned_data["number"], form.cleaned_data["words"]):
                return _sign_in(request, card, stay=form.cleaned_data["stay"])
            problem = gettext("No card has this number with these words. Look at both again.")
        except TooMany:
            status = 429
            problem = gettext(
                "This number has been tried too often. Scan the card's square code, "
                "ask your teacher for a new card, or wait ten minutes."
            )
        form.add_error(None, problem)
    return render(request, "classroom/cards/type.html", {"form": form}, status=status)


@never_cache
def scan_card(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link signs nobody in: chats and scanners open links by themselves.

    The printed address only redirects, so Back and Reload find a ticket and not the card's secret.
    """
    card = card_scanned(token)
    if card is None and TICKET.fullmatch(token):
        messages.warning(request, gettext("To sign in, scan your card again, or type it."))
        return redirect("classroom:card")
    if card and request.method == "POST":
        return _sign_in(request, card, stay="stay" in request.POST)
    if card and card.user == request.user:  # a ticket given now would outlast the sign-out
        return redirect("classroom:my-work")
    if card and token == card.token:
        return redirect("classroom:scan", ticket_for(card))
    context = {"card": card, "form": StayForm(request)}
    return render(request, "classroom/cards/scan.html", context, status=200 if card else 404)


@transaction.atomic
def sign_pupil_in(request: HttpRequest, user: User, *, stay: bool) -> None:
    """After a `StayForm`."""
    if request.POST.get("whose") == "mine" and (guest := guest_of(request)):
        adopt(guest, user)
    # Whatever else the last child left in this browser is not this one's.
    auth.logout(request)
    auth.login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    request.session.set_expiry(None if stay else 0)


def _sign_in(request: HttpRequest, card: Card, *, stay: bool) -> HttpResponse:
    sign_pupil_in(request, card.user, stay=stay)
    wanted = request.GET.get("next", "")
    is_safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if is_safe else "classroom:my-work")


@taught_class
def print_cards(request: Request, classroom: Classroom) -> HttpResponse:
    members = classroom.members.current().select_related("user__card")
    chosen, bearers = request.GET.getlist("pupil"), Counter(member.name for member in members)
    if first := next((member for member in members if member.pk == request.GET.get("since")), None):
        chosen = [member.pk for member in members if member.joined_at >= first.joined_at]
    address = site_url(request) + reverse("classroom:card")
    cards = [
        {
            "member": member,
            "card": card,
            "qr_code": qr_code(site_url(request) + card.get_absolute_url()),
            "has_namesake": bearers[member.name] > 1,
        }
        for member in members
        if (card := member.card) and (not chosen or member.pk in chosen)
    ]
    context = {
        "classroom": classroom,
        "cards": cards,
        "is_partial": bool(chosen),
        "address": address.partition("//")[2].rstrip("/"),
        "is_local": is_local(address),
    }
    return render(request, "classroom/cards/print.html", context)


@taught_pupil
def reissue(request: Request, member: Membership) -> HttpResponse:
    if member.card is None:
        raise Http404
    if request.method != "POST":
        context = {"classroom": member.classroom, "member": member}
        return render(request, "classroom/cards/reissue.html", context)
    issue(member.user, member.classroom)
    return redirect(
        reverse("classroom:cards", args=[member.classroom_id], query={"pupil": member.pk})
    )

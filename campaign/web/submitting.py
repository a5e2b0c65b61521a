"""Running a command from a posted form, once.

Every helper here takes `then`: where to go afterwards, as an address or as a function of the result.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.shortcuts import redirect

from campaign.core import receipts
from campaign.core.boundary import require_unarchived
from campaign.core.commands import Command, Repeat, run
from campaign.models import Army, Membership
from campaign.rules.quote import Quote
from campaign.rules.refusal import Refusal
from campaign.rules.seals import seal_of
from campaign.web import archived
from campaign.web.pages import page

KEY_FIELD = "form_key"
QUESTION_FIELD = "unconfirmed"

Result = TypeVar("Result")
Values = Mapping[str, Any]


class AdaptedForm(forms.BaseForm):
    """For a form whose fields are not simply its command's parameters."""

    @abstractmethod
    def arguments(self, values: Values) -> Values: ...


def _arguments(form: forms.BaseForm, values: Values) -> Values:
    return form.arguments(values) if isinstance(form, AdaptedForm) else values


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def one_time_key(request: HttpRequest) -> str:
    """What was typed is part of it, so going back and sending something else is a new act, not a repeat."""
    if not request.POST.get(KEY_FIELD):
        raise Refusal("This form is incomplete. Reload the page and try again.")
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, uploads in request.FILES.lists() for file in uploads]
    return seal_of([request.user.pk, request.path, fields, files])


def answer_repeat(request: HttpRequest, member: Membership) -> HttpResponse | None:
    """If this form has already had its effect, a redirect to where it led."""
    receipt = request.POST.get(KEY_FIELD) and receipts.find(member, one_time_key(request))
    return _counted_once(request, receipt.destination) if receipt else None


def _counted_once(request: HttpRequest, destination: str) -> HttpResponse:
    messages.info(request, "Done. You sent that twice, but it counted once.")
    return redirect(destination)


def ask_first(request: HttpRequest, member: Membership) -> HttpResponse:
    """With JavaScript the browser asks a form's question, and this is never reached."""
    fields = [(name, value) for name, values in request.POST.lists() for value in values]
    return page(
        request,
        member,
        "confirm_page.html",
        title=request.POST[QUESTION_FIELD],
        fields=[(name, value) for name, value in fields if name != QUESTION_FIELD],
    )


def submit(
    request: HttpRequest,
    member: Membership,
    form: forms.BaseForm,
    command: Command[..., Result],
    *,
    then: str | Callable[[Result], str],
    quiet: bool = False,
) -> HttpResponse | None:
    """A redirect if the act was done; otherwise None, and any refusal is among the form's errors.

    Unless `quiet`, the next page confirms it in the words of the last log entry.
    """
    if request.method != "POST":
        return None
    try:
        key = one_time_key(request)
        if not form.is_valid():
            if not command.even_if_archived:
                require_unarchived(member.campaign)
            return answer_repeat(request, member)  # A repeat is often invalid because the first one worked.
        arguments = _arguments(form, form.cleaned_data)
        outcome = run(member, command, arguments, key=key, answer=then if callable(then) else lambda _: then)
    except Repeat as repeat:
        return _counted_once(request, repeat.answer)
    except Refusal as refusal:
        form.is_valid()
        form.add_error(None, str(refusal))
        return None
    if outcome.events and not quiet:
        messages.success(request, outcome.events[-1].text)
    return redirect(outcome.answer)


def perform(
    request: HttpRequest,
    member: Membership,
    command: Command[..., Result],
    *,
    then: str | Callable[[Result], str],
    refused: str = "",
    form: forms.BaseForm | None = None,
) -> HttpResponse:
    """For a lone button, which has nothing typed to keep: a refusal is shown on the page it returns to."""
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    form = form or forms.Form(request.POST)
    if done := submit(request, member, form, command, then=then):
        return done
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(refused or (member.campaign if callable(then) else then))


def form_page(
    request: HttpRequest,
    member: Membership,
    form: forms.BaseForm,
    command: Command[..., Result],
    *,
    then: str | Callable[[Result], str],
    template: str = "form_page.html",
    **context: Any,
) -> HttpResponse:
    """A page that is one form. The template takes `title`, `button`, `back` and perhaps `intro`."""
    return (
        (None if command.even_if_archived else archived.turn_away(request, member))
        or submit(request, member, form, command, then=then)
        or page(request, member, template, form=form, **context)
    )


@dataclass(frozen=True)
class ShownQuote:
    """A quote for what a form now holds, or why there is none."""

    payer: Army | None
    quote: Quote | None = None
    problem: str = ""

    @property
    def left_after(self) -> int | None:
        return self.payer.treasury - self.quote.total if self.payer and self.quote else None


def quote_page(
    request: HttpRequest,
    member: Membership,
    form: forms.BaseForm,
    *,
    payer: Army | Callable[[Values], Army | None],
    price: Callable[[Values], Quote],
    commit: Command[..., Result],
    then: str | Callable[[Result], str],
    template: str = "quote_page.html",
    quiet: bool = False,
    **context: Any,
) -> HttpResponse:
    """A form with a running quote. `commit` is given the seal of the quote that was on the screen.

    `price` gets the command's arguments. A field not yet filled in is priced at its initial value, so
    initial values take the cleaned form.
    """
    command = commit.given(agreed=request.POST.get("agreed", ""))
    if turned_away := archived.turn_away(request, member):
        return turned_away
    if "commit" in request.POST and (done := submit(request, member, form, command, then=then, quiet=quiet)):
        return done
    offer = _offer(form, payer, price)
    if request.headers.get("HX-Target") == "offer":
        return page(request, member, "quote_page.html#offer", offer=offer)
    return page(request, member, template, form=form, offer=offer, **context)


def _offer(
    form: forms.BaseForm, payer: Army | Callable[[Values], Army | None], price: Callable[[Values], Quote]
) -> ShownQuote:
    for field in form:
        if field.errors and not form.has_error(field.name, "required"):
            return ShownQuote(None, problem=f"{field.label}: {field.errors[0]}")
    values = {field.name: field.initial for field in form} | getattr(form, "cleaned_data", {})
    try:
        return ShownQuote(payer(values) if callable(payer) else payer, price(_arguments(form, values)))
    except Refusal as refusal:
        return ShownQuote(None, problem=str(refusal))

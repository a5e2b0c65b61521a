"""Who may open a page. To an outsider a campaign does not exist, nor does a hidden army to a player."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaign.core.boundary import bookkeeping
from campaign.core.prepared import prepared
from campaign.models import Army, Deputy, Membership, User
from campaign.models.base import InCampaign
from campaign.web.edit_form import BASED_ON
from campaign.web.guest_sessions import guest_in, was_guest_in
from campaign.web.limits import VISITOR_ACTIONS
from campaign.web.pages import page
from campaign.web.submitting import QUESTION_FIELD, answer_repeat, ask_first

VERSION_HEADER = "Stormcrow-Version"

Row = TypeVar("Row", bound=InCampaign)
MemberView = Callable[Concatenate[HttpRequest, Membership, ...], HttpResponse]
View = Callable[..., HttpResponse]


class Gone(Http404):
    """For a page that Back often leads to. Whoever opens it is told why, and taken elsewhere."""

    def __init__(self, why: str, *, instead: str) -> None:
        super().__init__(why)
        self.instead = instead


def signed_in_user(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def member_view(view: MemberView) -> View:
    """Hands the view the visitor's membership in place of the campaign's id."""

    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return _open_without_account(view, request, campaign_id, **kwargs)
        user = signed_in_user(request)
        member = only_or_404(_membership(user, campaign_id))
        member.user = user
        if not member.is_deputy:
            member.deputy_for = frozenset()  # Most members are not, and this saves their pages a query.
        return _open(view, request, member, **kwargs)

    return wrapper


def _open_without_account(
    view: MemberView, request: HttpRequest, campaign_id: int, **kwargs: Any
) -> HttpResponse:
    guest = guest_in(request, campaign_id)
    if guest and guest.is_visitor:
        too_fast = VISITOR_ACTIONS.refusal(request, guest.pk) if request.method == "POST" else None
        return too_fast or _open(view, request, guest, **kwargs)
    if not guest and was_guest_in(request, campaign_id):
        return _no_longer_here(request)
    return redirect_to_login(request.get_full_path())


def _no_longer_here(request: HttpRequest) -> HttpResponse:
    messages.info(
        request, "That sample or quick auction has been deleted, or you have continued it on another device."
    )
    return redirect("welcome")


@prepared
def _membership(user: User, campaign_id: int) -> QuerySet[Any]:
    rows = Membership.objects.filter(user=user, campaign=campaign_id).select_related("campaign")
    return rows.annotate(is_deputy=Exists(Deputy.objects.filter(member=OuterRef("pk"))))


def guest_view(view: MemberView) -> View:
    """For members, and for the guests of a quick campaign, who can open no other page of it."""
    for_members = member_view(view)

    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponse:
        guest = guest_in(request, campaign_id)
        if guest and not guest.is_visitor:
            return _open(view, request, guest, **kwargs)
        if not guest and was_guest_in(request, campaign_id):
            return _no_longer_here(request)
        return for_members(request, campaign_id, **kwargs)

    return wrapper


def _open(view: MemberView, request: HttpRequest, member: Membership, **kwargs: Any) -> HttpResponse:
    if request.headers.get(VERSION_HEADER) == str(member.campaign.version):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # A live page asked, and is up to date.
    if QUESTION_FIELD in request.POST:
        return ask_first(request, member)
    if BASED_ON in request.POST and not request.FILES and "HX-Request" not in request.headers:
        # The view reads what the form is compared with, so nothing may change between that and the write.
        with bookkeeping(member.campaign_id) as locked:
            member.campaign = locked.campaign
            return _answer(view, request, member, **kwargs)
    return _answer(view, request, member, **kwargs)


def _answer(view: MemberView, request: HttpRequest, member: Membership, **kwargs: Any) -> HttpResponse:
    try:
        return view(request, member, **kwargs)
    except PermissionDenied as denial:
        response = page(request, member, "403.html", exception=denial)  # With the campaign's navigation.
        response.status_code = HTTPStatus.FORBIDDEN
        return response
    except Http404 as missing:
        if isinstance(missing, Gone) and request.method == "GET":
            messages.info(request, str(missing))
            return redirect(missing.instead)
        # A form sent twice finds nothing there if the first sending removed it.
        if repeat := answer_repeat(request, member):
            return repeat
        raise


def gm_view(view: MemberView) -> View:
    @member_view
    @wraps(view)
    def wrapper(request: HttpRequest, member: Membership, /, **kwargs: Any) -> HttpResponse:
        if not member.is_gm:
            raise PermissionDenied("Only a GM can open this page.")
        return view(request, member, **kwargs)

    return wrapper


def needs_account(view: MemberView) -> MemberView:
    """For a page whose commands a visitor is refused. They are shown how to keep their sample instead."""

    @wraps(view)
    def wrapper(request: HttpRequest, member: Membership, /, **kwargs: Any) -> HttpResponse:
        if member.is_visitor:
            messages.info(request, "You need an account to use that page.")
            return redirect("campaign:keep_sample", member.campaign_id)
        return view(request, member, **kwargs)

    return wrapper


def find(member: Membership, rows: type[Row] | QuerySet[Row], pk: int) -> Row:
    row = get_object_or_404(rows, campaign_id=member.campaign_id, pk=pk)
    row.campaign = member.campaign
    return row


def only_or_404(rows: Sequence[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def asked_for(request: HttpRequest, name: str, rows: Iterable[Row]) -> Row | None:
    """The row whose id the query string gives under this name, if it is one of these."""
    return next((row for row in rows if str(row.pk) == request.GET.get(name)), None)


def require_sight(member: Membership, army: Army) -> Army:
    if not member.sees(army):
        raise Http404
    return army


def require_command(member: Membership, army: Army) -> Army:
    if not member.answers_for(require_sight(member, army)):
        raise PermissionDenied(f"Only its own player or a GM can act for {army}.")
    return army


def commanded_army(member: Membership, pk: int) -> Army:
    return require_command(member, find(member, Army, pk))

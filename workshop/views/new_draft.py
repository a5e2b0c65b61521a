"""The ways to begin a draft. Each form on a page is told by the name of its button."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.library.selectors import library
from campaign.market.selectors import market
from campaign.models import Design, Membership
from campaign.web.access import commanded_army, find, member_view, require_command
from campaign.web.pages import Link, back_to, page, paged, url
from campaign.web.submitting import perform, submit
from workshop.forms.drafts import DesignFileForm
from workshop.forms.mech import BlankChassisForm
from workshop.models import Draft
from workshop.rules.kinds import why_not_built
from workshop.selectors.drafts import own_designs, variants_for
from workshop.services import drafts

SEARCH_RESULTS = 12


def _upload_form(request: HttpRequest) -> DesignFileForm:
    form = DesignFileForm(request.POST, request.FILES) if "upload" in request.POST else DesignFileForm()
    form.is_valid()  # The file is parsed here, before the campaign is locked.
    return form


def _source(member: Membership, design_id: int) -> Design:
    return find(member, library.visible_designs(member), design_id)


@member_view
def refit(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    require_command(member, unit.army)
    upload = _upload_form(request)
    done = upload.is_bound and submit(
        request,
        member,
        upload,
        drafts.start_refit.given(unit=unit),
        then=Draft.get_absolute_url,
    )
    return done or page(
        request,
        member,
        "workshop/start_refit.html",
        title=f"Refit {unit}",
        intro="A refit changes a unit’s equipment. Choose where to start. "
        "You can edit the draft and see its price before you order.",
        back=back_to(unit),
        unit=unit,
        upload=upload,
        drafts=unit.drafts.all(),
        variants=variants_for(unit),
    )


@member_view
def refit_from(request: HttpRequest, member: Membership, unit_id: int, design_id: int) -> HttpResponse:
    unit, design = find(member, armies.units(), unit_id), _source(member, design_id)
    require_command(member, unit.army)
    return perform(
        request,
        member,
        drafts.start_refit.given(unit=unit, source=design),
        then=Draft.get_absolute_url,
        refused=url(member, "workshop:refit", unit.pk),
    )


@member_view
def fabricate(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army, campaign = commanded_army(member, army_id), member.campaign
    upload = _upload_form(request)
    blank = BlankChassisForm(
        request.POST if "blank" in request.POST else None, clan_goods=campaign.clan_goods
    )
    form: forms.Form = upload if upload.is_bound else blank
    done = form.is_bound and submit(
        request,
        member,
        form,
        drafts.start_fabrication.given(army=army),
        then=Draft.get_absolute_url,
    )
    words = request.GET.get("words", "").replace("\0", "")
    rows = paged(request, library.search(campaign, library.Search(words)), size=SEARCH_RESULTS)
    return done or page(
        request,
        member,
        "workshop/start_fabrication.html",
        title="Fabricate",
        intro=f"The factory at Outreach can build new units of any legal design for {army}. "
        "Choose a design to start from. You can edit it before you order.",
        back=Link("Workshop", url(member, "workshop:index")),
        army=army,
        upload=upload,
        blank=blank,
        words=words,
        own=own_designs(army),
        rows=rows,
        found=[
            (
                d,
                why_not_built(d.blueprint)
                or market.why_not_allowed(campaign, is_clan=d.is_clan, year=d.year),
            )
            for d in rows
        ],
    )


@member_view
def fabricate_from(request: HttpRequest, member: Membership, army_id: int, design_id: int) -> HttpResponse:
    army, design = commanded_army(member, army_id), _source(member, design_id)
    return perform(
        request,
        member,
        drafts.start_fabrication.given(army=army, source=design),
        then=Draft.get_absolute_url,
        refused=url(member, "workshop:fabricate", army.pk),
    )

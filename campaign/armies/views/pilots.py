from collections.abc import Iterator

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.units import HireForm, PilotForm
from campaign.armies.selectors import armies, careers
from campaign.armies.selectors.pilots import quote_skills, quote_training
from campaign.armies.services import pilots
from campaign.armies.views.armies import army_page, visible_army
from campaign.models import Army, Membership, Pilot
from campaign.rules.economy.pilots import REGULAR, Skills
from campaign.web.access import commanded_army, find, member_view, require_command
from campaign.web.pages import PAGE_SIZE, back_to, paged, url
from campaign.web.submitting import posted, quote_page

_HOW_SKILLS_WORK = (
    "Lower skills are better. An untrained 7/7 recruit is free. "
    "Each step of training lowers one skill by 1, and costs more than the step before."
)


def page_listing(member: Membership, pilot: Pilot) -> str:
    """The page of the army's Pilots tab that has this pilot, or would have if they were not retired."""
    roll = Pilot.all_objects.filter(Q(pk__in=pilot.army.pilots.all()) | Q(pk=pilot.pk))
    place = list(roll.values_list("pk", flat=True)).index(pilot.pk)
    return f"{url(member, 'campaign:pilots', pilot.army_id)}?page={place // PAGE_SIZE + 1}"


@member_view
def index(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id)
    recruit = armies.recruit_noun(member.campaign)
    roll = careers.with_tallies(armies.pilots(army))
    return army_page(request, member, army, "pilots", rows=paged(request, roll), recruit=recruit)


def _terms_of_hire(army: Army) -> Iterator[str]:
    campaign = army.campaign
    yield _HOW_SKILLS_WORK
    if campaign.uses_experience and not army.is_opposition:
        yield f"The best recruit you can hire is {REGULAR}."
    if campaign.salary and not army.is_opposition:
        yield f"Every recruit is then paid {campaign.money(campaign.salary)} a week."


@member_view
def hire(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = commanded_army(member, army_id)
    form = HireForm(posted(request), army=army, is_gm=member.is_gm, unit_id=request.GET.get("unit", ""))
    return quote_page(
        request,
        member,
        form,
        payer=army,
        price=lambda given: quote_skills(
            member.campaign,
            army=army,
            now=Skills(),
            wanted=given["skills"],
            waived=given.get("waived", False),
        ),
        commit=pilots.hire.given(army=army),
        then=army.get_absolute_url(),
        title=f"Hire a {armies.recruit_noun(member.campaign)}",
        intro=" ".join(_terms_of_hire(army)),
        button="Hire",
        back=back_to(army),
    )


@member_view
def train(request: HttpRequest, member: Membership, pilot_id: int) -> HttpResponse:
    pilot = find(member, Pilot, pilot_id)
    army = require_command(member, pilot.army)
    initial = {"name": pilot.name, "gunnery": pilot.gunnery, "piloting": pilot.piloting}
    if not army.is_opposition and (member.campaign.has_running_costs or pilot.salary is not None):
        initial["salary"] = pilot.salary
    return quote_page(
        request,
        member,
        PilotForm(
            posted(request), is_gm=member.is_gm, initial=initial, second_skill=pilot.words.second_skill
        ),
        payer=army,
        price=lambda given: quote_training(pilot, wanted=given["skills"], waived=given.get("waived", False)),
        commit=pilots.train.given(pilot=pilot),
        then=lambda _: page_listing(member, pilot),  # A new name may have moved them.
        title=f"Train or rename {pilot}",
        intro=f"Lower skills are better. {pilot} has {pilot.experience:,} experience to train with."
        if member.campaign.uses_experience and not army.is_opposition
        else _HOW_SKILLS_WORK,
        button="Save",
        back=back_to(army),
    )

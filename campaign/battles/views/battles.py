from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.armies.selectors.guarantees import unused_from_the_fixers
from campaign.battles.calendar_file import calendar_file
from campaign.battles.forms.battles import AmendBattleForm, BattleForm, NoRecoveryForm, PickForm, SidesForm
from campaign.battles.selectors import battles, stories
from campaign.battles.services import battles as services
from campaign.core import registry
from campaign.models import Battle, Combatant, Membership
from campaign.web.access import Gone, find, gm_view, member_view, require_command
from campaign.web.downloads import download
from campaign.web.pages import Link, absolute_url, back_to, live_page, paged, url
from campaign.web.submitting import form_page, perform, posted

_COMBATANTS = Combatant.objects.select_related("army__faction", "battle__site")


def commanded_combatant(member: Membership, combatant_id: int) -> Combatant:
    combatant = find(member, _COMBATANTS, combatant_id)
    require_command(member, combatant.army)
    return combatant


def require_play(member: Membership, combatant: Combatant) -> Combatant:
    """For the pages that a player who was lent the army may use too."""
    if not combatant.is_lent_to(member):
        require_command(member, combatant.army)
    return combatant


def played_combatant(member: Membership, combatant_id: int) -> Combatant:
    return require_play(member, find(member, _COMBATANTS, combatant_id))


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    return live_page(
        request,
        member,
        "campaign/battles/battles.html",
        rows=paged(request, battles.battles(member.campaign)),
        standings=stories.standings(member.campaign, with_hidden=member.is_gm),
    )


@gm_view
def plan(request: HttpRequest, member: Membership) -> HttpResponse:
    is_rolled = request.GET.get("against") == "opposition"
    form = BattleForm(posted(request), member=member, is_rolled=is_rolled)
    form.suggest(site_id=request.GET.get("site", ""), ally_ids=request.GET.getlist("ally"))

    def next_page(battle: Battle) -> str:
        opposition = battle.combatants.filter(army__is_opposition=True).last()
        if is_rolled and opposition:
            return url(member, "campaign:roll_opposition", opposition.pk)
        return battle.get_absolute_url()

    return form_page(
        request,
        member,
        form,
        services.plan,
        then=next_page,
        template="campaign/battles/plan.html",
        title="Set up a battle",
        intro="Armies on the same side are allies. Each picks its units, and then you start the battle.",
        button="Create the battle and roll a force" if is_rolled else "Create the battle",
        is_rolled=is_rolled,
        back=Link("Battles", url(member, "campaign:battles")),
    )


@gm_view
def amend(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    return form_page(
        request,
        member,
        AmendBattleForm(posted(request), battle=battle),
        services.amend.given(battle=battle),
        then=battle.get_absolute_url(),
        template="campaign/battles/amend.html",
        title=f"Change {battle}",
        button="Save",
        back=back_to(battle),
        battle=battle,
    )


@gm_view
def change_sides(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    if not battle.is_planned:
        raise Gone("The sides can change only before a battle starts.", instead=battle.get_absolute_url())
    return form_page(
        request,
        member,
        SidesForm(posted(request), member=member, battle=battle),
        services.change_sides.given(battle=battle),
        then=battle.get_absolute_url(),
        title=f"The sides in {battle}",
        intro=(
            "Armies that stay in the battle keep the units they picked. "
            "Money granted for the battle is not paid again or taken back."
        ),
        button="Save",
        back=back_to(battle),
    )


@member_view
def add_to_calendar(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    if battle.starts_at is None:
        raise Gone("The GM has not given a time for this battle.", instead=battle.get_absolute_url())
    address = absolute_url(request, battle.get_absolute_url())
    event = calendar_file(
        uid=address,
        title=f"{battle} ({member.campaign})",
        starts_at=battle.starts_at,
        notes=f"{battle.briefing}\n\n{address}".strip(),
        url=address,
        now=timezone.now(),
    )
    return download(event, battle.name, "ics", content_type="text/calendar; charset=utf-8")


@member_view
def detail(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle.objects.select_related("site"), battle_id)
    combatants = battles.order_of_battle(battle)
    forces = [battles.Force(combatant, member) for combatant in combatants]
    return live_page(
        request,
        member,
        "campaign/battles/battle.html",
        battle=battle,
        forces=forces,
        story=stories.story_of(battle, with_hidden=member.is_gm) if battle.is_over else None,
        asks_for_notes=battle.has_result or member.campaign.offers_companies,
        yet_to_tell=[each for each in combatants if member.plays(each.army) and not each.after_action_note],
        side_totals=battles.side_totals(forces),
        has_mul=any(force.in_the_mul for force in forces),
        awaits_no_report=battle.is_under_way and all(combatant.has_reported for combatant in combatants),
        undecided=[combatant.army.name for combatant in combatants if not combatant.has_picked],
        empty_handed=battles.sides_without_units(combatants),
        unrolled=[f.unit for c in combatants for f in c.fieldings.all() if f.unit.risks_its_rolls],
        panels=registry.panels_for(member, battle),
    )


@member_view
def pick(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    form = PickForm(posted(request), combatant=combatant)
    return form_page(
        request,
        member,
        form,
        services.pick.given(combatant=combatant),
        then=combatant.battle.get_absolute_url(),
        template="campaign/battles/pick.html",
        title=f"Pick units for {combatant.army}",
        intro=f"The battle is at {combatant.battle.site}. You can change this until it starts.",
        button="Field these units" if form.able else "Field no units",
        back=back_to(combatant.battle),
        battle=combatant.battle,
        army=combatant.army,
        was_rolled=combatant.rolled_units.exists(),
        candidates=form.candidates,
        guaranteed=unused_from_the_fixers(member.campaign, (each.unit for each in form.candidates)),
    )


@gm_view
def start(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    return perform(request, member, services.start.given(battle=battle), then=battle.get_absolute_url())


@gm_view
def call_off(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    return perform(request, member, services.call_off.given(battle=battle), then=battle.get_absolute_url())


@gm_view
def set_no_recovery(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    form = NoRecoveryForm(request.POST)
    return perform(
        request,
        member,
        services.set_no_recovery.given(combatant=combatant),
        then=combatant.battle.get_absolute_url(),
        form=form,
    )

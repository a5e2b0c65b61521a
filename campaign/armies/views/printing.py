"""Pages for the printer: a roster, and record sheets."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies, printing
from campaign.armies.views.armies import visible_army
from campaign.armies.views.record_sheets import RecordSheet
from campaign.armies.views.section_cards import LOSSES
from campaign.designs.machine import Machine
from campaign.designs.sheet import Role
from campaign.models import Battle, Combatant, Fielding, Membership, Unit
from campaign.rules.battles.force_value import force_total
from campaign.rules.words import tallied
from campaign.web.access import find, member_view, only_or_404, require_sight
from campaign.web.pages import Link, back_to, page


def _visible_units(member: Membership) -> QuerySet[Unit]:
    return armies.units().filter(army__in=armies.visible_to(member)).order_by("army", "pk")


def _sheets_page(
    request: HttpRequest,
    member: Membership,
    units: Iterable[Unit],
    *,
    rolled: Iterable[Fielding] = (),
    title: str,
    back: Link,
) -> HttpResponse:
    units = list(units)
    games = printing.games_of(member.campaign, units)
    notes = printing.game_notes(list(games.values())) if games else {}
    sheets = [RecordSheet(unit, games.get(unit.pk), notes.get(unit.pk, ())) for unit in units]
    sheets += [RecordSheet(fielding.unit, fielding) for fielding in rolled]
    return page(request, member, "campaign/armies/paper/sheets.html", sheets=sheets, title=title, back=back)


@member_view
def unit_sheet(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = only_or_404([each for each in armies.unit_with_id(member.campaign, unit_id) if not each.fate])
    require_sight(member, unit.army)
    back = back_to(unit)
    return _sheets_page(request, member, [unit], title=f"Record sheet for {unit}", back=back)


@member_view
def army_sheets(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id)
    units = armies.units().filter(army=army)
    return _sheets_page(request, member, units, title=f"Record sheets for {army}", back=back_to(army))


@member_view
def force_sheets(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = find(member, Combatant.objects.select_related("army", "battle"), combatant_id)
    if not combatant.is_lent_to(member):
        require_sight(member, combatant.army)
    rolled = printing.rolled_for(member, Combatant.objects.filter(pk=combatant.pk))
    units = armies.units().filter(fieldings__combatant=combatant).order_by("pk")
    back = back_to(combatant.battle)
    return _sheets_page(
        request, member, units, rolled=rolled, title=f"Record sheets for {combatant}", back=back
    )


@member_view
def battle_sheets(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    units = _visible_units(member).filter(fieldings__combatant__battle=battle)
    rolled = printing.rolled_for(member, battle.combatants.all())
    back = back_to(battle)
    return _sheets_page(request, member, units, rolled=rolled, title=f"Record sheets for {battle}", back=back)


@member_view
def roster(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id)
    holdings = armies.by_site(armies.roster(army).select_related("design__faction", "trip__destination"))
    units = [unit for holding in holdings for unit in holding.units]
    return page(
        request,
        member,
        "campaign/armies/paper/roster.html",
        title=f"Roster of {army}",
        back=back_to(army),
        army=army,
        lances=[(h.site, [(unit, _wants(unit.machine)) for unit in h.units]) for h in holdings],
        unit_count=len(units),
        total=force_total(unit.bv for unit in units),
        tons=sum(unit.design.tons or 0 for unit in units),
        reserves=[pilot for pilot in armies.pilots(army).filter(unit=None) if not pilot.is_dead],
        stores=[holding for holding in armies.stores_by_site(army) if holding.stock],
    )


def _wants(machine: Machine) -> list[str]:
    """What it lacks, beyond armor, in a few phrases."""
    sheet = machine.sheet
    attached = [section for section in sheet.sections if machine.is_attached(section)]
    hull = [section for section in sheet.sections if not section.is_troops]
    inside = [c for c in sheet.components if sheet.section(c.slot.section) in attached]
    shots, full = Counter[str](), Counter[str]()
    for each in (c for c in inside if c.role is Role.AMMO and machine.is_intact(c)):
        shots[each.name] += machine.shots_left(each)
        full[each.name] += each.shots
    lists = {
        "Structure damaged": [
            s.name.lower() for s in hull if s in attached and machine.structure_left(s) < s.structure
        ],
        "Hit": [c.name for c in inside if machine.hits_on(c)],
        "Not fitted": [c.name for c in inside if machine.is_absent(c)],
    }
    lost = (section for section in hull if section not in attached)
    return [
        *([f"Troopers: {machine.troopers_left} of {sheet.troopers}"] if machine.troopers_lost else []),
        *(f"{section.name}: {LOSSES[machine.section_state(section)].lower()}" for section in lost),
        *(f"{label}: {tallied(names)}" for label, names in lists.items() if names),
        *(
            f"{effect.name}: {effect.shown(left)} of {effect.points}"
            for effect in sheet.effects
            if (left := machine.points_left(effect)) < effect.points
        ),
        *(f"{name}: {shots[name]} of {full[name]}" for name in full if shots[name] < full[name]),
    ]

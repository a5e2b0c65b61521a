"""What the workshop shows on the campaign's own pages."""

from campaign.core.registry import Panel
from campaign.designs.machine import State
from campaign.models import Army, Membership, Unit
from workshop.rules.repairs.munitions import changeable_bins, describe_contents
from workshop.rules.stripping import fitted_parts
from workshop.selectors import repair_sites, repairs


def for_army(member: Membership, army: Army) -> Panel | None:
    needs = repairs.RepairNeeds(army, repairs.in_need_in(army))
    return Panel("workshop/panels/army.html", {"needs": needs}) if needs.repairable else None


def for_unit(member: Membership, unit: Unit) -> Panel | None:
    is_whole, commands = unit.state == State.READY, member.commands(unit.army)
    may_strip = commands and bool(fitted_parts(unit.machine)) and not repair_sites.why_no_stripping(unit)
    if is_whole and not may_strip:
        return None
    data = {"is_whole": is_whole, "bar": repairs.why_not_repairable(unit), "may_strip": may_strip}
    return Panel("workshop/panels/unit.html", data)


def munitions(member: Membership, unit: Unit) -> Panel | None:
    machine = unit.machine
    bins = [(machine.sheet.name_in_place(c), describe_contents(machine, c)) for c in changeable_bins(machine)]
    if not bins or machine.is_wreck:
        return None
    may_change = member.commands(unit.army) and not repairs.why_not_repairable(unit)
    return Panel("workshop/panels/munitions.html", {"bins": bins, "may_change": may_change})

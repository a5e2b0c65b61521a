"""What the factory shows on the campaign's own pages."""

from campaign.armies.selectors import armies
from campaign.core.registry import Panel
from campaign.designs.machine import State
from campaign.models import Army, Battle, Campaign, Design, Membership, Unit
from campaign.rules.jobs import Job
from workshop.forms.factory_orders import OwnDiceForm
from workshop.rules.kinds import why_not_built
from workshop.selectors import kinks, queue
from workshop.selectors.refit_estimates import estimate_refit


def for_dashboard(member: Membership, campaign: Campaign) -> Panel | None:
    orders = queue.first_open(member)
    return Panel("workshop/panels/open_orders.html", {"orders": orders}) if orders else None


def for_army(member: Membership, army: Army) -> Panel | None:
    orders = queue.first_open_of(member, army)
    return Panel("workshop/panels/open_orders.html", {"orders": orders}) if orders else None


def for_unit(member: Membership, unit: Unit) -> Panel | None:
    data = {
        "standing": kinks.status_of(member.campaign, unit) if unit.quirk else None,
        "game": kinks.game_of(unit) if unit.quirk and unit.job == Job.FIELDED else None,
        "order": next(iter(queue.open_on(unit)), None),
        "may_refit": member.commands(unit.army)
        and unit.state != State.WRECK
        and not why_not_built(unit.design.blueprint),
    }
    form = OwnDiceForm(None, campaign=member.campaign)
    return Panel("workshop/panels/refits.html", data | {"form": form}) if any(data.values()) else None


def for_battle(member: Membership, battle: Battle) -> Panel | None:
    games = [game for game in kinks.being_played(battle) if member.sees(game.fielding.unit.army)]
    return Panel("workshop/panels/game_kinks.html", {"games": games}) if games else None


def for_design(member: Membership, design: Design) -> Panel | None:
    if why_not_built(design.blueprint):
        return None
    commanded = armies.own_first(member)
    own = [army for army in commanded if member.plays(army)] or commanded[:1]
    return Panel("workshop/panels/fabricate.html", {"armies": own}) if own else None


def for_comparison(member: Membership, old: Design, new: Design) -> Panel:
    own = filter(member.plays, armies.own_first(member))
    data = {
        "estimate": estimate_refit(member.campaign, old, new),
        "units": old.units.filter(army__in=list(own)).exclude(state=State.WRECK),
    }
    return Panel("workshop/panels/refit_estimate.html", data)

"""Lances, deputies and pilots' careers."""

from campaign.armies.services import deputies, lances
from campaign.models import Army, Deputy, Membership, Unit
from tests.season.season import move


@move(0.6)
def arrange_lance(season):
    unit = season.any(Unit.objects.all())
    members = [unit, *season.some(season.suiting(Unit.objects, army=unit.army))]
    lance = {"name": season.any(["Command", "Fire", "Recon"]), "replaces": season.any(["", unit.lance])}
    return season.by(unit.army, lances.arrange, army=unit.army, units=members, **lance)


@move(0.4)
def appoint_deputy(season):
    army = season.any(Army.objects.exclude(player=None))
    member = season.any(Membership.objects.exclude(user=army.player))
    return season.by(army, deputies.appoint, army=army, member=member)


@move(0.2, after=(appoint_deputy,))
def dismiss_deputy(season):
    deputy = season.any(Deputy.objects.all())
    return season.by(deputy.army, deputies.dismiss, deputy=deputy)

"""Lances, deputies, pilots' careers, and showing them off."""

from campaign.armies.insignia import read_upload
from campaign.armies.selectors.pilots import quote_training
from campaign.armies.services import careers, deputies, lances, livery, pilots
from campaign.battles.services import reports
from campaign.gm.services import campaigns
from campaign.models import Army, Deputy, Fielding, Membership, Pilot, Unit
from campaign.rules.economy.pilots import Skills
from campaign.rules.livery import Colour
from campaign.showcase import services as showcase
from tests.season.moves.battles import REPORTING, by_reporter, plan_battle
from tests.season.season import move
from tests.support.files.pictures import picture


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


@move(6, after=(plan_battle,))
def set_kills(season):
    fielding = season.one(Fielding.objects, unit__pilot__isnull=False, has_typed_victims=False, **REPORTING)
    victims = ["An enemy"] * season.roll(3)
    return by_reporter(season, fielding.combatant, reports.set_kills, fielding=fielding, victims=victims)


@move(0.3)
def write_about_pilot(season):
    pilot = season.any(Pilot.objects.all())
    return season.by(pilot.army, careers.edit, pilot=pilot, callsign=f"No. {season.roll(9)}", notes="Lucky")


@move(0.3)
def set_abilities(season):
    abilities = season.some(["sniper", "hot_dog", "weapon_specialist PPC"])
    return season.by_gm(careers.set_abilities, pilot=season.any(Pilot.objects.all()), abilities=abilities)


@move(0.3)
def grant_experience(season):
    pilot = season.any(Pilot.objects.all())
    return season.by_gm(careers.edit, pilot=pilot, experience=pilot.experience + season.count(5))


@move(0.3)
def switch_experience(season):
    season.any(Fielding.objects.filter(experience__gt=0))  # It stays on until a pilot has earned some.
    return season.by_gm(campaigns.change_house_rules, uses_experience=not season.campaign.uses_experience)


@move(2, after=(switch_experience, grant_experience))
def train_with_experience(season):
    season.unless(not season.campaign.uses_experience)
    pilot = season.one(Pilot.objects, experience__gt=0, wounds__lt=6, army__is_opposition=False)
    skills = Skills(pilot.gunnery - 1, pilot.piloting)
    if pilot.piloting > pilot.gunnery:
        skills = Skills(pilot.gunnery, pilot.piloting - 1)
    agreed = season.agree(lambda: quote_training(pilot, wanted=skills))
    return season.by(pilot.army, pilots.train, pilot=pilot, name=pilot.name, skills=skills, agreed=agreed)


@move(0.2)
def change_livery(season):
    army = season.any(Army.objects.all())
    insignia = season.any([{}, {"insignia": read_upload(picture())}, {"remove_insignia": True}])
    return season.by(
        army, livery.change, army=army, colour=season.any(list(Colour)), story="Bold", **insignia
    )


@move(0.2)
def publish(season):
    return season.by_gm(showcase.publish)


@move(0.2, after=(publish,))
def take_down(season):
    return season.by_gm(showcase.take_down)

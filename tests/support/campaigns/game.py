"""A campaign to test in, with a GM, an owner, a rival and an outsider at hand."""

import secrets

from campaign.armies.selectors.travel import Shipment, plan_legs, quote_legs
from campaign.armies.services import armies, sites, stores, travel, units
from campaign.battles.services import battles, reports
from campaign.core.boundary import acting, acting_as_system
from campaign.designs.mech.samples import sample_mechs
from campaign.gm.services import campaigns, weeks
from campaign.library.services import library
from campaign.market.selectors import market
from campaign.models import Army, Campaign, Design, Event, Faction, Membership, Pilot, Unit, User
from campaign.rules.presets import Preset
from campaign.transfer.services import download
from tests.support.pages.visitor import Visitor


def account(name):
    return User.objects.get_or_create(username=name)[0]


def fresh(row):
    return type(row).objects.get(pk=row.pk)


class Game:
    """Alice plays the Ravens and Bob the Wolves. Kettle Ridge is a bare field with no store."""

    def __init__(self, preset):
        self.gm, self.alice, self.bob, self.outsider = map(account, ("gm", "alice", "bob", "olive"))
        self.pk = campaigns.start(
            founder=self.gm, name="Test season", preset=preset, key=secrets.token_hex()
        ).pk
        for player in (self.alice, self.bob):
            Membership.objects.create(campaign_id=self.pk, user=player)
        if preset is Preset.STARMARINES:
            self.house_rules(starting_funds=40)
        self.outreach = market.outreach(self.campaign)
        self.ridge = self.by_gm(sites.add, name="Kettle Ridge", travel_weeks=self.outreach.travel_weeks)
        self.ravens = self.army("Ravens", player=self.alice, faction="Norx")
        self.wolves = self.army("Wolves", player=self.bob, faction="Dran")

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.pk)

    def by(self, user, service, *args, **kwargs):
        """Call a service through the write boundary."""
        is_allowed = getattr(service, "even_if_archived", False)
        with acting(self.pk, user, even_if_archived=is_allowed) if user else acting_as_system(self.pk) as act:
            return service(act, *args, **kwargs)

    def by_gm(self, service, *args, **kwargs):
        return self.by(self.gm, service, *args, **kwargs)

    def download(self):
        """Its campaign file."""
        return download.file_for(Membership.objects.get(campaign=self.pk, user=self.gm))

    def visitor(self, user):
        return Visitor(user, self.pk)

    def house_rules(self, **values):
        self.by_gm(campaigns.change_house_rules, **values)

    def advance(self, times=1):
        for _ in range(times):
            self.by_gm(weeks.advance)

    def army(self, name, *, player=None, faction=None, **options):
        faction = Faction.objects.filter(campaign=self.pk, name=faction).first()
        return self.by_gm(armies.found, name=name, player=player, faction=faction, **options)

    def design(self, name="Tollkeeper TLK-5A", *, mech=None):
        """A design of the library, added from the sample 'Mechs (or from `mech`) if it is not there yet."""
        if not mech and (known := Design.objects.filter(campaign=self.pk, name=name).first()):
            return known
        design = library.design_row(
            self.campaign, mech or next(m for m in sample_mechs() if m.name == name), {}
        )
        design.save()
        return design

    def unit(self, army=None, design="Tollkeeper TLK-5A", *, site=None, piloted=True):
        """A unit that simply appears, at no charge."""
        army, site = army or self.ravens, site or self.outreach
        design = self.design(design) if isinstance(design, str) else design
        unit = self.by_gm(units.commission, army, design, site=site, origin=Unit.Origin.GRANTED, paid=0)
        if piloted:
            unit.pilot = Pilot.objects.create(
                campaign_id=self.pk,
                army=army,
                site=site,
                name=f"Pilot {unit.pk}",
                kind=design.crew_kind or "mech",
            )
            unit.save()
        return fresh(unit)

    def stock(self, part, count=1, *, army=None, site=None):
        self.by_gm(stores.add, army or self.ravens, site or self.outreach, part, count)

    def stores(self, army=None, site=None):
        piles = (army or self.ravens).stock.filter(site=site or self.outreach)
        return {pile.name: pile.count for pile in piles}

    def funds(self, army=None):
        return Army.objects.get(pk=(army or self.ravens).pk).treasury

    def log(self):
        return list(Event.objects.filter(campaign=self.pk).order_by("number").values_list("text", flat=True))

    def battle(self, *fielded, site=None, start=True):
        """The Ravens against the Wolves, where the units are."""
        site = site or (fresh(fielded[0]).site if fielded else self.ridge)
        battle = self.by_gm(battles.plan, name="Skirmish", site=site, sides={self.ravens: 1, self.wolves: 2})
        for combatant in battle.combatants.all():
            chosen = [unit for unit in fielded if unit.army_id == combatant.army_id]
            self.by_gm(battles.pick, combatant=combatant, chosen=chosen)
        if start:
            self.by_gm(battles.start, battle=battle)
        return fresh(battle)

    def fight(self, damage, *, no_recovery=False):
        """Play a whole battle. `damage` gives each fielded unit's sheet as its player marks it."""
        battle = self.battle(*damage)
        for combatant in battle.combatants.filter(has_reported=False):
            if no_recovery:
                self.by_gm(battles.set_no_recovery, combatant=combatant, barred=True)
            for fielding in combatant.fieldings.all():
                self.by_gm(reports.mark_damage, fielding=fielding, marked=damage[fielding.unit])
            self.by_gm(reports.file, combatant=combatant)
        return fresh(battle)

    def shipping_quote(self, load, origin, destination, army=None):
        legs = plan_legs(
            self.campaign, army=army or self.ravens, origin=origin, destination=destination, load=load
        )
        return quote_legs(self.campaign, legs, destination=destination)

    def ship(self, *shipped, to, load=None, origin=None):
        load = load or Shipment([fresh(unit) for unit in shipped])
        army = load.units[0].army if load.units else self.ravens
        origin = origin or load.units[0].site
        agreed = self.shipping_quote(load, origin, to, army).seal
        return self.by_gm(travel.ship, army=army, origin=origin, destination=to, load=load, agreed=agreed)

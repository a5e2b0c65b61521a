"""A campaign that has been played for weeks, of any size, with something afoot on every page."""

import itertools
import secrets
from dataclasses import dataclass
from unittest import mock

from auctions.models import Auction
from auctions.rules.moves import Action
from auctions.rules.turn_order import Call
from auctions.selectors.auction_state import state_of
from auctions.services import opening, selling, table
from campaign.armies.selectors.travel import Shipment, plan_legs, quote_legs
from campaign.armies.services import armies, sites, travel
from campaign.battles.selectors.battles import candidates
from campaign.battles.services import battles, reports
from campaign.core.boundary import acting
from campaign.designs.kinds import sample_designs
from campaign.gm.services import campaigns, weeks
from campaign.home.services.sample import moves
from campaign.library.services import library
from campaign.market.selectors.market import outreach
from campaign.models import Army, Campaign, Design, Membership, Unit, User
from campaign.rules.economy.pilots import REGULAR
from campaign.rules.presets import Preset
from campaign.rules.sites import Facility
from tests.support.campaigns.game import account
from workshop.selectors import repairs
from workshop.selectors.quotes import plan_order
from workshop.services import drafts, factory_orders
from workshop.services.repairs import file_order

LANCE = 4
MIX = ("mech", "vehicle", "mech", "battle armor", "mech", "infantry", "mech", "vehicle", "mech", "mech")


@dataclass
class Veteran:
    campaign: Campaign
    gm: User
    armies: list[Army]
    auction: Auction

    @property
    def pages(self):
        """By name: who opens it, and where it is. The army and the unit are ones with damage to repair."""
        army, root = self.armies[0], self.campaign.get_absolute_url()
        damaged = army.units.filter(state="damaged").first()
        return {
            "dashboard": (self.gm, f"{root}gm/"),
            "home": (army.player, root),
            "roster": (army.player, army.get_absolute_url()),
            "unit sheet": (army.player, damaged.get_absolute_url()),
            "auction room": (army.player, self.auction.get_absolute_url()),
            "workshop": (army.player, f"{root}workshop/"),
        }


def veteran(*, army_count, units_each, week_count, units_in_first=None):
    """Each week every army fights with a lance and repairs it. Every fifth has an auction and orders."""
    sizes = [units_in_first or units_each, *[units_each] * (army_count - 1)]
    seeds = (f"seed {number}" for number in itertools.count())
    with mock.patch("campaign.core.dice.new_secret", side_effect=seeds):
        gm = account("gm")
        campaign = campaigns.start(
            founder=gm, name="Long war", preset=Preset.BATTLETECH, key=secrets.token_hex()
        )
        with acting(campaign.pk, gm) as act:
            forces, front = _muster(act, sizes)
        for week in range(1, week_count + 1):
            with acting(campaign.pk, gm) as act:
                weeks.advance(act)
                _play_week(act, forces, front, week, is_last=week == week_count)
        with acting(campaign.pk, gm) as act:
            auction = _leave_things_afoot(act, forces, front)
    return Veteran(act.campaign, gm, forces, auction)


def _muster(act, sizes):
    designs = Design.objects.bulk_create(
        library.design_row(act.campaign, each, {}) for each in sample_designs()
    )
    on_sale = {
        kind: itertools.cycle([design for design in designs if design.kind == kind and not design.is_clan])
        for kind in MIX
    }
    table.fill(act)
    front = sites.add(act, name="The front", travel_weeks=1, facility=Facility.FIELD_WORKSHOP, markup=25)
    forces = []
    for number, size in enumerate(sizes, start=1):
        player = Membership.objects.create(campaign=act.campaign, user=account(f"player{number}")).user
        forces.append(army := armies.found(act, name=f"Company {number}", player=player))
        armies.grant(act, army=army, amount=100_000_000 * size, reason="War chest")
        for place, kind in zip(range(size), itertools.cycle(MIX)):
            unit = moves.buy(act, act.load(army), next(on_sale[kind]))
            moves.hire(act, unit, f"Pilot {number}-{place}", REGULAR)
        moves.ship_everything(act, act.load(army), front)
    return forces, front


def _play_week(act, forces, front, week, *, is_last):
    for pair in zip(forces[::2], forces[1::2], strict=True):
        _fight(act, pair, front, week)
    for army in forces[len(forces) // 2 :] if is_last else forces:
        _repair(act, act.load(army))
    if week % 5 == 0:
        _play_auction(act, opening.open_among(act, armies=forces[-8:]), stop_at_lot=None)
        for army in forces[week // 5 % 8 :: 8]:
            _fabricate(act, army)


def _fight(act, pair, front, week):
    battle = battles.plan(act, name=f"{pair[0]} in week {week}", site=front, sides={pair[0]: 1, pair[1]: 2})
    for combatant in battle.combatants.all():
        able = [each.unit for each in candidates(combatant) if not each.obstacle]
        battles.pick(act, combatant=combatant, chosen=(able * 2)[week % len(able) :][: min(LANCE, len(able))])
    battles.start(act, battle=battle)
    for combatant in battle.combatants.all():
        for fielding in combatant.fieldings.select_related("unit__design"):
            marked = fielding.unit.condition
            if fielding.unit.state == "ready":
                armored = [each.code for each in fielding.unit.design.sheet.sections if each.armor]
                marked = moves.shot_up(fielding.unit, scarred=armored[1:3])
            reports.mark_damage(act, fielding=fielding, marked=marked)
        reports.file(act, combatant=combatant)


def _repair(act, army):
    if suggested := repairs.suggested_order(army):
        file_order(act, army=army, choices=suggested.choices, agreed=suggested.quote.seal)


def _fabricate(act, army):
    design = Design.objects.filter(campaign=act.campaign, kind="mech").earliest("cost")
    draft = drafts.start_fabrication(act, army=army, source=design)
    factory_orders.file(act, draft=draft, agreed=plan_order(act.campaign, draft).quote.seal)


def _play_auction(act, auction, *, stop_at_lot):
    """The first two lots draw six bids each, and the rest none."""
    if (state := state_of(act.load(auction))).auction.stage == Auction.Stage.CALL:
        opening.call(act, auction=auction, army=state.awaited[0].army, called=Call.ODD)
    while lot := (state := state_of(act.load(auction))).on_the_block:
        sale = state.sale(lot)
        if sale.bid_count == 6 and lot.number == stop_at_lot:
            return
        wanted = lot.number <= 2 and sale.bid_count < 6
        action = (Action.BID if wanted else Action.PASS) if sale.is_taking_bids else Action.PAY
        selling.move(
            act,
            auction=auction,
            army=state.awaited[0].army,
            turn_number=state.auction.turn_number,
            action=action,
            amount=sale.least_bid if action is Action.BID else 0,
        )


def _leave_things_afoot(act, forces, front):
    for army in forces[::2]:
        _fabricate(act, army)
    for pair in zip(forces[::2], forces[1::2], strict=True):
        battles.plan(act, name=f"Return of {pair[0]}", site=front, sides={pair[0]: 1, pair[1]: 2})
    for army in forces[1::2]:
        load = Shipment([Unit.objects.filter(army=army, site=front).last()])
        where = {"army": act.load(army), "origin": front, "destination": outreach(act.campaign), "load": load}
        quote = quote_legs(act.campaign, plan_legs(act.campaign, **where), destination=where["destination"])
        travel.ship(act, **where, agreed=quote.seal)
    auction = opening.open_among(act, armies=forces[:8])
    _play_auction(act, auction, stop_at_lot=2)
    return auction

"""A sample campaign, played on until it has a row of every kind."""

import secrets
import zlib
from unittest import mock

from django.utils import timezone

from campaign.api.services import make_token
from campaign.armies.insignia import read_upload
from campaign.armies.services import armies, deputies, lances, livery
from campaign.battles.services import battles, opposition
from campaign.core.boundary import acting
from campaign.designs.mul import Entity, EntityKind
from campaign.designs.sheet import Category
from campaign.home.services import sample
from campaign.home.services.sample import moves
from campaign.library.services import armouries, factions
from campaign.market.selectors.trades import TradeSide
from campaign.market.services import contracts, offers, trades
from campaign.models import Army, Battle, Campaign, Design, DesignImport, Membership, OriginalFile, Unit
from campaign.people.services import invitations
from campaign.rules.armament.armouries import ArmouryItem
from campaign.rules.economy.pilots import Skills
from campaign.rules.presets import Preset
from campaign.showcase import services as showcase
from tests.support.campaigns.game import account
from tests.support.files.pictures import picture
from workshop.services import drafts


def lived_in(gm, preset):
    with mock.patch("campaign.core.dice.new_secret", return_value="the same dice every time"):
        campaign = sample.make(founder=gm, preset=Preset(preset), key=secrets.token_hex())
    with acting(campaign.pk, gm) as act:
        own, rival, *_ = Army.objects.filter(campaign=campaign)
        deputy = Membership.objects.create(campaign=campaign, user=account("deputy"))
        deputies.appoint(act, army=own, member=deputy)
        add_one_of_everything(act, own, rival, own.units.get(origin=Unit.Origin.FABRICATED))
    return Campaign.objects.get(pk=campaign.pk)


def add_one_of_everything(act, own, rival, spare):
    """`spare` is a unit of `own` with no pilot."""
    campaign = act.campaign
    moves.hire(act, spare, "Spare", Skills())
    lances.arrange(act, army=own, name="Reserve", units=[spare])
    livery.change(act, army=own, colour=own.colour, story=own.story, insignia=read_upload(picture()))
    showcase.publish(act)
    drafts.start_refit(act, unit=own.units.first())
    invitations.invite(act, as_gm=False)
    make_token(act, name="Roster spreadsheet", is_read_only=True)
    pirates = factions.save(act, faction=None, name="Pirates")
    armouries.save(act, faction=pirates, armament=None, listing=ArmouryItem("Harpoon", Category.MISSILE, 3))
    DesignImport.objects.create(campaign=campaign, name="units.zip", uploads=[], total=1)
    escort = contracts.post(act, name="Escort", site=spare.site, retainer=1, bonuses={"On time": 2})
    contracts.take(act, contract=escort, army=own)
    escort.engagements.get().expenses.create(campaign=campaign, label="Freight", cost=2, percent=50)
    offers.post(act, ware=Design.objects.filter(campaign=campaign, built_for=None).first(), price=1)
    armies.grant(act, army=own, amount=1, reason="For the trade")
    trades.propose(act, site=spare.site, gives=TradeSide(own, 1), asks=TradeSide(rival), note="A loan")
    ambush = battles.plan(
        act,
        name="Ambush",
        site=spare.site,
        sides={own: 1},
        new_opposition="Bandits",
        briefing="Hold.",
        starts_at=timezone.now(),
    )
    library_design = (
        Design.objects.filter(campaign=campaign, built_for=None).exclude(faction__armies=own).first()
    )
    opposition.accept(act, combatant=ambush.combatants.get(side=2), designs=[library_design], skills=Skills())
    drill = battles.plan(act, name="Drill", site=spare.site, sides={own: 1, rival: 2})
    moves.field_everyone(act, drill, [own, rival])
    battles.start(act, battle=Battle.objects.get(pk=drill.pk))
    file = drill.result_files.create(
        campaign=campaign,
        brought_by=drill.combatants.first(),
        name="salvage.mul",
        listed=[
            Entity("Tollkeeper", "TLK-5A").to_data(),
            Entity("Mudlark", kind=EntityKind.VEHICLE).to_data(),
        ],
    )
    OriginalFile.objects.create(
        campaign=campaign, result_file=file, checksum="0" * 64, packed=zlib.compress(b"<unit/>")
    )

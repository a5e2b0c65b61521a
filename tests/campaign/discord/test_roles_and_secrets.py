"""Every interaction, tried in every role. A new one fails here until it is given a place in the table."""

import json

import pytest

from auctions.discord import maximums, moves
from auctions.models import StandingOrders
from auctions.rules.moves import Action
from auctions.rules.turn_order import Call
from auctions.services import opening, table
from campaign.battles.services import battles, stories
from campaign.discord import linking, registration, registry, slash_commands
from campaign.models import Membership
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.game import account, fresh
from tests.support.servers.discord_application import BUTTON, MODAL_SUBMIT
from tests.support.transactions import undone
from tests.workshop.repairs.repairing import damaged, lost, report
from workshop import discord as repair
from workshop.selectors import repairs

pytestmark = pytest.mark.once

HIDDEN_ARMY, SECRET_MAXIMUM = "Nightjars", 7_654_321
MEMBERS = {"gm", "owner", "rival", "onlooker"}
ITS_PLAYER_OR_A_GM = {"gm", "owner"}

# Who gets what they asked for, when it is about the owner's army.
TABLE = {
    "/army": {"owner"},
    "/auction": MEMBERS,
    "/link": {"gm"},
    "/repair": {"owner"},
    "/standings": MEMBERS,
    "/waiting": MEMBERS,
    "army": MEMBERS,
    "ask-bid": ITS_PLAYER_OR_A_GM,
    "ask-maximum": {"owner"},
    "bid": {"owner"},  # A GM is first asked to confirm, which is a `move`.
    "call": ITS_PLAYER_OR_A_GM,
    "file-repairs": ITS_PLAYER_OR_A_GM,
    "link": {"gm"},
    "maximum": {"owner"},
    "move": ITS_PLAYER_OR_A_GM,
    "quote-repairs": ITS_PLAYER_OR_A_GM,
    "roll": ITS_PLAYER_OR_A_GM,
}


def test_every_interaction_is_in_the_table():
    names = [control.name for control in (*registry.controls, *registry.prompt_openers)]
    assert sorted([*names, *(f"/{name}" for name in registration.descriptions())]) == sorted(TABLE)


class Scene:
    """The Ravens are damaged, and are awaited in three auctions: to bid, to call and to roll.

    The Wolves have left a secret maximum. A hidden army has lost one battle and is to fight another.
    """

    def __init__(self, game, discord, loaded_dice):
        self.game, self.discord = game, discord
        Membership.objects.create(campaign_id=game.pk, user=account("onlooker"))
        users = {"gm": game.gm, "owner": game.alice, "rival": game.bob, "onlooker": account("onlooker")}
        users |= {"outsider": game.outsider, "stranger": None}
        self.people = {name: discord.person(user) for name, user in users.items()}

        damaged(game, report(CT=lost(9)))
        crows = game.army("Crows")
        self.hidden = game.army(HIDDEN_ARMY, is_opposition=True)
        battle = game.fight({game.unit(): report(), game.unit(game.wolves): report(CT=lost(2))})
        game.by_gm(stories.give_result, battle=battle, winner=1)
        battle.combatants.filter(army=game.wolves).update(army=self.hidden)
        sides = {game.ravens: 1, game.wolves: 1, self.hidden: 2}
        ambush = game.by_gm(battles.plan, name="Ambush", site=game.ridge, sides=sides)
        game.by_gm(table.fill)
        self.room = Room.open(game, loaded_dice, ROMMEL, KRAITS, battle=ambush)
        self.room.leave(game.wolves, None, SECRET_MAXIMUM)
        self.calling = game.by_gm(opening.open_among, armies=[game.ravens, game.wolves])
        game.house_rules(typed_dice=True)
        self.rolling = game.by_gm(opening.open_among, armies=[game.ravens, game.wolves, crows])
        self.people["gm"].links()

    def attempts(self, army):
        """By name: a custom id, what is typed, and how to tell from the reply that it worked."""
        game, auction, version = self.game, self.room.auction.pk, self.game.campaign.version
        seen, state = (auction, 1, self.room.turn_number), self.room.state
        amount = state.sale(state.on_the_block).least_bid_that_sells
        seal = repairs.suggested_order(fresh(game.ravens)).quote.seal

        def says(words):
            return lambda reply: words in reply.text

        def acts(reply):
            return game.campaign.version > version

        def is_a_prompt(reply):
            return "title" in reply.body

        def leaves_orders(reply):
            return StandingOrders.objects.filter(bidder__army=army).exists()

        return {
            "/army": (None, None, says("**Ravens**")),
            "/auction": (None, None, says("Treasuries")),
            "/link": (None, None, says("Which campaign")),
            "/repair": (None, None, says("repairs for Ravens")),
            "/standings": (None, None, says("Ravens: won 1")),
            "/waiting": (None, None, says("aiting on you")),
            "army": (slash_commands.show_army.carrying(army.pk), None, says("Treasury")),
            "ask-bid": (moves.ask_amount.carrying(*seen), None, is_a_prompt),
            "ask-maximum": (maximums.ask.carrying(auction, 1, army.pk), None, is_a_prompt),
            "bid": (moves.bid_amount.carrying(*seen), {"amount": str(amount)}, acts),
            "call": (moves.call.carrying(self.calling.pk, Call.ODD, army.pk), None, acts),
            "file-repairs": (repair.file.carrying(army.pk, seal), None, acts),
            "link": (linking.link.carrying(game.pk), None, says("now linked")),
            "maximum": (
                maximums.leave.carrying(auction, army.pk),
                {"lot": "2", "maximum": "0"},
                leaves_orders,
            ),
            "move": (moves.move.carrying(*seen, Action.PASS, 0, army.pk), None, acts),
            "quote-repairs": (repair.show_quote.carrying(army.pk), None, says("They cost")),
            "roll": (
                moves.roll.carrying(self.rolling.pk, fresh(self.rolling).turn_number, army.pk),
                None,
                acts,
            ),
        }

    def send(self, person, name, custom_id, typed):
        if custom_id is None:
            return person.types(name)
        boxes = [{"component": {"custom_id": box, "value": value}} for box, value in (typed or {}).items()]
        data = {"custom_id": custom_id, "components": boxes}
        if typed:
            return self.discord.interact(person, MODAL_SUBMIT, data)
        return self.discord.interact(person, BUTTON, data, self.discord.newest)

    def sweep(self, army):
        """By interaction, the roles that it worked for."""
        worked = {name: set() for name in TABLE}
        for name, (custom_id, typed, has_worked) in self.attempts(army).items():
            for role, person in self.people.items():
                with undone():
                    version = self.game.campaign.version
                    reply = self.send(person, name, custom_id, typed)
                    assert reply is None or reply.reader == person.id, (name, role)
                    if has_worked(reply):
                        worked[name].add(role)
                    else:
                        assert reply.text, (name, role)
                        assert self.game.campaign.version == version, (name, role)
        return worked


@pytest.fixture
def scene(game, discord, loaded_dice):
    return Scene(game, discord, loaded_dice)


def test_each_interaction_works_for_those_in_the_table_and_refuses_the_rest_privately(scene):
    assert scene.sweep(scene.game.ravens) == TABLE


@pytest.mark.slow
def test_no_answer_and_no_message_holds_a_hidden_armys_name_or_a_secret_maximum(scene, discord):
    gm = scene.game.visitor(scene.game.gm)
    assert HIDDEN_ARMY in gm.read("campaign:home")
    assert HIDDEN_ARMY in gm.read("campaign:battles").partition("Standings")[2]
    scene.sweep(scene.game.ravens)
    scene.sweep(scene.hidden)
    said = [json.dumps(shown.body, ensure_ascii=False).replace(",", "") for shown in discord.history]
    assert len(said) > 150
    assert [text for text in said if HIDDEN_ARMY in text or str(SECRET_MAXIMUM) in text] == []


def test_a_maximum_is_repeated_only_to_whoever_has_just_typed_it(scene, discord):
    rival = scene.people["rival"]
    rival.fills(rival.presses("Secret maximum…", on=discord.messages()[1]), maximum=str(SECRET_MAXIMUM))
    scene.room.play("Ravens pass")
    for person in scene.people.values():
        person.types("/auction")
    readers = [each.reader for each in discord.history if f"{SECRET_MAXIMUM:,}" in json.dumps(each.body)]
    assert readers == [rival.id]

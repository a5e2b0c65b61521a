"""Every command at once, so that a new one is held to the same lines with no test of its own."""

from functools import reduce

import pytest
from django.urls import get_resolver

from auctions.services import quick
from campaign.armies.services import armies, pilots, sites
from campaign.battles.services import reports
from campaign.core.boundary import acting
from campaign.core.commands import ANYONE, GM, MEMBER, Repeat, every_command, run
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.sheet import Slot
from campaign.gm.services import campaigns, corrections
from campaign.library.services import library
from campaign.market.selectors.trades import TradeSide
from campaign.market.services import trades
from campaign.models import Army, Membership, Pilot
from campaign.rules.economy.pilots import Skills
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal, RefusalCode
from tests.support.campaigns.game import Game, account, fresh
from tests.support.campaigns.lived_in import lived_in

assert get_resolver().url_patterns  # Loading the pages declares every command.


def name_of(command):
    return f"{command.service.__module__.rpartition('.')[2]}.{command.service.__name__}"


def refusal_of(member, command, **arguments):
    with pytest.raises(Refusal) as refused:
        run(member, command, arguments, key=None)
    return refused.value


def member_of(game, user):
    return Membership(campaign_id=game.pk, user=user)


def test_an_outsider_can_do_nothing_but_follow_an_invitation(game):
    outsider = member_of(game, game.outsider)
    let_in = [each for each in every_command if refusal_of(outsider, each).code != RefusalCode.NOT_A_MEMBER]
    assert [(name_of(each), each.role) for each in let_in] == [("invitations.join", ANYONE)]


def test_a_player_can_run_no_command_of_the_gm_or_of_another_army(db):
    campaign = lived_in(account("gm"), "battletech")
    onlooker = Membership.objects.create(campaign=campaign, user=account("onlooker"))
    for command in every_command:
        if command.role not in (MEMBER, ANYONE):
            arguments = {} if command.role is GM else something_of_an_army(command, campaign)
            assert refusal_of(onlooker, command, **arguments).code == RefusalCode.NOT_ALLOWED, name_of(
                command
            )


def something_of_an_army(command, campaign):
    """The argument that the command's role looks at. It is the first thing to be checked."""
    name, *steps = command.role.path_to_army
    in_sight = Army.objects.filter(campaign=campaign, is_hidden=False)
    if name == "gives":
        return {name: TradeSide(in_sight.first())}
    model = Pilot if name == "row" else command.parameters.types[name]
    for row in model.objects.filter(campaign=campaign):
        if reduce(lambda holder, step: holder and getattr(holder, step), steps, row) in in_sight:
            return {name: row}
    raise AssertionError(f"No {model.__name__} leads to an army by way of {steps}.")


def test_the_commands_that_any_member_may_run_concern_only_that_member():
    assert {name_of(each) for each in every_command if each.role is MEMBER} == {
        "armies.found",
        "deputies.dismiss",
        "outlets.choose_mail",
        "outlets.test_mail",
        "people.leave",
        "quick.agree_costs",
        "quick.move_seat",
        "quick.share_device",
        "quick.stop_sharing_device",
        "quick.take_rivals_seat",
        "services.make_token",
        "services.revoke_token",
    }


NOT_FOR_INPUT = ("json_schema_input_schema", "metadata", "serialization")
LIMITS = {"int": {"ge", "le"}, "str": {"max_length", "pattern"}, "any": {"a type"}}


def unlimited(schema):
    if isinstance(schema, dict):
        if isinstance(kind := schema.get("type"), str) and LIMITS.get(kind, set()) - schema.keys():
            yield kind
        yield from unlimited([part for key, part in schema.items() if key not in NOT_FOR_INPUT])
    elif isinstance(schema, list | tuple):
        for part in schema:
            yield from unlimited(part)


def test_every_number_and_text_that_a_command_takes_has_limits():
    lacking = [
        (name_of(command), name, kind)
        for command in every_command
        for name, adapter in command.parameters.adapters.items()
        for kind in unlimited(adapter.core_schema)
    ]
    assert lacking == []


BAD_INPUT = {
    "a negative trade": lambda game: (
        trades.propose,
        {"gives": TradeSide(game.ravens, -1000), "asks": TradeSide(game.wolves), "site": game.outreach},
    ),
    "a 5,000-letter name": lambda game: (armies.edit, {"name": "x" * 5000, "army": game.ravens}),
    "a name of spaces": lambda game: (armies.found, {"name": "  ", "player": None}),
    "a NUL": lambda game: (armies.spend, {"reason": "a\0b", "army": game.ravens, "amount": 1}),
    "a fraction of a C-bill": lambda game: (
        armies.grant,
        {"amount": 1.5, "army": game.ravens, "reason": "x"},
    ),
    "an army's treasury": lambda game: (armies.edit, {"treasury": 1, "army": game.ravens}),
    "the campaign's week": lambda game: (campaigns.change_house_rules, {"week": 99}),
    "a rate above the model's limit": lambda game: (campaigns.change_house_rules, {"wreck_percent": 101}),
    "an unknown choice": lambda game: (sites.edit, {"gravity": "crushing", "site": game.ridge}),
    "a modifier with no reason": lambda game: (
        sites.edit,
        {"repair_modifier_reason": "", "repair_modifier": 2, "site": game.ridge},
    ),
    "a site in an army's place": lambda game: (
        armies.grant,
        {"army": game.ridge, "amount": 1, "reason": "x"},
    ),
    "a skill below 0": lambda game: (
        pilots.hire,
        {"skills": Skills(-1, 0), "army": game.ravens, "name": "Ace", "waived": True, "agreed": ""},
    ),
}


@pytest.mark.parametrize("case", BAD_INPUT)
def test_bad_input_is_refused_with_its_field_and_changes_nothing(game, case):
    """Each case gives the faulty argument first."""
    command, arguments = BAD_INPUT[case](game)
    version = game.campaign.version
    refusal = refusal_of(member_of(game, game.gm), command, **arguments)
    assert (refusal.code, refusal.field) == (RefusalCode.INVALID_INPUT, next(iter(arguments)))
    assert game.campaign.version == version


def test_a_refusal_of_input_says_what_is_wrong(game):
    gm, grant = member_of(game, game.gm), armies.grant.given(army=game.ravens)
    assert str(refusal_of(gm, grant, amount=5)) == "“reason” is missing."
    assert str(refusal_of(gm, grant, amount=0)) == "“amount” should be greater than or equal to 1."
    assert str(refusal_of(gm, grant, reason="x" * 201)) == "“reason” should have at most 200 characters."


def test_a_row_of_another_campaign_is_not_found_however_deep_it_lies(game):
    stranger = TradeSide(Game(Preset.BATTLETECH).wolves)
    sides = {"gives": TradeSide(game.ravens, 5), "asks": stranger}
    refusal = refusal_of(member_of(game, game.gm), trades.propose, site=game.outreach, **sides)
    assert refusal.code == RefusalCode.NOT_FOUND


def test_to_a_player_a_hidden_army_is_not_found(game):
    sides = {"gives": TradeSide(game.ravens, 5), "asks": TradeSide(game.army("Pirates", is_opposition=True))}
    refusal = refusal_of(member_of(game, game.alice), trades.propose, site=game.outreach, **sides)
    assert refusal.code == RefusalCode.NOT_FOUND


def test_the_role_is_read_under_the_lock_and_not_from_the_membership_at_hand(game):
    was_gm = Membership(campaign_id=game.pk, user=game.alice, is_gm=True)
    assert refusal_of(was_gm, campaigns.reveal_seed).code == RefusalCode.NOT_ALLOWED


def test_nobody_is_not_the_system(game):
    with pytest.raises(Refusal, match="no longer a member"), acting(game.pk, None) as act:
        campaigns.reveal_seed(act)


def test_a_key_has_one_effect_for_each_member_and_a_repeat_gets_the_first_answer(game):
    before, spend = game.funds(), armies.spend.given(army=game.ravens, amount=10, reason="Paint")
    run(member_of(game, game.alice), spend, key="once", answer=lambda _: "first")
    with pytest.raises(Repeat) as repeat:
        run(member_of(game, game.alice), spend, key="once", answer=lambda _: "second")
    run(member_of(game, game.gm), spend, key="once")
    assert repeat.value.answer == "first"
    assert fresh(game.ravens).treasury == before - 20


@pytest.mark.parametrize(
    "marked",
    [
        Condition({"LA": SectionCondition(armor_lost=-1)}),
        Condition({"LA": SectionCondition(armor_lost=9999)}),
        Condition({"LA": SectionCondition(rear_lost=1)}),
        Condition({"tail": SectionCondition(armor_lost=1)}),
        Condition(hits=frozenset([Slot("LA", 99)])),
        Condition(shots_fired={Slot("LA", 1): -5}),
    ],
)
def test_marks_that_no_sheet_could_bear_are_refused(game, marked):
    gm, unit = member_of(game, game.gm), game.unit()
    assert refusal_of(gm, corrections.set_condition, unit=unit, marked=marked, reason="x").field == "marked"
    fielding = game.battle(unit).combatants.get(army=game.ravens).fieldings.get()
    assert refusal_of(gm, reports.mark_damage, fielding=fielding, marked=marked).field == "marked"


def test_a_guest_can_only_bid_and_arrange_the_seats(db):
    player = quick.QuickPlayer("Norx", 40)
    auction = quick.start(host=player, rival=quick.QuickPlayer("Dran", 40), on_one_device=False, key="k")
    host = Membership(campaign=auction.campaign, user=auction.host.player)
    for command in every_command:
        if not command.for_guests_too:
            assert "guest" in str(refusal_of(host, command)), name_of(command)
    open_to_them = {name_of(each) for each in every_command if each.for_guests_too}
    assert {name for name in open_to_them if not name.startswith("quick.")} == {
        "opening.call",
        "selling.move",
        "standing_orders.leave",
    }
    assert refusal_of(host, quick.take_rivals_seat).code == RefusalCode.NOT_ALLOWED


def test_an_item_on_the_equipment_list_cannot_be_given_a_price(game):
    laser = {"key": "is-medium-laser", "name": "Medium Laser", "price": 1}
    assert refusal_of(member_of(game, game.gm), library.price_item, **laser).field == "key"

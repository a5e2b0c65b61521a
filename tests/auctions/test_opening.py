import pytest

from auctions.rules.transcript_format import write
from auctions.rules.turn_order import Call
from auctions.services import opening, rulings
from campaign.armies.services import armies
from campaign.battles.services import battles
from campaign.library.services import factions
from campaign.models import Roll
from campaign.rules.refusal import Refusal
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room, plan_battle
from tests.support.campaigns.game import fresh


@pytest.fixture
def three(marines):
    return [marines.ravens, marines.wolves, marines.army("Moles", faction="Ghoul")]


@pytest.mark.parametrize(
    ("flag", "reason"),
    [("uses_vehicles", "Wolves uses no vehicles"), ("has_drivers", "Wolves has nobody to drive")],
)
def test_f1_every_army_must_use_and_drive_vehicles_unless_it_overrides_its_faction(marines, flag, reason):
    battle = plan_battle(marines)
    marines.by_gm(factions.save, faction=marines.wolves.faction, **{"name": "Dran", flag: False})
    with pytest.raises(Refusal, match=reason):
        marines.by_gm(opening.open_for_battle, battle=battle)
    marines.by_gm(armies.edit, army=marines.wolves, **{f"{flag}_override": True})
    assert marines.by_gm(opening.open_for_battle, battle=battle).is_open


def test_f1_an_auction_comes_before_its_battle(marines):
    with pytest.raises(Refusal, match="already under way"):
        marines.by_gm(opening.open_for_battle, battle=marines.battle())


def test_f1_it_takes_a_gm_and_two_armies_that_can_bid(marines):
    hidden = marines.army("Lurkers", is_opposition=True)
    with pytest.raises(Refusal, match="Only a GM"):
        marines.by(marines.alice, opening.open_among, armies=[marines.ravens, marines.wolves])
    with pytest.raises(Refusal, match="at least two armies"):
        marines.by_gm(opening.open_among, armies=[marines.ravens])
    with pytest.raises(Refusal, match="reveal Lurkers"):
        marines.by_gm(opening.open_among, armies=[marines.ravens, hidden])
    with pytest.raises(Refusal, match="fewer than two armies that can bid"):
        marines.by_gm(opening.open_for_battle, battle=plan_battle(marines, {marines.ravens: 1, hidden: 2}))


def test_f1_a_battle_waits_for_its_auction_which_the_gm_can_end(marines, loaded_dice):
    battle = marines.battle(start=False)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS, battle=battle, call=False)
    for service in (battles.start, battles.call_off, opening.open_for_battle):
        with pytest.raises(Refusal, match="open"):
            marines.by_gm(service, battle=battle)
    marines.by_gm(rulings.cancel, auction=room.auction, reason="Time to play")
    marines.by_gm(battles.start, battle=battle)
    assert (fresh(battle).is_under_way, room.statuses) == (True, ["withdrawn", "withdrawn"])


def test_f2_f3_two_dice_count_the_lots_and_two_more_in_order_pick_each(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, (1, 3), (3, 1), KRAITS, call=False)
    assert [str(lot) for lot in room.state.lots] == ["Rommel", "2 × Reaper", "3 × Krait"]


def test_f3_a_hidden_lot_is_rolled_only_when_it_is_shown(marines, loaded_dice):
    marines.house_rules(lots_one_at_a_time=True)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    assert (len(room.state.lots), Roll.objects.count()) == (1, 3)
    room.play("Ravens pass", "Wolves pass")
    assert str(room.state.on_the_block) == "3 × Krait"
    assert room.play("Ravens pass", "Wolves pass").state.auction.stage == "finished"


@pytest.mark.parametrize(("face", "order"), [(4, ["Ravens", "Wolves"]), (5, ["Wolves", "Ravens"])])
def test_f4_a_right_call_bids_first_on_every_lot(marines, loaded_dice, face, order):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS, call=False)
    with pytest.raises(Refusal, match="Ravens to call odd or even"):
        marines.by(marines.bob, opening.call, auction=room.auction, army=marines.wolves, called=Call.ODD)
    loaded_dice((face,))
    marines.by(marines.alice, opening.call, auction=room.auction, army=marines.ravens, called=Call.EVEN)
    room.play(*[f"{name} pass" for name in order] * 2)
    assert room.order == order


def test_f4_a_die_is_typed_only_where_the_campaign_allows(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS, call=False)
    call = {"auction": room.auction, "army": marines.ravens, "called": Call.ODD, "typed": (2,)}
    with pytest.raises(Refusal, match="the server rolls"):
        marines.by(marines.alice, opening.call, **call)
    marines.house_rules(typed_dice=True)
    marines.by(marines.alice, opening.call, **call)
    assert (room.order, Roll.objects.first().is_typed) == (["Wolves", "Ravens"], True)


def test_f4_three_armies_roll_off_and_ties_roll_again(marines, three, loaded_dice):
    loaded_dice((1, 1), ROMMEL, KRAITS, (3, 4), (5, 2), (6, 6), (1, 1), (1, 2))
    assert Room(marines, marines.by_gm(opening.open_among, armies=three)).order == [
        "Moles",
        "Wolves",
        "Ravens",
    ]


def test_f4_with_real_dice_each_army_makes_its_own_roll(marines, three):
    marines.house_rules(typed_dice=True)
    room = Room(marines, marines.by_gm(opening.open_among, armies=three))
    ravens, wolves, moles = three
    for army, typed in [(wolves, "3 4"), (moles, "1 1"), (ravens, "6 1"), (wolves, "6 6"), (ravens, "2 2")]:
        visitor = marines.visitor(army.player or marines.gm)
        assert "Your own dice" in visitor.read("auctions:room", room.auction)
        visitor.post("auctions:roll_off", room.auction, army=army, typed=typed)
    assert (room.order, room.statuses[0]) == (["Wolves", "Ravens", "Moles"], "bidding")


def test_f7_enemies_come_from_the_sides_and_hidden_ones_count_without_bidding(marines, loaded_dice):
    hidden = marines.army("Lurkers", faction="Pelgari", is_opposition=True)
    battle = plan_battle(marines, {marines.ravens: 1, marines.wolves: 1, hidden: 2})
    room = Room.open(marines, loaded_dice, LITTLE_CRUNCH, KRAITS, battle=battle)
    lot = ("Ravens 1", "Wolves 2", "Ravens pass", "Wolves pay")
    assert "Pelgari" not in write(room.play(*lot).state.transcript())
    assert (room.play(*lot).statuses, room.order) == (["sold", "forfeited"], ["Ravens", "Wolves"])
    assert "Lurkers" not in marines.visitor(marines.bob).read("auctions:room", room.auction)
    room.assert_replays()


def test_f7_f9_with_no_battle_nothing_is_forfeited_and_delivery_is_to_outreach(marines, loaded_dice):
    loaded_dice((1, 1), LITTLE_CRUNCH, KRAITS, (1,))
    room = Room(marines, marines.by_gm(opening.open_among, armies=[marines.ravens, marines.wolves]))
    marines.by_gm(opening.call, auction=room.auction, army=marines.ravens, called=Call.ODD)
    room.play("Ravens 1", "Wolves 2", "Ravens pass", "Wolves pay")
    assert marines.wolves.units.get().site == marines.outreach

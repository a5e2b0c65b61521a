"""U4 to U6: troops through a campaign, from the marks on their sheets to their replacements."""

import pytest

from auctions.models import Wreck
from auctions.selectors import table
from auctions.services import table as fixer_table
from campaign.armies.selectors.readiness import force_totals
from campaign.battles.services import reopening, reports, salvage
from campaign.designs.condition import Condition
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.market.selectors import market
from campaign.models import Casualty, Pilot, Unit
from campaign.rules.battles.salvage import SalvageOutcome
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.files import mul
from tests.support.files.troops import at, casualties, gun_platoon, platoon, squad, suits, troop_entity
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words
from workshop.rules import kinks
from workshop.services import kinks as kinks_service

SUIT, SOLDIER = 1_984_000 // 4, 38_222  # The second is a 24th of 917,306, rounded up.
MISSILES = Slot("SQ", 3)


def troops(game, design, army=None, **options):
    return game.unit(army, game.design(mech=design), **options)


def repair(game, unit, **changes):
    """Files the order as its page suggests it, and returns what that cost."""
    alice, funds = game.visitor(game.alice), game.funds()
    form = form_on(alice.get("workshop:repair_unit", unit), "workshop:repair_unit")
    alice.agree(form, **{f"{unit.pk}-{name.replace('_', '-')}": value for name, value in changes.items()})
    return funds - game.funds()


def sell(game, unit):
    alice, funds = game.visitor(game.alice), game.funds()
    alice.agree(form_on(alice.get("campaign:sell", game.ravens, unit=unit.pk), "campaign:sell"))
    return game.funds() - funds


def test_losses_are_marked_by_hand(game):
    alice, suited, afoot = game.visitor(game.alice), troops(game, squad()), troops(game, platoon())
    game.battle(suited, afoot)

    def mark(unit, **marks):
        page = alice.get("campaign:mark_damage", unit.fieldings.get())
        assert not {"Structure", "Critical", "wounds"} & set(words(page).split())
        return alice.send(form_on(page, "campaign:mark_damage"), **marks)

    mark(suited, **{"armor-T1": 3, "state-T2": "destroyed", "shots-SQ-3": 1})
    report = mark(afoot, **{"structure-PL": 17})
    assert "Trooper 1 armor 8 → 3 Trooper 2 lost Every suit BA SRM 1 Ammo: 3 → 1 shots" in words(report)
    assert "Platoon troopers 24 → 17" in words(report)
    alice.send(form_on(report, "campaign:report"))

    assert fresh(suited).condition == suits(5, None).with_shots_fired(MISSILES, 2)
    assert fresh(afoot).condition == casualties(7)  # Outreach mends structure free, but these are not that.
    assert "17 of 24 troopers" in alice.read("campaign:unit", afoot)
    assert "Troopers: 3 of 4" in alice.read("campaign:print_roster", game.ravens)


def test_a_result_file_under_an_old_name_marks_a_squad(game):
    unit = troops(game, squad())
    side = game.battle(unit).combatants.get(army=game.ravens)
    entity = troop_entity(squad(), at(1, mul.armor(2)), at(4, isDestroyed="true"), model="[Lancer]", size=4)
    mul.send(game.visitor(game.alice), side, mul.unit_list(entity))
    assert unit.fieldings.get().marked_condition == suits(6, 0, 0, None)


def test_a_result_file_is_read_by_the_kind_of_the_fielded_design(game):
    flying = squad(motion_type="VTOL")
    suited, afoot = troops(game, flying), troops(game, platoon())
    side = game.battle(suited, afoot).combatants.get(army=game.ravens)
    like_a_vtol = troop_entity(flying, at(2, mul.armor(3)), model="[Lancer]")
    as_saved_today = troop_entity(platoon(), at(0, " Troopers ", mul.armor(17, "Internal")))
    mul.send(game.visitor(game.alice), side, mul.unit_list(like_a_vtol, as_saved_today))
    assert suited.fieldings.get().marked_condition == suits(0, 5)
    assert afoot.fieldings.get().marked_condition == casualties(7)


def test_u4_the_report_warns_that_the_crew_is_lost_with_the_last_trooper(game):
    unit = troops(game, platoon())
    side = game.battle(unit).combatants.get(army=game.ravens)
    game.by(game.alice, reports.mark_damage, fielding=unit.fieldings.get(), marked=casualties(24))
    assert f"{unit.pilot} was lost with the last trooper." in game.visitor(game.alice).read(
        "campaign:report", side
    )


def test_u4_armor_goes_by_the_point_ammunition_is_free_and_a_new_suit_is_whole(game):
    unit = troops(game, squad())
    game.fight({unit: suits(5, None, 2).with_shots_fired(MISSILES, 3)})
    page = game.visitor(game.alice).read("workshop:repair_unit", unit)
    assert "7 points lost · 10,000" in page
    assert "7 points of suit armor, at 10,000" in page
    assert repair(game, unit) == 7 * 10_000 + SUIT
    assert (fresh(unit).state, fresh(unit).damage) == ("ready", {})


def test_u4_a_player_may_replace_only_some(game):
    unit = troops(game, platoon())
    game.fight({unit: casualties(10)})
    assert repair(game, unit, trooper_count=4) == 4 * SOLDIER
    assert fresh(unit).condition == casualties(6)


def test_u4_the_order_suggests_as_many_troopers_as_the_army_can_pay_for(game):
    unit = troops(game, platoon())
    game.by_gm(library.set_terms, design=unit.design, stated_cost=24 * (game.funds() // 3))
    game.fight({fresh(unit): casualties(10)})
    repair(game, unit)
    assert fresh(unit).condition == casualties(7)


def test_u4_in_the_field_it_is_reloaded_but_gets_no_troopers(game):
    unit = troops(game, squad(), site=game.ridge)
    game.fight({unit: suits(None).with_shots_fired(MISSILES, 3)})
    assert "replaced only at Outreach" in game.visitor(game.alice).read("workshop:repair_unit", unit)
    assert (repair(game, unit, troopers="on"), fresh(unit).condition) == (0, suits(None))


def test_u4_a_troopers_own_weapon_comes_with_the_new_suit(game):
    unit = troops(game, squad(Trooper__2__Equipment="ISBASRM2:LA\nBA-SRM2 Ammo:LA:Shots4#"))
    game.fight({unit: suits(0, None).with_shots_fired(Slot("T2", 2), 3)})
    assert (repair(game, unit), fresh(unit).damage) == (unit.design.cost // 4, {})


def test_u4_a_platoon_with_no_price_waits_for_the_gms(game):
    unit = troops(game, platoon(motion_type="Beast:Horse"))
    game.fight({unit: casualties(2)})
    assert "what this unit costs" in game.visitor(game.alice).read("workshop:repair_unit", unit)
    game.by_gm(library.set_terms, design=unit.design, stated_cost=240_000)
    assert repair(game, unit) == 20_000


def test_r7_a_field_guns_bin_takes_a_ton(game):
    unit = troops(game, gun_platoon())
    game.fight({unit: Condition().with_shots_fired(Slot("PL", 2), 1)})
    assert (repair(game, unit), fresh(unit).state) == (4_500, "ready")


@pytest.mark.parametrize(("design", "marks"), [(squad(), suits(*[None] * 4)), (platoon(), casualties(24))])
def test_u4_with_nobody_left_it_is_gone_unless_the_report_is_reopened(game, design, marks):
    unit = troops(game, design)
    battle = game.fight({unit: marks})
    assert Unit.all_objects.get(pk=unit.pk).fate == "wiped out in battle"
    assert (battle.is_closed, Casualty.objects.count(), fresh(unit.pilot).is_dead) == (True, 0, True)
    assert "Ravens reported on Skirmish: 1 wiped out." in game.log()
    assert "wiped out in battle" in game.visitor(game.alice).read("campaign:unit", unit)

    game.by_gm(reopening.reopen, combatant=battle.combatants.get(army=game.ravens), reason="Misread")
    assert (fresh(unit).state, fresh(unit).pilot, fresh(unit.pilot).wounds) == ("ready", unit.pilot, 0)


def test_the_gm_corrects_a_sheet_but_not_down_to_nobody(game):
    gm, unit = game.visitor(game.gm), troops(game, platoon())
    form = form_on(gm.get("campaign:correct_condition", unit), "campaign:correct_condition")
    assert "remove it from its army" in words(gm.send(form, reason="Misread", **{"structure-PL": 0}))
    gm.send(form, reason="Misread", **{"structure-PL": 20})
    assert fresh(unit).condition == casualties(4)


@pytest.mark.parametrize("is_reinforced", [False, True])
def test_w5_it_sells_for_its_survivors_and_reinforcing_it_first_gains_nothing(game, is_reinforced):
    game.visitor(game.alice).confirm(
        "campaign:buy_units", game.design(mech=squad()), army=game.ravens, count=1
    )
    unit = game.ravens.units.get()
    game.visitor(game.alice).confirm(
        "campaign:hire", game.ravens, name="Ola", gunnery=4, piloting=5, unit=unit
    )
    game.fight({fresh(unit): suits(None)})
    spent = repair(game, unit) if is_reinforced else 0
    assert sell(game, unit) - spent == (2 * SUIT if is_reinforced else 3 * SUIT * 3 // 4)


def test_captured_troops_count_as_had_for_their_survivors_and_never_reach_the_fixers(game):
    game.house_rules(wrecks_return=True)
    taken, left = troops(game, squad(), game.wolves), troops(game, platoon(), game.wolves)
    battle = game.fight({taken: suits(None, None), left: casualties(3), game.unit(): Condition()})
    for unit in (taken, left):
        game.by_gm(salvage.add_to_list, battle=battle, key=unit.fieldings.get().tag)
    verdicts = dict(zip(Casualty.objects.order_by("pk"), (game.ravens, SalvageOutcome.FIXERS), strict=True))
    game.by_gm(salvage.close, battle=fresh(battle), verdicts=verdicts)
    assert (fresh(taken).army, fresh(taken).paid) == (game.ravens, 2 * SUIT)
    assert not Wreck.objects.exists()


@pytest.mark.parametrize("design", [squad(), platoon()])
def test_u5_troops_are_not_refitted_stripped_armed_or_given_kinks(game, design):
    alice, unit = game.visitor(game.alice), troops(game, design)
    assert not {"Refit", "Strip"} & set(alice.read("campaign:unit", unit).split())
    assert "cannot be refitted or fabricated" in words(
        alice.post("workshop:fabricate_from", game.ravens, unit.design)
    )
    assert "no empty mounts" in alice.read("campaign:arm", unit)
    with pytest.raises(Refusal, match="cannot have kinks"):
        game.by_gm(kinks_service.correct, unit=unit, to=kinks.Ruling.REFITTED, reason="Why not")


def test_u6_the_fixers_do_not_deal_in_troops(game):
    design = game.design(mech=squad())
    game.by_gm(library.state_normal_cost, design=design, amount=1_000)
    assert design not in table.stock(game.campaign, lightest=None, heaviest=None, latest_year=None)
    with pytest.raises(Refusal, match="The Fixers sell no battle armor squad"):
        game.by_gm(fixer_table.set_cell, dice=(1, 1), design=design, count=1)


@pytest.mark.parametrize(
    ("design", "factor"),
    [
        (squad(), 1.32),
        (squad(chassis="quad"), 1.2),
        (platoon(), 1.04),
        (platoon(antimek=5), 1.32),
        (gun_platoon(), 1.2),
    ],
)
def test_v2_the_anti_mech_skill_counts_only_for_troops_that_can_use_it(game, design, factor):
    unit = troops(game, design)
    Pilot.objects.update(gunnery=3, piloting=4)
    assert (
        fresh(unit).bv == force_totals([game.ravens])[game.ravens.pk].known == round(unit.design.bv * factor)
    )


def test_the_pages_of_a_battle_open_after_troops_of_both_sides_were_wiped_out(game):
    gm, own, enemy = game.visitor(game.gm), troops(game, squad()), game.design(mech=platoon())
    battle = game.battle(own)
    side = battle.combatants.get(army=game.ravens)
    lost = troop_entity(squad(), *(at(n, isDestroyed="true") for n in range(1, 5)), id=mul.tag(battle, own))
    mul.send(
        gm, side, mul.record(salvage=lost + troop_entity(enemy.blueprint, at(0, mul.armor(0, "Internal"))))
    )
    gm.send(form_on(gm.get("campaign:report", side), "campaign:report"))

    assert fresh(battle).is_closed
    assert not Unit.objects.exists()
    assert "Gone" in gm.read("campaign:battle", battle)
    for route in ("campaign:report", "campaign:results", "campaign:print_force"):
        gm.read(route, side)


def test_the_shop_sells_a_suits_armor_for_the_field_and_none_of_its_weapons(game):
    unit = troops(game, squad(), site=game.ridge)
    point = unit.design.sheet.armor.part
    assert market.spares_for(game.ravens) == [point]
    assert point.name in game.visitor(game.alice).read("campaign:buy_parts", game.ravens, game.outreach)
    game.stock(point, 3, site=game.ridge)
    assert "× 3" in game.visitor(game.alice).read("campaign:stores", game.ravens)
    game.fight({unit: suits(5)})
    assert (repair(game, unit), fresh(unit).condition) == (0, suits(2))

from dataclasses import replace

import pytest

from campaign.armies.services.armies import spend
from campaign.battles.services import battles
from campaign.designs.design_files import open_designs
from campaign.designs.plain.design import PlainComponent, PlainDesign
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.models import Roll, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns.economy import close
from tests.support.campaigns.game import fresh
from tests.support.files.mtf import carrying
from tests.workshop.repairs import repairing
from tests.workshop.repairs.repairing import (
    DESTROYED,
    FAIL,
    PASS,
    damaged,
    lost,
    order,
    report,
    tick,
    why_not,
)
from workshop.services.stripping import strip

HALF_TON = "IS Machine Gun Ammo - Half"


def part(unit, slot):
    return unit.design.sheet.by_slot[Slot.parse(slot)].part


def strip_off(game, unit, slots):
    game.by(game.alice, strip, unit=unit, slots=[Slot.parse(slot) for slot in slots.split()])


def test_r3_the_stores_are_shared_across_the_order_before_the_store_and_its_markup(game):
    first, second = (damaged(game, report("LA-5"), at=game.ridge) for _ in range(2))
    game.stock(part(first, "LA-5"), site=game.ridge)
    game.stock(part(first, "LA-5"), site=game.outreach)
    both = {first: tick("roll-LA-5 fit-LA-5"), second: tick("fit-LA-5")}
    with pytest.raises(Refusal, match="Kettle Ridge has no store"):
        repairing.file(game, both)
    repairing.change_site(game, game.ridge, markup=25)
    assert repairing.file(game, both).total == 50_000
    assert (game.stores(site=game.ridge), game.stores()) == ({}, {"Medium Laser": 1})
    assert not Roll.objects.exists()


def test_r3_a_failed_shoulder_takes_a_new_section_at_outreach_and_the_rest_moves_over(game, loaded_dice):
    unit = damaged(game, report("LA-1 LA-5", LA=lost(6)), at=game.ridge)
    loaded_dice(FAIL)
    order(game, unit, "roll-LA-1")
    assert "only at Outreach" in why_not(game, unit, "fit-LA-1")
    game.ship(unit, to=game.outreach)
    game.advance(2)
    assert order(game, unit, "fit-LA-1").total == 12_000
    assert fresh(unit).condition == report("LA-5", LA=lost(6))


def test_an_order_the_army_cannot_pay_for_rolls_nothing_and_is_not_suggested(game):
    unit = damaged(game, report("LA-5", CT=lost(20)))
    game.by_gm(spend, army=game.ravens, amount=game.funds() - 15_000, reason="a party")
    with pytest.raises(Refusal, match="5,000 short"):
        order(game, unit, "roll-LA-5 armor")
    assert not Roll.objects.exists()
    assert repairing.suggestion(game, unit) == tick("roll-LA-5 armor", armor_tons=1)


def test_r4_structure_waits_in_the_field_and_is_mended_free_on_reaching_outreach(game):
    unit = damaged(game, report(LA=lost(16, 3)), at=game.ridge)
    assert "at Outreach or another factory" in why_not(game, unit, "structure")
    game.ship(unit, to=game.outreach)
    funds = game.funds()
    game.advance(2)
    assert (fresh(unit).condition, game.funds()) == (report(LA=lost(16)), funds)
    assert "Tollkeeper TLK-5A had 3 points of structure repaired for free at Outreach." in game.log()


def test_r4_any_factory_mends_structure_but_not_of_a_wreck_or_without_recovery(game):
    repairing.change_site(game, game.ridge, facility="factory")
    mended = damaged(game, report(LA=lost(16, 3)), at=game.ridge)
    wreck = damaged(game, report(LA=lost(16, 3), CT=DESTROYED), at=game.ridge)
    barred = damaged(game, report(LA=lost(16, 3)), at=game.ridge, no_recovery=True)
    game.advance()
    assert [fresh(u).condition.section("LA").structure_lost for u in (mended, wreck, barred)] == [0, 3, 3]


def test_r4_a_factory_mends_structure_as_soon_as_the_gm_gives_an_army_its_recovery(game):
    repairing.change_site(game, game.ridge, facility="factory")
    unit = damaged(game, report(LA=lost(16, 3)), at=game.ridge, no_recovery=True)
    game.by_gm(battles.set_no_recovery, combatant=unit.fieldings.get().combatant, barred=False)
    assert fresh(unit).condition.section("LA").structure_lost == 0


def test_r5_a_new_section_comes_bare_and_can_be_filled_in_the_same_order(game):
    bare, filled = (damaged(game, report(RA=DESTROYED)) for _ in range(2))
    assert order(game, bare, "section-RA").total == 12_000
    assert list(repairing.inspect(game, bare).tasks) == ["fit-RA-2", "fit-RA-3", "armor"]
    assert (
        order(game, filled, "section-RA fit-RA-2 fit-RA-3 armor").total == 12_000 + 5_000 + 200_000 + 10_000
    )
    assert fresh(filled).state == "ready"


def test_r5_a_kept_arm_goes_back_free_but_only_after_its_torso(game):
    unit = damaged(game, report(RT=DESTROYED))
    with pytest.raises(Refusal, match="without the right torso"):
        order(game, unit, "section-RA")
    assert order(game, unit, "section-RT section-RA").total == 12_000
    assert fresh(unit).machine.is_usable(unit.design.sheet.by_slot[Slot("RA", 3)])


def test_r5_an_engines_roll_waits_for_its_lost_side_torso_and_survives_the_trip(game, loaded_dice):
    unit = damaged(game, report("CT-2 LA-1", RT=DESTROYED), at=game.ridge, design="Lamplighter LMP-6")
    for key in ("roll-CT-1", "fit-CT-1"):
        assert "right torso must be replaced" in why_not(game, unit, key)
    close(game, unit.fieldings.get().combatant.battle)
    game.ship(unit, to=game.outreach)
    game.advance(2)
    assert ("roll-LA-1" in repairing.inspect(game, unit).tasks, fresh(unit).awaits_rolls) == (
        False,
        False,
    )
    with pytest.raises(Refusal, match="without the right torso"):
        order(game, unit, "roll-CT-1")
    assert fresh(unit).state == "disabled"
    loaded_dice(PASS)
    order(game, unit, "section-RT roll-CT-1")
    assert fresh(unit).state == "damaged"


def test_r5_an_engines_roll_does_not_lapse_once_its_torso_is_replaced_either(game):
    unit = damaged(game, report(RT=DESTROYED), design="Lamplighter LMP-6")
    order(game, unit, "section-RT")
    close(game, unit.fieldings.get().combatant.battle)
    game.ship(unit, to=game.ridge)
    game.advance(2)
    assert "roll-CT-1" in repairing.inspect(game, unit).tasks


def test_r5_engine_slots_count_as_hits_while_their_torso_is_gone_even_if_a_roll_cleared_them(game):
    unit = game.unit(design="Lamplighter LMP-6")
    Unit.objects.update(damage=report(RT=DESTROYED).to_data(), state="damaged")
    with pytest.raises(Refusal, match="cannot fight: its engine has 3 hits"):
        game.battle(unit)


@pytest.mark.samples
def test_r5_a_panthers_ppc_is_unusable_until_its_torso_is_replaced_at_outreach(game, samples):
    with (samples / "mtf-new.zip").open("rb") as file:
        designs = (entry.design for entry in open_designs(file, "mtf-new.zip").read() if entry.design)
        panther = game.design(mech=next(design for design in designs if design.name == "Panther PNT-9R"))
    unit = damaged(game, report(RT=DESTROYED), at=game.ridge, design=panther)
    ppc = next(component for component in panther.sheet.components if component.name == "PPC")
    assert not unit.machine.is_usable(ppc)
    assert "right torso must be replaced" in why_not(game, unit, "section-RA")
    game.ship(unit, to=game.outreach)
    game.advance(2)
    order(game, unit, "section-RT section-RA")
    assert fresh(unit).machine.is_usable(ppc)


def test_r5_an_inner_sphere_arm_in_the_stores_is_not_offered_for_a_clan_one(game):
    unit = damaged(game, report(RA=DESTROYED), design="Corposant Prime")
    inner_sphere = game.design(mech=carrying(mass=70, structure="IS Endo Steel"))
    game.stock(inner_sphere.sheet.section("RA").part)
    assert "none to spare, and Clan goods are not sold" in why_not(game, unit, "section-RA")


def test_r5_a_wreck_cannot_be_repaired_but_its_intact_parts_can_be_stripped(game):
    unit = damaged(game, report("LA-6", CT=DESTROYED, fired={"RT-1": 1}))
    with pytest.raises(Refusal, match="wreck"):
        order(game, unit, "fit-LA-6")
    close(game, unit.fieldings.get().combatant.battle)
    for slot, reason in {
        "LA-6": "critical hit",
        "RT-1": "not full",
        "LA-1": "not one of the parts",
        "CT-11": "not one of the parts",
    }.items():
        with pytest.raises(Refusal, match=reason):
            strip_off(game, unit, slot)
    strip_off(game, unit, "LA-5 RT-2")
    assert game.stores() == {"Medium Laser": 1, "AC/10 Ammo": 1}


def test_r5_r7_half_ton_bins_come_out_in_pairs_and_go_back_on_one_ton(game):
    unit = game.unit(design=game.design(mech=carrying(HALF_TON, HALF_TON)))
    with pytest.raises(Refusal, match="in pairs"):
        strip_off(game, unit, "LT-1")
    strip_off(game, unit, "LT-1 LT-2")
    assert game.stores() == {"Machine Gun Ammo": 1}
    assert order(game, unit, "fit-LT-1 fit-LT-2").total == 0
    assert (game.stores(), fresh(unit).state) == ({}, "ready")


def test_r6_each_unit_takes_whole_tons_and_the_rest_is_lost(game):
    first, second = damaged(game, report(CT=lost(17))), damaged(game, report(CT=lost(1)))
    assert repairing.file(game, {first: tick("armor"), second: tick("armor")}).total == 30_000
    assert (game.stores(), fresh(first).state, fresh(second).state) == ({}, "ready", "ready")


def test_r6_fewer_tons_go_where_the_player_says_and_then_to_the_thinnest_armor(game):
    unit = damaged(game, report(CT=lost(24), RL=lost(4), LA=lost(10), RA=DESTROYED))
    for placed, reason in (({"RA": 1}, "missing"), ({"LA": 11}, "0 to 10"), ({"CT": 17}, "gives 16")):
        with pytest.raises(Refusal, match=reason):
            order(game, unit, "armor", armor_tons=1, armor_points=placed)
    order(game, unit, "armor", armor_tons=1, armor_points={"LA": 6})
    left = fresh(unit).condition
    assert [left.section(code).armor_lost for code in ("CT", "RL", "LA")] == [14, 4, 4]


@pytest.mark.parametrize(("tons", "points"), [(1, 17), (2, 35)])
def test_r6_ferro_fibrous_rounds_down_once_for_the_lot(game, tons, points):
    unit = damaged(game, report(CT=lost(20), RL=lost(20)), design="Woodreeve WDR-3")
    assert order(game, unit, "armor", armor_tons=tons).total == tons * 20_000
    assert sum(section.armor_lost for section in fresh(unit).condition.sections.values()) == 40 - points


def test_r7_each_bin_takes_a_ton_and_gets_its_own_shots(game):
    design = game.design(mech=carrying("IS Ammo AC/5", "IS Ammo SRM-2", "IS Ammo SRM-4"))
    unit = damaged(game, report(fired={"LT-1": 20, "LT-2": 50, "LT-3": 1}), design=design)
    funds = game.funds()
    filed = order(game, unit, "fit-LT-1 fit-LT-2 fit-LT-3")
    assert [line["amount"] for line in filed.lines] == [4_500, 27_000, 27_000]
    assert (funds - game.funds(), game.stores()) == (filed.total, {})
    assert [fresh(unit).machine.shots_left(bin_) for bin_ in design.sheet.components_in("LT")] == [20, 50, 25]


def test_r7_a_lone_half_ton_bin_takes_a_whole_ton_and_the_quote_says_so(game):
    unit = damaged(game, report(fired={"RT-2": 100}), design="Tinderbox TBX-1")
    quote = repairing.quote(game, {unit: tick("fit-RT-2")})
    assert quote.total == 1_000
    assert "the other half is lost" in quote.warnings[0]
    order(game, unit, "fit-RT-2")
    machine = fresh(unit).machine
    assert machine.shots_left(machine.sheet.by_slot[Slot("RT", 2)]) == 100
    assert game.stores() == {}


def test_r7_one_ton_replaces_and_fills_a_hit_bin(game):
    unit = damaged(game, report("RT-1", fired={"RT-1": 4}))
    assert repairing.file(game, {unit: repairing.suggestion(game, unit)}).total == 6_000
    assert fresh(unit).state == "ready"


def test_a_figure_missing_from_a_plain_design_blocks_only_its_own_line(marines):
    pieces = (PlainComponent(2, 1, "Radio"), PlainComponent(3, 1, "Winch", price=2))
    plain = PlainDesign("Mule", components=pieces, last_number=3)
    plain = plain.with_section(replace(plain.sections[0], armor=5))
    unit = damaged(
        marines, report("S1-2 S1-3", S1=lost(3)), design=marines.by_gm(library.add_plain, plain=plain)
    )
    assert "has not priced Radio" in why_not(marines, unit, "fit-S1-2")
    assert "how many points a ton" in why_not(marines, unit, "armor")
    assert "missing figure" in marines.visitor(marines.gm).read("workshop:repair_unit", unit)
    assert "missing figure" not in marines.visitor(marines.alice).read("workshop:repair_unit", unit)
    assert order(marines, unit, "fit-S1-3").total == 2

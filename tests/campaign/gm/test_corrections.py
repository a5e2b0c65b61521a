import random
from dataclasses import replace

import pytest
from django.db import IntegrityError

from campaign.armies.selectors.travel import Shipment
from campaign.armies.services import armies, units
from campaign.core import ledger
from campaign.designs.catalogue.equipment import market_parts
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine, unarmed
from campaign.designs.sheet import Slot
from campaign.gm.forms.corrections import ConditionForm
from campaign.gm.services import corrections
from campaign.models import Trip, Unit
from campaign.rules.battles.damage import after_battle, as_corrected, lapse_rolls
from campaign.rules.refusal import Refusal
from tests.support.campaigns import factory
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words
from tests.workshop.repairs.test_any_damage import random_report
from workshop.rules.kinks import Ruling
from workshop.selectors.kinks import proofs

LASER, OTHER_LASER = Slot("LA", 5), Slot("LA", 6)
NO_ARM = Condition({"LA": SectionCondition(SectionState.DESTROYED)})


@pytest.fixture
def gm(game):
    return game.visitor(game.gm)


def as_shown(unit):
    """The fields of the condition page, as a browser would send them untouched."""
    form = ConditionForm(None, unit=fresh(unit))
    shown = {field.name: field.initial for field in form if field.name != "reason"}
    ticked = {name: value for name, value in shown.items() if value is not False}
    return ticked | {"reason": "Misread"}


def test_r7_the_gm_changes_a_munition_for_nothing_and_other_corrections_keep_it(game, gm):
    unit, funds, first = game.unit(), game.funds(), Slot("RT", 1)
    precision = {"munition-RT-1": "is-precision-ac-10-ammo"}

    def correct(**changes):
        return words(gm.post("campaign:correct_condition", unit, **as_shown(unit) | changes))

    assert "A ton of Precision AC/10 Ammo has 5 shots" in correct(**precision, **{"shots-RT-1": 6})
    assert "(right torso)" in correct(**precision)
    loaded = fresh(unit).condition
    assert loaded == Condition(munitions={first: "is-precision-ac-10-ammo"})
    correct(**{"shots-RT-1": 3})
    assert fresh(unit).condition == loaded.with_shots_fired(first, 2)
    correct(as_new="")
    assert fresh(unit).condition == loaded
    correct(**{"munition-RT-1": "is-ac-10-ammo", "shots-RT-1": 4})
    assert (fresh(unit).condition, game.funds(), game.stores()) == (
        Condition(shots_fired={first: 6}),
        funds,
        {},
    )


@pytest.mark.parametrize(
    "marked",
    [
        Condition(munitions={LASER: "is-precision-ac-10-ammo"}),
        Condition(munitions={Slot("RT", 1): "is-srm-4-ammo"}),
        Condition(munitions={Slot("RT", 1): "is-precision-ac-10-ammo"}, shots_fired={Slot("RT", 1): 6}),
    ],
)
def test_r7_a_correction_gives_a_bin_only_what_it_can_hold(game, marked):
    with pytest.raises(Refusal, match="record sheet"):
        game.by_gm(corrections.set_condition, unit=game.unit(), marked=marked, reason="Misread")


def test_an_entry_is_reversed_once_and_all_can_read_why(game, gm):
    game.by(game.alice, armies.spend, army=game.ravens, amount=700, reason="Infantry")
    entry = game.ravens.ledger.first()
    gm.post("campaign:reverse_entry", entry, reason="Entered twice")
    assert "already reversed, in week 1" in words(gm.post("campaign:reverse_entry", entry, reason="Again"))
    reversal = game.ravens.ledger.first()
    assert "cannot reverse a reversal" in words(gm.post("campaign:reverse_entry", reversal, reason="Undo"))
    assert (game.funds(), reversal.amount, reversal.author) == (20_000_000, 700, game.gm)
    bob = game.visitor(game.bob)
    assert "Reversed “Infantry”: Entered twice" in bob.read("campaign:ledger", game.ravens)
    assert "Ravens gets 700 C-bills back. Reason: Entered twice" in bob.read("campaign:log")
    with pytest.raises(IntegrityError):
        game.by_gm(ledger.post, game.ravens, 700, kind=ledger.Kind.CORRECTION, memo="", reverses=entry)


def test_reversing_income_may_leave_a_debt_and_says_so_first(game, gm):
    start = game.ravens.ledger.get()
    game.by_gm(armies.spend, army=game.ravens, amount=5, reason="Tea")
    assert "left with −5 C-bills" in gm.read("campaign:reverse_entry", start)
    gm.post("campaign:reverse_entry", start, reason="Joined late")
    assert game.funds() == -5


def test_only_a_gm_corrects_and_only_with_a_reason(game):
    unit = game.unit()
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, corrections.remove_unit, unit=unit, reason="Mine")
    with pytest.raises(Refusal, match="“reason” should have at least 1 character"):
        game.by_gm(corrections.remove_unit, unit=unit, reason=" ")


@pytest.mark.once
def test_a_sheet_that_is_saved_untouched_stays_exactly_as_it_was(game):
    unit, rng = game.unit(), random.Random(5)
    sheet = unit.design.sheet
    for round_ in range(25):
        before = Machine(sheet, unarmed(sheet) if round_ % 3 == 0 else Condition())
        report = random_report(sheet, rng)
        report = replace(report, hits=report.hits - before.condition.absent)
        condition = after_battle(before, replace(report, shots_fired={}) if round_ % 3 == 0 else report)
        units.set_condition(unit, condition)
        if round_ % 2:
            units.set_condition(unit, lapse_rolls(unit.machine))
        form = ConditionForm(as_shown(unit), unit=unit)
        assert form.is_valid()
        assert as_corrected(unit.machine, form.marked()) == unit.condition


def test_r2_a_correction_mends_and_harms_but_gives_no_second_roll(game, gm):
    unit = game.unit(site=game.ridge)
    units.set_condition(unit, Condition({"CT": SectionCondition(armor_lost=9)}, hits=frozenset({LASER})))
    whole = unit.design.sheet.section("CT").armor
    gm.post(
        "campaign:correct_condition", unit, **as_shown(unit) | {"armor-CT": whole, f"hit-{OTHER_LASER}": "on"}
    )
    assert fresh(unit).condition == Condition(
        hits=frozenset({LASER, OTHER_LASER}), new_hits=frozenset({OTHER_LASER})
    )
    assert game.log()[-1].endswith("(centre torso and left arm). Reason: Misread")


def test_r5_a_section_takes_its_contents_with_it_and_brings_them_back(game, gm):
    unit = game.unit(site=game.ridge)
    gm.post("campaign:correct_condition", unit, **as_shown(unit) | {"state-LA": "destroyed"})
    assert fresh(unit).condition == after_battle(unit.machine, NO_ARM)
    gm.post(
        "campaign:correct_condition",
        unit,
        **as_shown(unit) | {"state-LA": "present", f"absent-{LASER}": "on"},
    )
    assert fresh(unit).condition == Condition(absent=frozenset({LASER}))
    gm.post("campaign:correct_condition", unit, **as_shown(unit), as_new="")
    assert fresh(unit).state == "ready"
    assert "Nothing was changed" in words(gm.post("campaign:correct_condition", unit, **as_shown(unit)))


def test_a_sheet_left_open_does_not_undo_a_repair(game, gm):
    unit = game.unit(site=game.ridge)
    units.set_condition(unit, Condition(hits=frozenset({LASER})))
    stale = form_on(gm.get("campaign:correct_condition", unit), "campaign:correct_condition")
    units.set_condition(unit, Condition())
    refused = gm.send(stale, reason="Misread", **{"armor-HD": 0})
    assert fresh(unit).condition == Condition()
    gm.send(form_on(refused, "campaign:correct_condition"))
    assert (fresh(unit).condition.hits, list(fresh(unit).condition.sections)) == (frozenset(), ["HD"])


def test_a_busy_unit_says_what_to_do_before_it_can_be_corrected(game, gm):
    fighting, refitting = game.unit(), game.unit()
    game.battle(fighting)
    factory.refit(game, refitting, factory.class_c)
    for unit, advice in ((fighting, "File the report first"), (refitting, "cancel its order first")):
        assert advice in gm.read("campaign:correct_unit", unit)
        for service, options in (
            (corrections.set_condition, {"marked": NO_ARM}),
            (corrections.set_place, {"site": game.ridge}),
            (corrections.remove_unit, {}),
        ):
            with pytest.raises(Refusal, match=advice):
                game.by_gm(service, unit=unit, reason="Misread", **options)


def test_a_corrected_place_is_free_keeps_the_rolls_and_takes_the_pilot(game, gm):
    unit = game.unit(site=game.ridge)
    hit = Condition(hits=frozenset({LASER}), new_hits=frozenset({LASER}))
    game.fight({unit: hit.with_section("LA", SectionCondition(structure_lost=2))}, no_recovery=True)
    gm.post("campaign:correct_place", unit, site=game.outreach, reason="Never left")
    unit = fresh(unit)
    assert (unit.site, unit.pilot.site, unit.no_recovery) == (game.outreach, game.outreach, False)
    assert (unit.condition, game.funds()) == (hit, 20_000_000)


def test_a_unit_is_taken_off_its_trip_and_the_rest_travels_on(game):
    first, second = game.unit(), game.unit()
    (trip,) = game.ship(to=game.ridge, load=Shipment([first, second]))
    game.by_gm(corrections.set_place, unit=first, site=game.outreach, reason="Left behind")
    assert (str(fresh(trip)), fresh(first).is_free, fresh(first).pilot.trip) == (second.name, True, None)
    game.by_gm(corrections.set_place, unit=second, site=game.ridge, reason="Went ahead")
    assert fresh(trip).status == Trip.Status.CANCELLED


def test_w5_a_granted_unit_counts_as_had_for_its_cost_and_a_removed_one_leaves_its_pilot(game, gm):
    design, old = game.design(), game.unit()
    gm.post("campaign:grant_units", design, army=game.wolves, site=game.ridge, count=2, reason="Prize")
    assert [(unit.site, unit.paid) for unit in game.wolves.units.all()] == [(game.ridge, design.cost)] * 2
    gm.post("campaign:remove_unit", old, reason="Added twice")
    assert (Unit.all_objects.get(pk=old.pk).fate, game.ravens.pilots.count()) == ("removed by the GM", 1)
    assert game.funds() == game.funds(game.wolves) == 20_000_000


def test_parts_are_granted_and_removed_but_not_more_than_there_are(game, gm):
    part = market_parts()[0]

    def correct(change, count):
        fields = {"change": change, "count": count, "reason": "Cache"}
        url = gm.url("campaign:correct_stores", game.ravens, game.ridge)
        return words(gm.post(f"{url}?part={part.key}", **fields))

    correct("grant", 3)
    assert f"has 3 {part.name} at Kettle Ridge, not 4" in correct("remove", 4)
    correct("remove", 1)
    assert game.stores(site=game.ridge) == {part.name: 2}


def test_w6_corrected_wounds_can_kill_a_pilot_or_bring_one_back(game, gm):
    unit = game.unit()
    gm.post("campaign:correct_wounds", unit.pilot, wounds=6, reason="Missed")
    assert (fresh(unit).pilot, fresh(unit.pilot).is_dead) == (None, True)
    gm.post("campaign:correct_wounds", unit.pilot, wounds=2, reason="Ejected")
    assert fresh(unit.pilot).wounds == 2


def test_k4_c6_a_corrected_quirk_sets_the_wait_and_the_proof(game, gm):
    unit = game.unit()

    def rule(ruling):
        return words(gm.post("workshop:correct_quirk", unit, to=ruling.value, reason="From the old books"))

    assert "no kinks to remove" in rule(Ruling.WORKED_OUT)
    rule(Ruling.REFITTED)
    assert (bool(fresh(unit).quirk), factory.quirk(unit).next_try_week) == (True, 2)
    rule(Ruling.FABRICATED)
    assert factory.quirk(unit).next_try_week == 3
    rule(Ruling.WORKED_OUT)
    assert (fresh(unit).quirk, proofs(game.campaign).count()) == ("", 1)
    rule(Ruling.NONE)
    assert not proofs(game.campaign)


def test_an_army_is_handed_to_a_member_who_then_commands_it(game, gm):
    with pytest.raises(Refusal, match="has not joined"):
        game.by_gm(armies.hand_over, army=game.ravens, player=game.outsider, reason="Asked")
    with pytest.raises(Refusal, match="opposition army is run by the GM"):
        game.by_gm(
            armies.hand_over, army=game.army("Foe", is_opposition=True), player=game.bob, reason="Asked"
        )
    gm.post("campaign:hand_over", game.ravens, player=game.bob, reason="Alice moved away")
    assert game.log()[-1] == "Ravens was handed over from alice to bob. Reason: Alice moved away"
    codes = [
        game.visitor(user).get("campaign:edit_army", game.ravens).status_code
        for user in (game.alice, game.bob)
    ]
    assert codes == [403, 200]

"""R7 in the refit editor. The Tollkeeper has AC/10 bins in RT-1 and RT-2, and SRMs in LT-2."""

import random
from collections import Counter

import pytest

from campaign.designs.catalogue.munitions import munitions_for
from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.designs.mech import editing
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.sheet import Slot
from campaign.models import Design
from tests.support.campaigns.factory import class_a, class_c, draft_refit, file, plan, refit
from tests.support.campaigns.game import fresh
from tests.support.files.mtf import carrying
from tests.workshop.repairs.repairing import INFERNO, PRECISION, bins, damaged, load, report
from workshop.rules.refits import plan_refit

FIRST, SECOND, MISSILES = Slot("RT", 1), Slot("RT", 2), Slot("LT", 2)
FLAK = "is-flak-ac-10-ammo"


def swap(slot, key):
    return lambda editor: editor.swap(slot, key)


@pytest.mark.parametrize(
    ("marked", "stored"),
    [(report(), {"SRM 4 Ammo": 1}), (report("LT-2"), {}), (report(fired={"LT-2": 1}), {})],
)
def test_r7_a_draft_that_only_changes_munitions_makes_no_design(game, marked, stored):
    unit = damaged(game, marked)
    designs, order = Design.objects.count(), refit(game, unit, swap(MISSILES, INFERNO))

    assert (order.total, Design.objects.count(), game.stores()) == (13_500, designs, stored)
    assert (fresh(unit).design, fresh(unit).name) == (unit.design, unit.name)
    assert fresh(unit).condition == Condition(munitions={MISSILES: INFERNO})


@pytest.mark.parametrize("change", [class_a, class_c, lambda editor: editor.move(MISSILES, "RT")])
def test_r7_bins_that_stay_keep_their_munition(game, change):
    unit = load(game, game.unit(), {"LT-2": INFERNO})
    draft = draft_refit(game, unit, change)

    assert "The bins that stay keep their munitions: SRM 4 Inferno Ammo." in plan(game, draft).notes
    file(game, draft)
    game.advance(2)
    assert fresh(unit).design != unit.design
    assert ("SRM 4 Inferno Ammo", 25) in bins(unit).values()


def test_r7_a_bin_that_is_taken_out_gives_the_munition_that_it_held(game):
    unit = load(game, game.unit(), {"RT-2": PRECISION})
    order = refit(game, unit, lambda editor: editor.remove(SECOND))

    assert "Remove Precision AC/10 Ammo" in order.changes[0]
    assert (game.stores(), fresh(unit).condition) == (
        {"AC/10 Ammo": 1, "Precision AC/10 Ammo": 1},
        Condition(),
    )


def test_r7_of_two_like_bins_the_one_that_was_edited_is_unloaded(game):
    unit = load(game, game.unit(), {"RT-2": PRECISION})
    refit(game, unit, swap(FIRST, FLAK))

    assert fresh(unit).condition.munitions == {FIRST: FLAK, SECOND: PRECISION}


def test_r7_a_munition_that_is_loaded_already_is_not_bought_again(game):
    unit = load(game, game.unit(), {"LT-2": INFERNO})
    game.fight({unit: report(fired={"LT-2": 5})})
    draft = draft_refit(game, unit, swap(MISSILES, INFERNO))

    assert plan(game, draft).obstacles == ["Nothing has been changed yet."]
    assert refit(game, unit, swap(MISSILES, INFERNO), class_a).total == 11_250
    assert fresh(unit).condition == Condition(shots_fired={MISSILES: 5})


def aboard(machine):
    return Counter((c.part.key, machine.shots_left(c)) for c in machine.sheet.components if c.shots)


def test_no_refit_makes_or_fills_a_bin_that_its_bill_does_not_name():
    dice, reloads = random.Random(3), Counter()
    old = carrying("SRM 4", "IS Ammo SRM-4", "IS Ammo SRM-4 Inferno", "IS Ammo AC/10")
    old = editing.swap(old, Slot("LT", 4), FLAK)  # Any edit also puts its heat sinks in place.
    sheet = mech_sheet(old)
    own_bins = [each for each in sheet.components if each.shots]
    for _ in range(150):
        condition, new = Condition(), old
        for each in own_bins:
            options = munitions_for(each)[:3]
            condition = condition.with_munition(each, dice.choice(options).key)
            condition = condition.with_shots_fired(each.slot, dice.choice([0, 0, 1]))
            new = editing.swap(new, each.slot, dice.choice([each.part.key, dice.choice(options).key]))
        if dice.random() < 0.4:
            new = editing.remove(new, dice.choice(own_bins).slot)
        planned = plan_refit(old, new, condition)
        if not planned.work:
            continue
        before = Machine(sheet, condition)
        after = Machine(sheet if planned.is_reload else mech_sheet(new), planned.condition_after)
        gained, lost = aboard(after) - aboard(before), aboard(before) - aboard(after)
        bill, reloads[planned.is_reload] = planned.bill, reloads[planned.is_reload] + 1
        bought = Counter({part.key: count for part, count in bill.needed.items()})
        freed = Counter(
            part.key for part in (*Counter(bill.to_stores).elements(), *(s.part for s in bill.scrapped))
        )

        assert _keys(gained) + freed == _keys(lost) + bought
        assert all(key in bought for key, _ in gained)
    assert min(reloads[True], reloads[False]) > 30


def _keys(bins):
    return Counter(key for key, _ in bins.elements())

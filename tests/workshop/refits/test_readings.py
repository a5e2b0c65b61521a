"""C1: changes that can be read in more than one way, pods and bins."""

import time
import zipfile
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition
from campaign.designs.mech import editing
from campaign.designs.mech.mtf import read_mtf
from campaign.designs.sheet import Role
from tests.support.files.edits import mech, slot_of
from tests.support.files.mtf import mtf, read
from workshop.rules.refits import fee_saver, plan_refit
from workshop.rules.refits.describe import estimate

TOLLKEEPER = read(mtf())
INFERNO = read(mtf().replace("IS Ammo SRM-4", "IS Ammo SRM-4 Inferno"))
# Few kinds, so that what one swap takes out is often what another puts in.
WEAPONS = [
    "is-small-laser",
    "is-medium-laser",
    "is-large-laser",
    "is-ppc",
    "is-srm-2",
    "is-lrm-10",
    "is-ac-5",
]
SECTIONS = ["RT", "LT", "RA"]


def published(samples, *names):
    with zipfile.ZipFile(samples / "mtf-new.zip") as archive:
        files = {file.rpartition("/")[2]: file for file in archive.namelist()}
        return [read_mtf(archive.read(files[f"{name}.mtf"])) for name in names]


def with_two_swaps(old):
    new = editing.swap(old, slot_of(old, "Medium Laser", "RA"), "is-small-laser")
    return editing.swap(new, slot_of(new, "AC/20", "RT"), "is-medium-laser")


def test_c1_a_laser_that_one_swap_frees_and_another_fits_has_not_moved():
    old = mech("is-medium-laser RA", "is-ac-20")
    quote = estimate(old, with_two_swaps(old))

    assert [change.text for change in quote.refit.changes] == [
        "Swap AC/20 for Medium Laser in the right torso",
        "Swap Medium Laser for Small Laser in the right arm",
    ]
    assert (quote.refit.refit_class, quote.total) == ("B", 11_250)


@pytest.mark.samples
def test_c1_the_hunchbacks_two_swaps_are_class_b(samples):
    [old] = published(samples, "Hunchback HBK-4G")
    quote = estimate(old, with_two_swaps(old))

    assert (quote.refit.refit_class, quote.total) == ("B", 11_250)


def test_c1_a_torso_full_of_unlike_weapons_is_read_without_trying_every_order():
    """The large laser can replace none of them, and there are 40 million ways to pair off the rest."""
    small = [
        key
        for key, item in catalogue().items()
        if item.role is Role.WEAPON and item.slots == 1 and item.tons <= 2 and Trait.BUILDABLE in item.traits
    ]
    old, new = mech(*small[:11], clan=True), mech(*small[11:21], "is-large-laser", clan=True)
    started = time.process_time()

    assert plan_refit(old, new).refit_class == "C"
    assert time.process_time() - started < 2


def random_armament(random):
    """A weapon and its bins, each bin with its section."""
    weapon = random.choice(WEAPONS)
    bins = [key for key, item in catalogue().items() if weapon in item.ammo_for][:2]
    count = random.randint(0, 2) if bins else 0
    return weapon, [(random.choice(bins), random.choice(["LA", "LA", "LL"])) for _ in range(count)]


def armed_with(mounts):
    design = editing.set_walk(mech(), 3)  # Its heat sinks are all in the engine, so none has to make way.
    for section, (weapon, bins) in mounts:
        for key, place in [(weapon, section), *bins]:
            design = editing.add(design, key, place)
    return design


@pytest.mark.parametrize("seed", range(6))
def test_c1_swaps_that_are_each_class_a_or_b_are_never_above_b_together_in_any_order(seed):
    random, combined = Random(seed), 0
    while combined < 20:
        mounts = [(random.choice(SECTIONS), random_armament(random)) for _ in range(4)]
        with suppress(editing.EditRefused):  # It has run out of slots.
            old, swapped = armed_with(mounts), list(mounts)
            for index in random.sample(range(4), 4):
                section, (weapon, bins) = mounts[index]
                other, other_bins = armament = random_armament(random)
                size, other_size = (catalogue()[key].slots for key in (weapon, other))
                if other == weapon or other_size + len(other_bins) > size + len(bins):
                    continue
                swapped[index] = section, armament
                alone = [*mounts[:index], swapped[index], *mounts[index + 1 :]]
                together = random.sample(swapped, 4)
                combined += swapped != alone

                for new in (alone, together):
                    assert plan_refit(old, armed_with(new)).refit_class in (None, "A", "B"), (mounts, new)


@pytest.mark.parametrize(
    ("old", "new", "classes"),
    [
        (["is-medium-laser", "is-small-laser LT"], ["is-small-laser", "is-medium-laser LT"], "AA"),
        (["is-medium-laser", "is-ppc LT"], ["is-medium-laser LT"], "AA"),
        (["is-ppc", "is-medium-laser LT"], ["is-small-laser", "is-ppc LT"], "CA"),
        (["is-lrm-5", "is-ac-10"], ["is-lrm-5", "is-lrm-5-ammo", "is-medium-laser"], "BB"),
        (["is-ppc", "is-flamer LT", "is-tag"], ["is-flamer", "is-small-laser LT", "is-tag LA"], "CAA"),
    ],
)
def test_c1_the_reading_with_the_lowest_class_counts(old, new, classes):
    assert "".join(change.refit_class for change in plan_refit(mech(*old), mech(*new)).changes) == classes


def test_c1_turning_two_weapons_does_not_pass_for_swapping_them():
    old = new = mech("is-medium-laser", "is-small-laser")
    for name in ("Medium Laser", "Small Laser"):
        new = editing.turn(new, slot_of(new, name))

    assert [change.text[:4] for change in plan_refit(old, new).changes] == ["Turn", "Turn"]


def test_c1_a_forgotten_pod_mark_is_no_change():
    prime = mtf("corposant-prime")
    other = prime.replace("CLERMediumLaser", "CLHeavySmallLaser").replace(
        "SmallLaser (omnipod)\n-", "SmallLaser\n-"
    )
    quote = estimate(read(prime), read(other))

    assert not any(fitting.pod for fitting in read(other).section("CT").slots)
    assert (quote.refit.refit_class, quote.total) == ("A", 20_000)


def test_c1_on_one_frame_an_unmarked_weapon_is_a_pod_and_masc_is_not():
    old = mech("is-medium-laser", omni=True)
    new = mech("is-medium-laser", "is-ac-20 LT", omni=True)
    unmarked = editing.set_pod(new, slot_of(new, "AC/20"), pod=False)

    assert plan_refit(old, unmarked).refit_class == "A"
    assert plan_refit(old, editing.add(old, "is-masc", "LT")).refit_class == "D"
    assert plan_refit(old, editing.set_armor(unmarked, "HD", 9)).refit_class == "D"


@pytest.mark.samples
def test_c1_two_archangels_differ_only_in_pods(samples):
    old, new = published(samples, "Archangel C-ANG-O Invictus", "Archangel C-ANG-OA Dominus")
    quote = estimate(old, new)

    assert (quote.refit.refit_class, quote.fee.total) == ("A", 0)


def test_r7_another_munition_is_a_reload_with_no_class_and_no_fee():
    quote = estimate(TOLLKEEPER, INFERNO)

    assert quote.as_json() == {
        "class": None,
        "reasons": ["Swap SRM 4 Ammo for SRM 4 Inferno Ammo in the left torso (a reload, not a refit)"],
        "fee": 0,
        "equipment": 13_500,
        "total": 13_500,
    }
    assert "a reload, with no fee" in quote.as_text()


def test_r7_two_bins_that_trade_munitions_have_not_moved():
    old = mech("is-srm-4", "is-srm-4-ammo", "is-srm-4-inferno-ammo LT")
    refit = plan_refit(old, mech("is-srm-4", "is-srm-4-inferno-ammo", "is-srm-4-ammo LT"))

    assert (refit.refit_class, len(refit.reloads), refit.bill.needed) == (None, 2, {})


def test_r7_a_bin_that_has_been_hit_is_replaced_by_the_same_reload():
    hit = replace(Condition(), hits=frozenset({slot_of(TOLLKEEPER, "SRM 4 Ammo")}))

    refit = plan_refit(TOLLKEEPER, INFERNO, hit)

    assert (refit.refit_class, refit.bill.to_stores, refit.condition_after.hits) == (None, {}, frozenset())


def test_the_fee_saver_keeps_a_reload():
    new = editing.swap(INFERNO, slot_of(INFERNO, "Medium Laser"), "is-small-laser")
    saver = fee_saver(plan_refit(TOLLKEEPER, editing.set_armor(new, "HD", 8)))

    assert (saver.refit_class, len(saver.refit.reloads)) == ("A", 1)


def test_c1_a_half_ton_bin_for_a_full_one_or_the_reverse_is_class_a():
    full, half = (mech("is-machine-gun", f"is-machine-gun-ammo{size}") for size in ("", "-half-ton"))

    assert [plan_refit(*pair).refit_class for pair in ((full, half), (half, full))] == ["A", "A"]

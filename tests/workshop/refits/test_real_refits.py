"""Refits between published variants of one chassis."""

import csv
import zipfile
from collections import Counter, defaultdict
from itertools import permutations

import pytest

from campaign.designs.identity import construction_digest
from campaign.designs.mech.mtf import read_mtf
from workshop.rules.refits import plan_refit

pytestmark = pytest.mark.samples


@pytest.fixture(scope="module")
def families(samples):
    with (samples / "costs.csv").open(encoding="utf-8", newline="") as file:
        names = [row["file"] for row in csv.DictReader(file) if row["core"] == "yes"]
    grouped = defaultdict(list)
    with zipfile.ZipFile(samples / "mtf-new.zip") as archive:
        for design in (read_mtf(archive.read(name)) for name in names):
            grouped[design.chassis, design.tons, design.is_quad].append(design)
    return list(grouped.values())


def test_c1_a_design_against_itself_is_no_change(families):
    for design in (design for family in families for design in family):
        refit = plan_refit(design, design)

        assert (refit.changes, refit.bill.needed, refit.bill.to_stores) == ((), {}, {}), design.name


def test_c1_every_pair_of_variants_gets_a_class_and_a_bill(families):
    classes = Counter()
    for old, new in (pair for family in families for pair in permutations(family, 2)):
        refit = plan_refit(old, new)
        classes[refit.refit_class] += 1

        assert refit.bill.needed.keys().isdisjoint(refit.bill.to_stores), (old.name, new.name)
        assert refit.work or construction_digest(old) == construction_digest(new), (old.name, new.name)
    assert classes.keys() >= set("ABCDEF")

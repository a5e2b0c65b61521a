import pytest

from campaign.designs.mech.construction import problems, weight
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.samples import sample_mechs

PRICES = {
    "Tinderbox TBX-1": 1_504_700,
    "Whimbrel WMB-2A": 1_861_875,
    "Whimbrel WMB-2L": 1_848_438,
    "Gleaner GLN-4": 3_223_530,
    "Marlinspike MSP-3": 2_780_097,
    "Tollkeeper TLK-5A": 3_435_625,
    "Tollkeeper TLK-5P": 3_438_625,
    "Drayhorse DRH-2": 4_400_708,
    "Lamplighter LMP-6": 11_990_400,
    "Woodreeve WDR-3": 6_373_730,
    "Bellwether BLW-1C": 6_676_250,
    "Sexton SXT-7": 7_631_343,
    "Oxgang OXG-9": 9_092_450,
    "Breakwater BKW-1": 9_568_500,
    "Sleetfang 2": 4_408_508,
    "Corposant Prime": 21_438_240,
}


def test_the_sample_designs_keep_their_prices():
    assert {design.name: price_mech(design).total for design in sample_mechs()} == PRICES


@pytest.mark.parametrize("design", sample_mechs(), ids=lambda design: design.name)
def test_a_sample_design_is_legal_and_uses_all_its_tonnage(design):
    assert problems(design) == []
    assert weight(design) == design.tons

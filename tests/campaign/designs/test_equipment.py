import pytest

from campaign.designs.catalogue.equipment import catalogue, identify, market_parts
from campaign.designs.sheet import Category


def test_every_spelling_finds_its_own_item():
    for item in catalogue().values():
        assert {identify(spelling, clan=False) for spelling in item.spellings} == {item}


@pytest.mark.parametrize(("clan", "key"), [(False, "is-er-ppc"), (True, "cl-er-ppc")])
def test_a_bare_name_takes_the_tech_base_of_its_mech(clan, key):
    assert identify("er ppc", clan=clan).key == key


def test_market_parts_are_priced_and_can_be_told_apart():
    parts = market_parts()

    assert all(part.price > 0 for part in parts)
    assert len({part.key for part in parts}) == len({part.name for part in parts}) == len(parts)
    assert all(part.name.startswith("Clan ") == part.clan for part in parts)


def test_ammunition_and_armor_are_sold_by_the_whole_ton():
    assert {part.tons for part in market_parts() if part.category in (Category.AMMO, Category.ARMOR)} == {1}

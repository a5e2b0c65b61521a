import pytest

from auctions.selectors.table import cells
from auctions.services import opening, table
from campaign.designs.mech.samples import sample_mechs
from campaign.library.services import factions, library
from campaign.models import Design
from campaign.rules.refusal import Refusal
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room, price
from tests.support.pages.visitor import words


def test_f3_starmarines_starts_with_the_table_and_no_prices(marines):
    kraits = cells(marines.campaign)[KRAITS]
    assert (str(kraits), kraits.design.faction_name) == ("3 × Krait", "Pelgari")
    assert len(cells(marines.campaign)) == 36
    assert not Design.objects.exclude(normal_cost=None).exists()


def test_f3_an_auction_is_refused_until_the_table_is_full(game):
    game.by_gm(table.set_cell, dice=(1, 1), design=game.design(), count=2)
    with pytest.raises(Refusal, match="35 empty cells"):
        game.by_gm(opening.open_among, armies=[game.ravens, game.wolves])
    game.by_gm(table.fill)
    assert game.by_gm(opening.open_among, armies=[game.ravens, game.wolves]).is_open
    assert cells(game.campaign)[1, 1].count == 2


def test_f3_a_fill_keeps_to_the_weights_and_year_and_leaves_supertanks_out(game):
    designs = [game.design(mech=mech) for mech in sample_mechs()]
    fitting = {d for d in designs if 35 <= d.tons <= 75 and d.year <= 3030 and not d.is_clan}
    game.by_gm(library.set_terms, design=fitting.pop(), is_supertank=True)
    game.by_gm(table.fill, lightest=35, heaviest=75, latest_year=3030)
    assert {cell.design for cell in cells(game.campaign).values()} == fitting
    with pytest.raises(Refusal, match="no empty cell"):
        game.by_gm(table.fill)
    with pytest.raises(Refusal, match="No design in the library fits"):
        game.by_gm(table.fill, lightest=500, replace_all=True)


def test_f3_a_supertank_is_refused_in_the_table(game):
    game.by_gm(library.set_terms, design=game.design(), is_supertank=True)
    with pytest.raises(Refusal, match="is a supertank"):
        game.by_gm(table.set_cell, dice=(1, 1), design=game.design(), count=1)


def test_f3_a_design_is_kept_while_it_is_in_the_table_or_on_offer(marines, loaded_dice):
    rommel = marines.design("Rommel")
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    with pytest.raises(Refusal, match="cell 1-3 of the Fixer table"):
        marines.by_gm(library.set_terms, design=rommel, is_supertank=True)
    marines.by_gm(table.set_cell, dice=ROMMEL, design=marines.design("SPG"), count=1)
    with pytest.raises(Refusal, match="on offer in an open auction"):
        marines.by_gm(library.remove, design=rommel)
    room.play("Ravens pass", "Wolves pass")
    marines.by_gm(library.remove, design=rommel)
    assert "Rommel unsold" in marines.visitor(marines.bob).read("auctions:room", room.auction)


def table_of(game):
    return {dice: (cell.design_id, cell.count) for dice, cell in cells(game.campaign).items()}


def test_f3_replacing_the_published_table_is_asked_about_and_can_be_undone(marines):
    price(marines, Rommel=9)
    gm, published = marines.visitor(marines.gm), table_of(marines)
    page = gm.get("auctions:table")
    assert 'name="unconfirmed" value="Replace all 36 cells' in page.text
    assert "Restore the published table" not in words(page)
    assert "Restore the published table" in words(gm.post("auctions:replace_table"))
    assert table_of(marines) != published
    gm.post("auctions:restore_table")
    assert (table_of(marines), marines.design("Rommel").normal_cost) == (published, 9)


def test_f3_restoring_adds_a_removed_vehicle_and_finds_those_of_a_renamed_faction(marines):
    published = table_of(marines)
    for dice, cell in cells(marines.campaign).items():
        if cell.design.name == "Krait":
            marines.by_gm(table.set_cell, dice=dice, design=marines.design("SPG"), count=1)
    marines.by_gm(library.remove, design=marines.design("Krait"))
    marines.by_gm(factions.save, faction=marines.ravens.faction, name="Norks")
    marines.by_gm(table.restore_published)
    kraits = cells(marines.campaign)[KRAITS]
    assert (str(kraits), kraits.design.faction_name) == ("3 × Krait", "Pelgari")
    assert table_of(marines)[LITTLE_CRUNCH] == published[LITTLE_CRUNCH]


def test_f3_battletech_has_no_published_table(game):
    with pytest.raises(Refusal, match="Only StarMarines"):
        game.by_gm(table.restore_published)

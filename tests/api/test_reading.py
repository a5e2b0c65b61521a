import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.api.services import make_token
from campaign.armies.services import armies
from campaign.core.boundary import acting
from campaign.designs.mech.samples import sample_mechs
from campaign.models import Unit
from tests.support.campaigns.api_scene import operations
from tests.support.campaigns.game import account, fresh
from tests.support.campaigns.veteran import veteran
from tests.support.pages.program import Program, error_of


def program_in(campaign, user):
    with acting(campaign.pk, user) as act:
        return Program(make_token(act, name="For a test", is_read_only=True))


def test_the_campaign_says_who_you_are(game, alice):
    campaign = alice.read("/campaign")
    assert (campaign["name"], campaign["week"], campaign["currency"]) == ("Test season", 1, "C-bills")
    assert campaign["you"] == {
        "name": "alice",
        "is_gm": False,
        "armies": [{"id": game.ravens.pk, "name": "Ravens"}],
        "is_token_read_only": False,
    }


def test_a_unit_has_its_pilot_and_its_damage(scene, bob):
    unit, damaged = bob.read(f"/units/{scene.damaged.pk}"), fresh(scene.damaged)
    assert (unit["design"]["name"], unit["tons"], unit["state"]) == ("Tollkeeper TLK-5A", 50, "damaged")
    assert (unit["pilot"]["name"], unit["bv"]) == (damaged.pilot.name, damaged.bv)
    sections = unit.pop("sections")
    [arm] = (section for section in sections if section["code"] == "LA")
    assert (arm["armor"], arm["rear_armor"]) == ({"left": 0, "full": 16}, None)
    assert "Medium Laser" in arm["hit_components"]
    assert unit in bob.read(f"/armies/{scene.game.ravens.pk}/units")["items"]


def test_a_ledger_adds_up_to_the_treasury(scene, alice):
    army = f"/armies/{scene.game.ravens.pk}"
    alice.send(f"{army}/repairs/orders", scene.bodies()["file_repairs"])
    entries = alice.read(f"{army}/ledger")["items"]
    assert sum(each["amount"] for each in entries) == entries[0]["balance"] == alice.read(army)["treasury"]
    assert -sum(line["amount"] for line in entries[0]["lines"]) == entries[0]["amount"] < 0


def test_the_library_is_paged_by_name_and_can_be_searched(game, bob):
    names = sorted(game.design(mech=mech).name for mech in sample_mechs()[:5])
    pages = [bob.read("/designs", page=number, page_size=2) for number in (1, 2, 3, 4)]
    assert [design["name"] for page in pages for design in page["items"]] == names
    assert [(page["count"], page["next_page"]) for page in pages] == [(5, 2), (5, 3), (5, None), (5, None)]
    assert bob.read("/designs", page_size=5)["next_page"] is None
    assert [design["name"] for design in bob.read("/designs", search=names[2].lower())["items"]] == [names[2]]


@pytest.mark.parametrize(
    ("field", "value"), [("page", 0), ("page", "x"), ("page_size", 201), ("search", "a\0b")]
)
def test_a_wrong_query_names_its_field(bob, field, value):
    response = bob.get("/designs", **{field: value})
    assert (*error_of(response), response.json()["field"]) == (422, "invalid_input", field)


def test_the_log_can_be_followed(game, bob):
    seen = bob.read("/log")["items"][0]["number"]
    game.by(game.alice, armies.spend, army=game.ravens, amount=5, reason="Paint")
    [event] = bob.read("/log", after=seen)["items"]
    assert (event["number"], event["actor"], event["text"]) == (seen + 1, "alice", game.log()[-1])


def test_a_hidden_army_is_an_unnamed_side_of_its_battle(scene, alice):
    raid = alice.read(f"/battles/{scene.raid.pk}")
    assert raid["combatants"][1] == {"side": 2, "army": None}
    assert [force["army"]["name"] for force in raid["forces"]] == ["Ravens"]


def test_all_that_a_lived_in_campaign_holds_can_be_read(lived_in_campaign):
    gm = program_in(lived_in_campaign, account("gm"))
    for kind in ("armies", "battles", "auctions", "designs"):
        listed = gm.read(f"/{kind}", page_size=8)["items"]
        assert listed
        for item in listed:
            assert item.items() <= gm.read(f"/{kind}/{item['id']}").items()
            for part in ("units", "ledger", "repairs/needs") if kind == "armies" else ():
                gm.read(f"/armies/{item['id']}/{part}")
    for unit in Unit.all_objects.all():
        assert bool(gm.read(f"/units/{unit.pk}")["sections"]) != bool(unit.fate)


def queries_by_list(**size):
    played = veteran(**size)
    army = played.armies[0]
    program, counts = program_in(played.campaign, army.player), {}
    program.read("/campaign")  # The first request that is counted costs the rate limit less.
    for name, (_, path) in operations().items():
        if name.startswith("list_") or name == "get_auction":
            with CaptureQueriesContext(connection) as queries:
                answer = program.read(path.format(army_id=army.pk, auction_id=played.auction.pk))
            assert answer.get("items") or answer["lots"], name
            counts[name] = len(queries)
    return counts


@pytest.mark.once
@pytest.mark.slow
def test_no_list_makes_more_queries_in_a_larger_campaign(db):
    small = queries_by_list(army_count=2, units_each=2, week_count=2)
    assert queries_by_list(army_count=4, units_each=6, week_count=5) == small


def test_an_auction_that_is_over_gives_the_treasuries_at_its_close_as_its_page_does(scene, alice):
    def treasury_in(auction):
        bidders = alice.read(f"/auctions/{auction.pk}")["bidders"]
        return next(each["treasury"] for each in bidders if each["army"]["name"] == "Ravens")

    assert treasury_in(scene.auction) == scene.game.funds() == treasury_in(scene.old_auction) + 20_000_000

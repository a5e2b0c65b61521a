import pytest

from campaign.armies.services import armies
from campaign.designs.condition import Condition
from campaign.history.selectors.digests import digest
from campaign.notices.services import outlets
from campaign.rules.digest import ArmyFinances, Flow
from tests.support.campaigns.accounts import give_address
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.servers.discord import connect


def stories(game, week):
    sections = digest(game.campaign, week, with_hidden=False).sections
    return {(each.title, story.subject): story.lines for each in sections for story in each.stories}


@pytest.fixture
def season(game):
    """Week 2 has a battle, a shipment on its way and some money moved, and has not ended yet."""
    game.advance()
    game.fight({game.unit(army, "Sexton SXT-7"): Condition() for army in (game.ravens, game.wolves)})
    game.ship(game.unit(), to=game.ridge)
    game.by_gm(armies.grant, army=game.ravens, amount=700, reason="Luck")
    game.by_gm(armies.spend, army=game.ravens, amount=200, reason="infantry")
    return game


def test_a_week_is_told_by_subject_with_what_its_advance_delivered(season):
    season.advance(2)
    assert stories(season, 1) == stories(season, 3) == {}
    assert stories(season, 2) == {
        ("Battles", "Skirmish"): (
            "Skirmish began at Outreach, with 2 units on the field.",
            "Ravens reported on Skirmish: 1 unhurt.",
            "Wolves reported on Skirmish: 1 unhurt.",
            "Skirmish is over: every report is in.",
        ),
        ("Arrivals", "Ravens"): ("Tollkeeper TLK-5A arrived at Kettle Ridge.",),
    }


def test_an_auction_is_told_by_its_sales_and_not_by_every_bid(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, KRAITS, ROMMEL, KRAITS)
    room.play("Ravens pass", "Wolves pass", "Ravens 3", "Wolves 4", "Ravens 5", "Wolves pass", "Ravens pay")
    room.play("Ravens pass", "Wolves pass")
    came, sold, unsold, over = stories(marines, 1)["Auctions", room.auction.name]
    assert came.endswith("the Fixers came to Ravens and Wolves with 3 lots.")
    assert sold.endswith("sold to Ravens for 5 build points.")
    assert (unsold, over) == ("2 lots went unsold.", f"{room.auction} is over.")


def test_each_armys_money_in_and_out_is_that_weeks_alone(season, django_assert_num_queries):
    season.advance()
    season.by_gm(armies.grant, army=season.ravens, amount=1, reason="Later")
    campaign = season.campaign
    with django_assert_num_queries(3):
        ravens, wolves = digest(campaign, 2, with_hidden=False).accounts
    assert ravens == ArmyFinances(
        "Ravens", (Flow("Grant", 700), Flow("Freight", -50_000), Flow("Spending", -200)), 19_950_500
    )
    assert (ravens.opening, ravens.came_in, ravens.went_out) == (20_000_000, 700, 50_200)
    assert wolves == ArmyFinances("Wolves", (), 20_000_000)


def test_a_hidden_army_is_in_the_gms_digest_only(game):
    ghosts = game.army("Ghosts", is_opposition=True)
    game.by_gm(armies.grant, army=ghosts, amount=90_000, reason="Secret")
    game.ship(game.unit(ghosts), to=game.ridge)
    game.advance()
    assert "Arrivals Ghosts" in game.visitor(game.gm).read("campaign:digest", 1)
    page = game.visitor(game.alice).read("campaign:digest", 1)
    assert "Ghosts" not in page
    assert "no battles" in page


def test_home_and_the_dashboard_lead_to_the_last_week_and_no_week_is_read_early(season):
    season.advance()
    gm = season.visitor(season.gm)
    for route in ("campaign:home", "campaign:dashboard"):
        assert "Read the digest of week 2" in gm.read(route)
    assert "Skirmish is over" in gm.read("campaign:digest")
    assert "Week 3, so far" in gm.read("campaign:digest", 3)
    assert [gm.get("campaign:digest", week).status_code for week in (0, 4)] == [404, 404]


def test_the_same_digest_is_posted_and_mailed_and_a_delivery_in_it_is_not_told_twice(
    season, later, discord, mail_server
):
    connect(season)
    give_address(season.alice)
    season.by(season.alice, outlets.choose_mail, kinds=["weekly digest", "deliveries"])
    season.advance()
    later(minutes=2)
    lines = [
        text for _, text in digest(season.campaign, 2, with_hidden=False).in_words(season.campaign.money)
    ]
    assert "Ravens: 700 in, 50,200 out, leaving 19,950,500 C-bills." in lines
    for message in (*discord.said, mail_server[0].body):
        assert [line[2:] for line in message.splitlines() if line.startswith("- ")][:-1] == lines
        assert f"https://stormcrow.example/c/{season.pk}/digests/2/" in message
    assert len(discord.said) == len(mail_server) == 1

from dataclasses import replace
from datetime import timedelta

import pytest
from allauth.socialaccount.models import SocialAccount
from django.utils import timezone

from campaign.armies.services import armies, deputies
from campaign.battles.services import battles, opposition
from campaign.core.boundary import acting_as_system
from campaign.core.registry import Waiting
from campaign.models import Army, Membership, Notice
from campaign.notices.services import contact, outbox
from campaign.people.services import guests
from campaign.rules.refusal import Refusal
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, plan_battle
from tests.support.campaigns.game import account, fresh
from tests.support.servers.discord import connect

ALICE, BOB, CAROL = "111111111111111111", "222222222222222222", "333333333333333333"


def touch(game):
    """Any act at all."""
    game.by_gm(lambda act: None)


@pytest.fixture
def room(marines, loaded_dice, later):
    """An auction that the channel has heard all about. It is the Ravens' turn."""
    contact.set_discord_id(marines.alice, ALICE)
    SocialAccount.objects.create(user=marines.bob, provider="discord", uid=BOB)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    connect(marines)
    later(seconds=10)
    return room


def test_a_turn_mentions_its_player_and_nobody_else(room, later, discord):
    room.play("Ravens 3")
    later(seconds=10)
    assert discord.messages[-1]["allowed_mentions"] == {"parse": [], "users": [BOB]}
    assert discord.said[-1].splitlines() == [
        "-# Test season",
        "**Your turn**",
        f"- <@{BOB}> · Wolves: {room.auction}: bid or pass on {room.state.lots[0].vehicle}"
        f" · <https://gm.example{room.auction.get_absolute_url()}>",
    ]


def test_w9_a_turn_mentions_the_armys_deputies_too(room, marines, later, discord):
    deputy = Membership.objects.create(campaign_id=marines.pk, user=account("carol"))
    contact.set_discord_id(deputy.user, CAROL)
    marines.by(marines.bob, deputies.appoint, army=marines.wolves, member=deputy)
    room.play("Ravens 3")
    later(seconds=10)
    assert sorted(discord.messages[-1]["allowed_mentions"]["users"]) == [BOB, CAROL]


def test_w9_a_lent_oppositions_turn_mentions_its_borrower(game, later, discord):
    contact.set_discord_id(game.bob, BOB)
    plan = {"name": "Raid", "site": game.outreach, "sides": {game.ravens: 1}, "new_opposition": "Bandits"}
    ravens, bandits = game.by_gm(battles.plan, **plan).combatants.all()
    game.by_gm(battles.pick, combatant=ravens, chosen=[])
    game.by_gm(battles.pick, combatant=bandits, chosen=[game.unit(bandits.army)])
    game.by_gm(opposition.lend, combatant=bandits, borrower=Membership.objects.get(user=game.bob))
    connect(game)
    game.by_gm(battles.start, battle=bandits.battle)
    later(seconds=10)
    assert f"<@{BOB}> · Bandits: Report the damage from Raid" in discord.said[-1]


def test_a_turn_is_told_once_whatever_else_happens(room, marines, later, discord):
    marines.by_gm(armies.grant, army=marines.ravens, amount=5, reason="Luck")
    later(hours=1)
    assert len(discord.said) == 1


def test_being_outbid_on_the_same_lot_is_a_new_turn_and_one_already_taken_is_not_told(room, later, discord):
    room.play("Ravens 3", "Wolves 4")
    later(seconds=10)
    assert len(discord.said) == 2
    assert discord.messages[-1]["allowed_mentions"]["users"] == [ALICE]


def test_a_turn_that_comes_straight_back_within_one_act_is_new(game, awaited, later, discord):
    connect(game)
    for number in (1, 2):
        awaited[:] = [Waiting("Bid", "Bid", "/lot/", game.ravens, turn=number)]
        touch(game)
        later(seconds=10)
    assert len(discord.said) == 2


def test_a_turn_has_the_seal_that_the_first_release_stored_so_an_upgrade_does_not_tell_it_again(
    game, awaited, later
):
    tomorrow = timezone.now() + timedelta(days=1)
    awaited.append(Waiting("Rule on Sam's lot", "Rule", "/lot/", deadline=tomorrow, turn=3))
    connect(game)
    assert [notice.turn for notice in Notice.objects.exclude(turn="")] == [
        "48c6b00f701179d427f981a61f4f4dea8b3063a0f290a5cf8d7bafd5d770d435",
        "921d2f3b911ce7011daadbf1ce844baa086b21020aa5550a26653ae2ec2f4ad7",
    ]


def test_nothing_is_sent_if_the_only_turn_is_taken_in_time(game, awaited, later, discord):
    awaited.append(Waiting("Sign", "Sign", "/sign/", game.ravens))
    connect(game)
    later(seconds=9)
    awaited.clear()
    touch(game)
    later(hours=1)
    assert discord.calls == []


def test_a_burst_is_one_message(room, marines, later, discord):
    room.play("Ravens 3", "Wolves 4", "Ravens 5", "Wolves pass", "Ravens pay", "Ravens pass", "Wolves pass")
    later(seconds=10)
    assert len(discord.said) == 2
    assert discord.said[1].splitlines()[1:] == [
        f"**Auctions · {room.auction}**",
        *(f"- {line}" for line in marines.log() if "sold" in line or line.endswith("is over.")),
    ]
    assert discord.said[1].count("\n- ") == 3
    assert discord.messages[1]["allowed_mentions"] == {"parse": [], "users": []}


def test_a_ruling_is_the_gms_turn_and_one_with_no_discord_id_is_named(game, awaited, later, discord):
    awaited.append(Waiting("Start it", "Start", "/start/"))
    connect(game)
    later(seconds=10)
    assert discord.said[0].endswith("- gm · Start it · <https://gm.example/start/>")


def test_a_player_who_is_not_yet_back_after_a_move_is_named_as_before(game, awaited, later, discord):
    Army.objects.filter(pk=game.ravens.pk).update(player=guests.create(name="Alice"))
    awaited.append(Waiting("Bid", "Bid", "/lot/", fresh(game.ravens)))
    connect(game)
    later(seconds=10)
    assert "- Alice · Ravens: Bid" in discord.said[0]


def test_the_channel_hears_nothing_of_a_hidden_army_or_of_chores(game, awaited, later, discord):
    ghosts = game.army("Ghosts", is_opposition=True)
    awaited.append(Waiting("Roll", "Roll", "/roll/", game.ravens, holds_up_others=False))
    connect(game)
    game.ship(game.unit(ghosts), to=game.ridge)
    plan_battle(game, {game.ravens: 1, ghosts: 2})
    game.advance()
    later(seconds=10)
    (said,) = discord.said
    assert "Ravens: Pick units for Skirmish" in said
    assert [word for word in ("Ghosts", "Tollkeeper", "Roll") if word in said] == []


def test_only_the_chosen_kinds_are_posted(game, later, discord):
    connect(game, kinds=["deliveries"])
    plan_battle(game)
    game.ship(game.unit(), to=game.ridge)
    game.advance()
    later(seconds=10)
    assert discord.said == [
        "-# Test season\n**Arrivals · Ravens**\n- Tollkeeper TLK-5A arrived at Kettle Ridge."
    ]


def test_an_act_that_is_undone_tells_nobody(game, later):
    connect(game)

    def plan_and_fail(act):
        plan_battle(game)
        raise Refusal("No.")

    with pytest.raises(Refusal):
        game.by_gm(plan_and_fail)
    assert not Notice.objects.exists()


def test_with_nobody_listening_an_act_pays_one_query(game, django_assert_num_queries):
    plan_battle(game)
    with acting_as_system(game.pk) as act, django_assert_num_queries(1):
        outbox.write(act)


class TestTimeNearlyUp:
    @pytest.fixture
    def deadline(self, game, awaited, later):
        deadline = timezone.now() + timedelta(hours=4)
        awaited.append(Waiting("Bid", "Bid", "/lot/", game.ravens, deadline=deadline))
        connect(game)
        later(seconds=10)
        return deadline

    def test_it_is_told_once_when_a_quarter_is_left(self, game, deadline, later, discord):
        later(hours=2, minutes=59)
        touch(game)
        assert len(discord.said) == 1
        later(minutes=1)
        touch(game)
        later(minutes=59)
        assert len(discord.said) == 2
        assert (
            f"**Time nearly up**\n- alice · Ravens: Bid · time runs out <t:{deadline.timestamp():.0f}:R>"
            in discord.said[1]
        )

    def test_a_paused_clock_gives_no_warning_until_it_runs_again(
        self, game, deadline, awaited, later, discord
    ):
        awaited[0] = replace(awaited[0], deadline=None)
        touch(game)
        later(days=1)
        awaited[0] = replace(awaited[0], deadline=timezone.now() + timedelta(hours=4))
        touch(game)
        later(hours=2)
        assert len(discord.said) == 1
        later(hours=1)
        assert "Time nearly up" in discord.said[1]

    def test_it_is_not_told_once_time_has_run_out(self, deadline, later, discord):
        later(hours=5)
        assert len(discord.said) == 1

    def test_a_short_turn_gets_no_warning(self, game, awaited, later, discord):
        awaited.append(
            Waiting("Bid", "Bid", "/", game.ravens, deadline=timezone.now() + timedelta(minutes=2))
        )
        connect(game)
        later(seconds=10)
        later(seconds=100)
        assert [said.splitlines()[1] for said in discord.said] == ["**Your turn**"]


def test_the_tabs_count_is_the_members_own_and_costs_three_queries_until_it_changes(
    game, django_assert_num_queries
):
    plan_battle(game)
    alice, version = game.visitor(game.alice), game.campaign.version
    assert alice.get("campaign:waiting_count").json() == {"count": 1, "version": version}
    assert game.visitor(game.gm).get("campaign:waiting_count").json()["count"] == 0
    assert "<title>(1)" in alice.get("campaign:home").text
    with django_assert_num_queries(3):
        asked = alice.client.get(
            alice.url("campaign:waiting_count"), headers={"Stormcrow-Version": str(version)}
        )
    assert asked.status_code == 204

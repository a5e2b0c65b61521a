"""Linking a channel, knowing a person, the set-up page and the command that registers."""

import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.cache import cache

from campaign.config.cli import main
from campaign.gm.services import archive, campaigns
from campaign.hosting import owner
from campaign.models import DiscordChannel, Membership, User
from campaign.rules.presets import Preset
from tests.support.servers.discord_application import CHANNEL, OTHER_CHANNEL, PUBLIC_KEY


def linked():
    return dict(DiscordChannel.objects.values_list("discord_id", "campaign"))


def test_a_gm_links_the_channel_they_are_in_and_the_bot_greets_it(discord, game):
    gm = discord.person(game.gm)
    assert "not linked" in gm.types("/waiting").text
    assert "now linked to Test season" in gm.links().text
    assert linked() == {CHANNEL: game.pk}
    assert "/repair" in discord.newest.text
    gm.links()
    assert len(discord.messages()) == 1


def test_a_gm_who_has_stepped_down_cannot_use_an_old_button(discord, game):
    gm = discord.person(game.gm)
    offer = gm.types("/link")
    Membership.objects.filter(user=game.gm).update(is_gm=False)
    assert (gm.presses("Test season", on=offer).text, linked()) == ("Only a GM can do that.", {})


def test_a_channel_is_another_campaigns_until_that_is_archived(discord, game):
    discord.person(game.gm).links()
    hers = campaigns.start(founder=game.outsider, name="Hers", preset=Preset.STARMARINES, key="hers")
    olive = discord.person(game.outsider)
    assert list(olive.types("/link").buttons) == ["Hers"]
    assert "linked to another campaign" in olive.links("Hers").text
    assert linked() == {CHANNEL: game.pk}
    game.by_gm(archive.archive)
    olive.links("Hers")
    assert linked() == {CHANNEL: hers.pk}


def test_linking_another_channel_moves_the_auction_there(discord, room, alice):
    discord.person(room.game.gm, OTHER_CHANNEL).links()
    assert "Ravens’ turn" in discord.messages(OTHER_CHANNEL)[-1].text
    assert "not linked" in alice.presses("Bid 5").text


def test_an_old_message_cannot_reach_its_auction_from_the_channels_next_campaign(discord, room, gm):
    old = discord.newest
    room.game.visitor(room.game.gm).post("campaign:unlink_discord")
    campaigns.start(founder=room.game.gm, name="Next", preset=Preset.STARMARINES, key="next")
    gm.links("Next")
    assert gm.presses("Pass", on=old).text == "That auction is no longer in this campaign."


def test_a_typed_id_makes_nobody_known(discord, room):
    stranger = discord.person()
    User.objects.filter(pk=room.game.alice.pk).update(discord_id=stranger.id)
    reply = stranger.presses("Bid 5")
    assert ("press Connect Discord" in reply.text, reply.reader, room.record()) == (True, stranger.id, [])
    assert reply.buttons["Your account"]["url"].startswith("https://stormcrow.example/accounts/")


def test_a_disconnected_or_closed_account_is_a_stranger(room, alice, bob):
    SocialAccount.objects.filter(uid=alice.id).delete()
    User.objects.filter(pk=room.game.bob.pk).update(is_active=False)
    for person in (alice, bob):
        assert "does not know this Discord account" in person.types("/army").text


def steps_to_do(game):
    cache.clear()
    page = game.visitor(game.gm).get("campaign:discord")
    steps = [*page.context["site_steps"], *page.context["campaign_steps"]]
    assert "a-made-up.bot.token" not in page.text
    return [f"{step.fix} {step.to_copy}" for step in steps if not step.is_done]


@pytest.fixture
def set_up(discord, game):
    for user in (game.alice, game.bob):
        discord.person(user)
    discord.person(game.gm).links()
    assert steps_to_do(game) == []


FAULTS = {
    "Make an application": lambda discord, settings: setattr(settings, "DISCORD_BOT_TOKEN", ""),
    "Reset it": lambda discord, settings: setattr(settings, "DISCORD_BOT_TOKEN", "old"),
    "could not be reached": lambda discord, settings: discord.outages.append((None, None, {})),
    "STORMCROW_DISCORD_CLIENT_ID": lambda discord, settings: discord.application.update(id="1" * 18),
    PUBLIC_KEY: lambda discord, settings: setattr(settings, "DISCORD_PUBLIC_KEY", "0" * 64),
    "https://stormcrow.example/discord/interactions/": lambda discord, settings: discord.application.update(
        interactions_endpoint_url=None
    ),
    "/login/callback/": lambda discord, settings: discord.application.pop("redirect_uris"),
    "stormcrow registerdiscord": lambda discord, settings: discord.commands.pop(),
    "your account’s page": lambda discord, settings: SocialAccount.objects.filter(
        user__username="gm"
    ).delete(),
    "type /link": lambda discord, settings: DiscordChannel.objects.all().delete(),
    "Ask bob": lambda discord, settings: SocialAccount.objects.filter(user__username="bob").delete(),
}


@pytest.mark.parametrize("fix", FAULTS)
def test_the_set_up_page_finds_each_fault_and_gives_its_fix(discord, game, settings, set_up, fix):
    FAULTS[fix](discord, settings)
    [step] = steps_to_do(game)
    assert fix in step


def test_the_server_page_checks_the_bot_too(discord, game, set_up):
    owner.hand_over(game.gm)
    assert "Discord OK" in game.visitor(game.gm).read("/server/")
    discord.commands.pop()
    cache.clear()
    assert "stormcrow registerdiscord" in game.visitor(game.gm).read("/server/")


def test_a_gm_is_told_to_ask_whoever_runs_the_site_only_while_it_is_not_ready(game, settings):
    gm = game.visitor(game.gm)
    assert "If that is someone else" not in gm.read("campaign:discord")
    settings.DISCORD_BOT_TOKEN = ""
    assert "If that is someone else" in gm.read("campaign:discord")


def test_the_set_up_page_says_why_the_bot_cannot_post_until_it_can(discord, game, set_up, later):
    def send_again():
        game.visitor(game.gm).post("campaign:resend_to_discord")
        later(seconds=0.5)
        return "".join(steps_to_do(game))

    discord.closed_channels.add(CHANNEL)
    assert "give it View Channel and Send Messages" in send_again()
    discord.closed_channels.clear()
    assert send_again() == ""
    del discord.channels[CHANNEL]
    assert "The channel has been deleted" in send_again()


def test_players_hear_of_the_channel_only_once_there_is_one(discord, game):
    alice = game.visitor(game.alice)
    assert "Play from Discord" not in alice.read("campaign:notifications")
    discord.person(game.gm).links()
    assert "connect your Discord account" in alice.read("campaign:notifications")


def test_the_command_registers_every_slash_command(discord, capsys):
    discord.commands = []
    assert main(["registerdiscord"]) == 0
    names = {command["name"] for command in discord.commands}
    assert names == {"link", "waiting", "army", "standings", "auction", "repair"}
    assert "/standings" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("DISCORD_BOT_TOKEN", "", "Set STORMCROW_DISCORD_BOT_TOKEN"),
        ("DISCORD_BOT_TOKEN", "old", "refused the bot’s token"),
        ("DISCORD_APPLICATION_ID", "1" * 18, "does not belong to the application"),
    ],
)
def test_the_command_names_a_wrong_setting(settings, setting, value, advice):
    setattr(settings, setting, value)
    with pytest.raises(SystemExit, match=advice):
        main(["registerdiscord"])

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.notices import discord_markup as rules
from campaign.rules.notices import NoticeKind, NoticeLine, Recipient, retry_delay, warning_time
from campaign.rules.refusal import Refusal
from tests.support.servers.discord import CALLED, TOKEN, WEBHOOK

PATH = f"/api/webhooks/123456789012345678/{TOKEN}"
GAP = "\N{ZERO WIDTH SPACE}"
NOON = datetime(2031, 3, 3, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    "address",
    [
        WEBHOOK,
        f"{WEBHOOK}/",
        f"https://discordapp.com{PATH}",
        f"https://canary.discord.com{PATH}",
        f"https://PTB.Discord.com{PATH}",
        WEBHOOK.replace("/api/", "/api/v10/"),
        WEBHOOK.replace("/api/", "/api/v6/"),
    ],
)
def test_each_of_discords_own_spellings_is_called_at_one_host_and_version(address):
    assert rules.Webhook.parse(address).url == f"https://{CALLED}"


@pytest.mark.parametrize(
    "address",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com.example.org{PATH}",
        f"https://discord.com@example.org{PATH}",
        f"https://example.org/discord.com{PATH}",
        f"https://notdiscord.com{PATH}",
        f"https://di\N{LATIN SMALL LETTER LONG S}cord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"{WEBHOOK}/../../../users",
        f"{WEBHOOK}/slack",
        f"{WEBHOOK}?wait=false",
        f"{WEBHOOK}\n",
        "https://discord.com/channels/123456789012345678/123456789012345678",
    ],
)
def test_any_other_address_is_refused(address):
    with pytest.raises(Refusal, match="Copy Webhook URL"):
        rules.Webhook.parse(address)


def test_a_webhook_does_not_print_its_secret():
    assert TOKEN not in repr(rules.Webhook.parse(WEBHOOK))


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("Lot 1, Tollkeeper TLK-5A: sold for 1.5.", "Lot 1, Tollkeeper TLK-5A: sold for 1.5."),
        ("@everyone", f"@{GAP}everyone"),
        ("<@123> <#4>", rf"\<@{GAP}123\> \<\#4\>"),
        ("**a** _b_ ~~c~~ `d` ||e||", r"\*\*a\*\* \_b\_ \~\~c\~\~ \`d\` \|\|e\|\|"),
        ("[win](https://example.org)", rf"\[win\](https:{GAP}//example.{GAP}org)"),
        ("discord.gg/abc", f"discord.{GAP}gg/abc"),
        (":skull:", f":{GAP}skull:"),
        ("a\n# b\r\n> c\u202e", r"a \# b \> c"),
        ("- a", r"\- a"),
        ("1. a", f"1{GAP}. a"),
        ("a\\", "a\\\\"),
    ],
)
def test_users_text_is_never_a_mention_a_link_or_markup(typed, posted):
    assert rules.escape(typed) == posted


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("*@a\N{SKULL}"), st.integers(1, 3000)), min_size=1, max_size=8))
def test_no_message_is_over_2000_characters_or_empty(texts):
    people = tuple(Recipient("_" * 150) for _ in range(20))
    link = "https://" + "a" * 200
    lines = [
        NoticeLine(NoticeKind.TURN, each * size, each * size, link, NOON, people) for each, size in texts
    ]
    post = rules.compose("*" * 60, lines)
    assert post.line_count >= 1
    assert rules.length(post.content) <= 2000


@pytest.mark.parametrize(
    ("turn", "warning"),
    [(timedelta(minutes=4), timedelta(minutes=1)), (timedelta(days=3), timedelta(hours=6))],
)
def test_the_warning_comes_with_a_quarter_of_the_turn_left_but_at_most_six_hours(turn, warning):
    assert warning_time(NOON, NOON + turn) == NOON + turn - warning


def test_retries_slow_down_from_half_a_minute_to_an_hour():
    assert [retry_delay(n).total_seconds() for n in (1, 2, 3, 7, 8, 29)] == [30, 60, 120, 1920, 3600, 3600]

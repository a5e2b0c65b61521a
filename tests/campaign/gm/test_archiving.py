import io
import re
from collections import Counter
from datetime import UTC, datetime, time, timedelta
from html import unescape

import pytest
from django.urls import resolve

from campaign.core import due_work
from campaign.core.audit import check_dice
from campaign.core.task_queues import TaskQueue
from campaign.gm.selectors.weeks import next_advance
from campaign.gm.services import archive, corrections, weeks
from campaign.home.selectors import waiting
from campaign.models import Campaign, DueWork, LedgerEntry, Notice
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from campaign.web.archived import TURNED_AWAY
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.game import account, fresh
from tests.support.pages.forms import forms_on
from tests.support.pages.routes import addresses
from tests.support.pages.visitor import Visitor, words
from tests.support.servers.discord import connect

MONDAY, HOUR = datetime(2031, 3, 3, 12, tzinfo=UTC), timedelta(hours=1)

STILL_ALLOWED = {
    f"campaign:{name}"
    for name in [
        "bring_back",
        "delete_sample",
        "download",
        "invite_back",
        "leave",
        "publish",
        "remove_member",
        "revoke",
        "set_role",
        "take_down",
    ]
}


def test_time_stands_still_in_the_archive_and_none_is_made_up(marines, loaded_dice, time_machine):
    time_machine.move_to(MONDAY, tick=False)
    marines.house_rules(turn_limit=HOUR)
    marines.by_gm(weeks.set_schedule, weekday=0, at=time(20), time_zone="UTC")
    connect(marines)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    assert Notice.objects.exists()

    marines.by_gm(archive.archive)
    assert (fresh(room.auction).deadline, waiting.everything(marines.campaign)) == (None, [])
    assert (DueWork.objects.count(), Notice.objects.count(), check_dice(marines.campaign).sealed) == (0, 0, 0)

    time_machine.shift(timedelta(weeks=10))
    marines.by_gm(archive.bring_back)
    now = MONDAY + timedelta(weeks=10)
    assert (fresh(room.auction).deadline, next_advance(marines.campaign).at) == (now + HOUR, now + 8 * HOUR)
    assert Notice.objects.filter(text__contains="bid or pass").exists()


def test_other_due_work_waits_until_the_campaign_is_back(game):
    game.by_gm(archive.archive)
    due = DueWork.objects.create(
        campaign_id=game.pk, kind=Campaign.DUE_KIND, subject=1, due_at=MONDAY.replace(2020)
    )
    assert due_work.claim(TaskQueue.WEEKS) == []
    due_work.carry_out(due.pk)
    assert (game.campaign.week, fresh(due).failures) == (1, 0)


def test_only_a_gm_archives_or_brings_back(game):
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, archive.archive)
    gm, alice = game.visitor(game.gm), game.visitor(game.alice)
    gm.post("campaign:archive")
    assert "nothing in it can change" in words(
        alice.post("campaign:enter_money", game.ravens, amount=1, reason="Tea")
    )
    assert alice.post("campaign:bring_back").status_code == 403
    gm.post("campaign:bring_back")
    alice.post("campaign:enter_money", game.ravens, amount=1, reason="Tea")
    assert game.funds() == 19_999_999


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.parametrize("lived_in_campaign", [Preset.BATTLETECH], indirect=True)
def test_an_archived_campaign_can_be_read_everywhere_and_changed_nowhere(lived_in_campaign):
    campaign = lived_in_campaign
    gm = Visitor(account("gm"), campaign.pk)
    gm.post("campaign:archive")
    version = fresh(campaign).version
    for (route, _), url in addresses(campaign.pk).items():
        assert gm.get(url).status_code in (200, 404, 405), url
        if route not in STILL_ALLOWED:
            gm.post(url, commit="", week=campaign.week, name="New", amount=1, reason="New")
            assert fresh(campaign).version == version, url
    gm.post("campaign:delete_sample")
    assert not Campaign.objects.exists()


@pytest.mark.once
@pytest.mark.slow
def test_an_archived_campaign_offers_nothing_that_it_would_refuse(lived_in_campaign):
    campaign = lived_in_campaign
    gm = Visitor(account("gm"), campaign.pk)
    gm.post("campaign:archive")
    links, visits, dead_ends = [(campaign.get_absolute_url(), "")], Counter(), set()
    for url, source in links:
        route = resolve(url.partition("?")[0]).view_name
        visits[route] += 1
        if visits[route] > 4 or "html" not in (page := gm.client.get(url, follow=True))["Content-Type"]:
            continue
        if TURNED_AWAY in words(page):
            dead_ends.add((source, route))
            continue
        dead_ends |= {(route, form.route) for form in forms_on(page) if form.route not in STILL_ALLOWED}
        found = set(map(unescape, re.findall(r'href="(/c/[^"#]+)', page.text))) - {url for url, _ in links}
        links += [(url, route) for url in sorted(found)]
    assert len(visits) > 40
    assert not dead_ends, "\n".join(f"{page} offers {change}" for page, change in sorted(dead_ends))


def test_an_archived_campaign_moves_to_another_server_as_it_is(game):
    game.by_gm(weeks.set_schedule, weekday=0, at=time(20), time_zone="UTC")
    game.by_gm(corrections.reverse_entry, entry=game.ravens.ledger.get(), reason="Joined late")
    game.by_gm(archive.archive)
    file = game.visitor(game.gm).post("campaign:download").content
    moved = campaign_file.load(io.BytesIO(file), founder=game.gm, key="moved")
    assert (moved.is_archived, next_advance(moved)) == (True, None)
    assert LedgerEntry.objects.get(campaign=moved, kind="correction").reverses.campaign == moved

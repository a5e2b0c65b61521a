import gzip
import html
import io
import re
import secrets
from datetime import time, timedelta
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from auctions.models import Auction
from auctions.rules.clock import Clock
from auctions.services import opening
from campaign.core.commands import run
from campaign.core.task_queues import TaskQueue
from campaign.gm.services import archive, campaigns, weeks
from campaign.models import Army, Campaign, DueWork, Event, Membership, Outlet, Refresh, Seed, User
from campaign.people.services import invitations
from campaign.rules.refusal import Refusal
from campaign.tasks import tick
from campaign.transfer import file_format
from campaign.transfer.services import campaign_file as moving
from campaign.transfer.services import download
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.contents import contents, edited
from tests.support.campaigns.game import account, fresh
from tests.support.pages.visitor import Visitor, words


def load(content, founder="host"):
    return moving.load(io.BytesIO(content), founder=account(founder), key=secrets.token_hex())


def upload(visitor, content, **fields):
    return visitor.post("/load/", file=SimpleUploadedFile("season.stormcrow", content), **fields)


def links_back(page):
    found = re.findall(
        r'<strong>([^<]+)</strong> <span[^>]*>Has not rejoined.*?value="http://testserver([^"]+)"',
        page.text,
        re.S,
    )
    return {html.unescape(name): link for name, link in found}


def test_a_campaign_comes_through_whole(lived_in_campaign):
    gm, old = account("gm"), lived_in_campaign
    file = Visitor(gm, old.pk).post("campaign:download")
    assert file["Content-Disposition"].endswith('.stormcrow"')
    new = load(file.content, founder="gm")

    before, after = contents(old.pk), contents(new.pk)
    *until_the_download, _ = before.pop("campaign.event")
    assert after.pop("campaign.event")[: len(until_the_download)] == until_the_download
    for each in (before, after):
        *_, revealed, _ = each["campaign.seed"]
        assert revealed.pop("revealed_at")
    assert after.pop("campaign.seed")[:-1] == before.pop("campaign.seed")[:-1]
    for each in (before, after):
        del each["campaign.campaign"][0]["event_count"]
    assert after == before


def test_the_file_holds_no_secret(marines, loaded_dice):
    marines.alice.set_password("a password")
    marines.alice.email, marines.alice.discord_id = "alice@example.org", "4242424242"
    marines.alice.save()
    Outlet.objects.create(campaign_id=marines.pk, webhook="https://discord.com/api/webhooks/1/hook-token")
    invitation = marines.by_gm(invitations.invite, as_gm=True)
    Room.open(marines, loaded_dice, ROMMEL, KRAITS).leave(marines.wolves, None, 987_654_321)
    used_seed = Seed.objects.get(revealed_at=None).secret
    text = gzip.decompress(marines.download()).decode()
    next_seed = Seed.objects.get(revealed_at=None).secret
    for secret in (
        marines.alice.password,
        "alice@",
        "4242424242",
        "hook-token",
        invitation.token,
        "987654321",
        next_seed,
    ):
        assert secret not in text
    assert used_seed in text


def test_only_a_gm_can_download_it(game):
    assert game.visitor(game.alice).post("campaign:download").status_code == 403
    with pytest.raises(Refusal, match="Only a GM"):
        download.file_for(game.alice.memberships.get())


def test_players_are_invited_back_each_to_their_own_army(game):
    game.by(game.alice, lambda act: act.log("Alice was here."))
    page = upload(Visitor(account("host")), game.download())
    new, links = Campaign.objects.latest("pk"), links_back(page)
    assert set(links) == {"alice", "bob"}
    assert not game.alice.memberships.filter(campaign=new).exists()  # A namesake here may be someone else.

    newcomer = Visitor(account("alicia"), new.pk)
    assert "as alice" in newcomer.read(links["alice"])
    newcomer.post(links["alice"])
    assert Army.objects.get(campaign=new, name="Ravens").player.username == "alicia"
    assert Event.objects.get(campaign=new, text="Alice was here.").actor.username == "alicia"
    assert sorted(map(str, Membership.objects.filter(campaign=new))) == ["alicia", "bob", "host"]
    assert fresh(game.ravens).player == game.alice

    assert newcomer.post(links["alice"]).status_code == 200  # A double click.
    assert Visitor(account("mallory")).post(links["alice"]).status_code == 404


def test_a_player_who_returns_under_the_same_name_is_simply_back(game):
    link = links_back(upload(Visitor(account("host")), game.download()))["bob"]
    Visitor(game.bob).post(link)
    assert Event.objects.latest("pk").text.startswith("bob rejoined")


def test_a_new_link_ends_the_one_before(game):
    host = Visitor(account("host"))
    first = links_back(upload(host, game.download()))["bob"]
    bob = Membership.objects.get(user__first_name="bob")
    host.campaign_id = bob.campaign_id
    second = links_back(host.post("campaign:invite_back", bob))["bob"]
    assert [Visitor(account("rob")).get(link).status_code for link in (first, second)] == [404, 200]


def test_the_schedule_goes_on_but_a_running_clock_is_paused(marines):
    marines.by_gm(
        opening.open_among, armies=[marines.ravens, marines.wolves], clock=Clock(timedelta(hours=1))
    )
    marines.by_gm(weeks.set_schedule, weekday=2, at=time(20), time_zone="Europe/Oslo")
    new = load(marines.download())
    assert Auction.objects.get(campaign=new).is_paused
    kinds = {due.kind for due in DueWork.objects.filter(campaign=new)}
    assert kinds == {Campaign.DUE_KIND, Refresh.DUE_KIND}


def test_a_clock_that_was_stopped_for_the_move_does_not_run_before_the_players_are_back(marines):
    marines.by_gm(
        opening.open_among, armies=[marines.ravens, marines.wolves], clock=Clock(timedelta(hours=1))
    )
    marines.by_gm(archive.archive)
    new = load(marines.download())
    run(Membership.objects.get(campaign=new, user=account("host")), archive.bring_back, key=None)
    assert Auction.objects.values_list("is_paused", "deadline").get(campaign=new) == (True, None)


def test_an_archived_campaign_moves_and_stays_archived(game):
    game.by_gm(weeks.set_schedule, weekday=2, at=time(20), time_zone="UTC")
    game.by_gm(archive.archive)
    assert load(game.visitor(game.gm).post("campaign:download").content).is_archived
    assert not DueWork.objects.exists()


def test_a_form_sent_twice_loads_it_once(game):
    host, content = Visitor(account("host")), game.download()
    for _ in range(2):
        upload(host, content, form_key="once")
    assert Campaign.objects.count() == 2


def with_text_changed(content, old, new):
    text = gzip.decompress(content)
    assert old in text
    return gzip.compress(text.replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: b"PK not ours", "not a campaign file"),
        (lambda file: gzip.compress(b"[1, 2]\n"), "not a campaign file"),
        (gzip.decompress, "has been unpacked"),
        (lambda file: file[:-200], "cannot be unpacked"),
        (lambda file: with_text_changed(file, b"Ravens", b"Crows"), "checksum does not match"),
        (lambda file: with_text_changed(file, b'"version":', b'"version":99'), "from a newer Stormcrow"),
        (lambda file: with_text_changed(file, b'"version":', b'"version":-'), "not a campaign file"),
        (lambda file: with_text_changed(file, b'"version":', b'"version":1.'), "not a campaign file"),
        (lambda file: edited(file, "campaign.army", treasury=99_000_000), "its ledger adds up to 20,000,000"),
        (lambda file: edited(file, "campaign.roll", faces=[7, 7]), "but its seed gives"),
        (lambda file: edited(file, "campaign.seed", secret="00"), "does not match the hash"),
        (lambda file: edited(file, "campaign.campaign", roll_count=2**31 - 1), "have gaps"),
        (lambda file: edited(file, "campaign.campaign", is_quick=True), "invalid value"),
        (lambda file: edited(file, "campaign.unit", army=10**6), "invalid value"),
        (lambda file: edited(file, "campaign.unit", job="napping"), "invalid value, in the job of unit"),
        (lambda file: edited(file, "campaign.army", name="Wolves"), "invalid value"),
        (lambda file: edited(file, "campaign.design", spec={"tons": "many"}), "invalid value"),
        (lambda file: edited(file, "person", downloaded_it=False), "lacks its GM"),
        (lambda file: gzip.compress(gzip.decompress(file)[:44] + b"0" * 6_000_000), "holds at most"),
    ],
)
def test_a_spoiled_file_is_refused_whole_with_its_cause(game, spoil, cause):
    game.unit()
    game.by_gm(lambda act: act.dice.roll("A test"))
    host, content = Visitor(account("host")), spoil(game.download())
    assert cause in words(upload(host, content))
    assert Campaign.objects.count() == 1
    tick(TaskQueue.IMPORTS)
    assert Campaign.all_objects.count() == 1
    assert not User.objects.filter(is_guest=True).exists()


def test_a_campaign_too_large_to_load_is_not_handed_out(game, monkeypatch):
    monkeypatch.setattr(file_format, "MAX_ROWS", 5)
    seeds = Seed.objects.count()
    assert "backup of the whole server" in words(game.visitor(game.gm).post("campaign:download"))
    assert Seed.objects.count() == seeds


def test_a_file_cannot_bring_in_more_armies_than_a_campaign_holds(game):
    Army.objects.bulk_create(Army(campaign_id=game.pk, name=f"Army {number}") for number in range(49))
    with pytest.raises(Refusal, match="more than 50 armies"):
        load(game.download())


def with_people(content, count):
    """Its checksum is mended, and no limit is in the way."""
    campaign, *rest = file_format.read(io.BytesIO(content))
    named = sum(record.table == "person" for record in rest)
    others = (
        file_format.Record("person", 10**6 + number, {"name": f"Player {number}", "downloaded_it": False})
        for number in range(count - named)
    )
    with mock.patch.object(file_format, "MAX_PEOPLE", count):
        return file_format.write([campaign, *others, *rest])


def test_a_file_can_bring_in_a_thousand_people_and_no_more(game):
    host, content = Visitor(account("host")), game.download()
    assert "holds at most 1,000 people" in words(upload(host, with_people(content, 1001)))
    assert (Campaign.objects.count(), User.objects.filter(is_guest=True).count()) == (1, 0)
    load(with_people(content, 1000))
    assert User.objects.filter(is_guest=True).count() == 999


def test_a_restore_gives_new_dice_to_an_archived_campaign_too(game):
    game.by_gm(archive.archive)
    backed_up = Seed.objects.get(revealed_at=None)
    campaigns.reseed_after_restore()
    assert Seed.objects.get(revealed_at=None) != backed_up

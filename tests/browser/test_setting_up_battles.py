from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from campaign.battles.services import battles
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.mul import read_mul
from campaign.models import Army, RolledUnit
from campaign.rules.battles.limits import BattleLimits

pytestmark = pytest.mark.browser

COUNT_CLICKS = (
    "addEventListener('pointerdown', () => sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1)"
)


@pytest.mark.parametrize("has_opposition", [False, True])
def test_v4_a_balanced_battle_with_a_rolled_opposition_takes_at_most_ten_clicks(
    game, open_browser, has_opposition
):
    for mech in sample_mechs():
        game.design(mech=mech)
    units = [game.unit(army) for army in (game.ravens, game.wolves) * 2]
    if has_opposition:
        game.army("Bandits", is_opposition=True)
    gm = open_browser(game.gm)
    gm.add_init_script(COUNT_CLICKS)
    gm.goto(game.visitor(game.gm).url("campaign:dashboard"))

    gm.get_by_role("link", name="Set up a battle").click()
    gm.get_by_role("link", name="Against a random force").click()
    gm.get_by_label("Name of the battle").click()
    gm.keyboard.type("The pump house")
    gm.get_by_role("button", name="Create the battle").click()
    with gm.expect_navigation():
        gm.get_by_role("button", name="Reroll").first.click()
    gm.get_by_role("button", name="Accept this force").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the MUL").click()

    assert gm.evaluate("sessionStorage.clicks") == "7"
    assert len(read_mul(download.value.path().read_bytes()).entities) == 4
    rolled = sum(each.bv for each in RolledUnit.objects.all())
    assert rolled == pytest.approx(sum(unit.bv for unit in units), rel=0.05)
    assert Army.objects.get(is_opposition=True).is_hidden


def test_v3_the_totals_follow_the_ticks_and_the_time_is_the_readers_own(game, open_browser):
    unit, _ = game.unit(), game.unit()
    battle = game.by_gm(
        battles.plan,
        name="Raid",
        site=game.outreach,
        sides={game.ravens: 1, game.wolves: 2},
        starts_at=datetime(2031, 7, 4, 17, 30, tzinfo=UTC),
        limits=BattleLimits(bv=unit.bv),
    )
    alice = open_browser(game.alice, timezone_id="Asia/Tokyo", locale="en-GB")
    alice.goto(battle.get_absolute_url())
    expect(alice.locator("time")).to_have_text("Sat 5 Jul, 2:30")

    alice.get_by_role("link", name="Pick units").click()
    bv, boxes = alice.locator("[data-measure=bv]"), alice.locator("[name=units]")
    boxes.first.check()
    expect(bv).to_contain_text(f"{unit.bv:,} of {unit.bv:,}")
    expect(bv.get_by_text("Over")).to_be_hidden()
    boxes.last.check()
    expect(bv.get_by_text("Over")).to_be_visible()
    expect(alice.locator("[data-measure=tons] strong")).to_have_text(str(2 * int(unit.tons)))
    alice.get_by_role("button", name="Field these units").click()
    expect(alice.get_by_role("alert")).to_contain_text("too large")

"""The manual's examples of the API, exactly as they are printed, against a real server."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.api.paging import Paging
from campaign.models import ResultFile, Unit
from campaign.rules.presets import Preset
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price
from tests.support.campaigns.game import Game
from tests.support.files.mul import armor, entity, location, tag, unit_list
from tests.support.pages.inspection import faults_of
from tests.support.pages.program import ROOT, token_for

pytestmark = pytest.mark.browser

MANUAL = Path(__file__).resolve().parents[2] / "docs/api.md"
# The few of Google's services that the example calls, with the checks that they make.
RUN_AS_APPS_SCRIPT = """([script, properties]) => {
  const tabs = {};
  const PropertiesService = {getScriptProperties: () => ({getProperties: () => properties})};
  const UrlFetchApp = {fetch(url, {headers}) {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    Object.entries(headers).forEach(([name, value]) => request.setRequestHeader(name, value));
    request.send();
    if (request.status >= 400) throw new Error(request.responseText);
    return {getContentText: () => request.responseText};
  }};
  const sheet = (name) => ({
    clearContents: () => { tabs[name] = []; },
    getRange: (top, left, height, width) => ({setValues(rows) {
      if (rows.length !== height || rows.some((row) => row.length !== width)) throw new Error("Wrong size");
      tabs[name] = rows;
    }}),
  });
  const SpreadsheetApp = {getActiveSpreadsheet: () => ({
    getSheetByName: (name) => (name in tabs ? sheet(name) : null),
    insertSheet: sheet,
  })};
  eval(`${script}; refreshRoster(); refreshRoster();`);
  return tabs;
}"""


def examples(language):
    text = MANUAL.read_text(encoding="utf-8").partition("## Examples")[2]
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def run(*command, **variables):
    environment = {"PATH": os.environ["PATH"]} | {name: str(value) for name, value in variables.items()}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not on PATH.")
def test_a_token_is_made_on_the_page_and_bids_with_curl(site_url, open_browser, loaded_dice):
    game = Game(Preset.STARMARINES)
    room = Room.open(game, loaded_dice, ROMMEL, KRAITS)
    price(game, **{room.state.lots[0].vehicle: 12})
    page = open_browser(game.alice)
    page.goto("/accounts/")
    page.get_by_role("link", name="Tokens for Test season").click()
    page.get_by_label("Name of the token").fill("Bidding")
    page.get_by_label("Read-only").uncheck()
    page.get_by_role("button", name="Make the token").click()
    token = page.get_by_label("Bidding").input_value()
    assert faults_of(page) == []
    tried = run("sh", "-c", page.locator("#first-request").inner_text())
    assert json.loads(tried.stdout)["name"] == "Test season"

    variables = {"API": site_url + ROOT, "TOKEN": token, "AUCTION": room.auction.pk, "ARMY": game.ravens.pk}
    read, bid = examples("sh")
    [printed], auction = (
        map(json.loads, examples("json")),
        json.loads(run("sh", "-c", read, **variables).stdout),
    )
    assert printed["turn_number"] == auction["turn_number"]
    assert printed["sale"].items() <= auction["sale"].items()
    first, repeat = (run("sh", "-c", bid, **variables).stdout for _ in range(2))
    assert first == repeat
    assert json.loads(first)["sale"]["high_bid"] == 6
    assert room.state.sale(room.state.on_the_block).bid_count == 1


def test_the_script_uploads_results(site_url, tmp_path):
    game = Game(Preset.BATTLETECH)
    [script], file = examples("python"), tmp_path / "salvage.mul"
    variables = {"API": site_url + ROOT, "TOKEN": token_for(game, game.alice)}
    assert "None of your armies" in run(sys.executable, "-c", script, file, **variables).stderr

    unit = game.unit(site=game.ridge)
    battle = game.battle(unit, game.unit(game.wolves, site=game.ridge))
    file.write_text("A shopping list")
    assert run(sys.executable, "-c", script, file, **variables).stderr.startswith("salvage.mul: ")
    file.write_bytes(unit_list(entity(location("LA", armor(4)), id=tag(battle, unit))))
    uploaded = run(sys.executable, "-c", script, file, **variables)
    assert uploaded.stdout == "Uploaded. Now file the report of Ravens for Skirmish.\n"
    assert ResultFile.objects.get().name == "salvage.mul"
    assert unit.fieldings.get().marked_condition.section("LA").armor_lost == 12


def test_the_apps_script_fills_a_tab_with_every_page_of_the_roster(site_url, open_browser):
    game = Game(Preset.BATTLETECH)
    units = [game.unit(piloted=False) for _ in range(Paging().page_size + 1)]
    Unit.objects.filter(pk=units[-1].pk).update(name="=1+1")
    token = token_for(game, game.alice, is_read_only=True)
    page = open_browser(bypass_csp=True)  # For `eval`.
    page.goto(f"{ROOT}/")
    properties = {"API": site_url + ROOT, "TOKEN": token, "ARMY": str(game.ravens.pk)}
    _, *rows = page.evaluate(RUN_AS_APPS_SCRIPT, [*examples("js"), properties])["Roster"]
    assert len(rows) == len(units)
    assert rows[-1] == ["'=1+1", "'Tollkeeper TLK-5A", 50, units[-1].bv, "'ready", "'Outreach", ""]

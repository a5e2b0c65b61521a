"""docs/rules.md against the app's own Rules page, its house rules and the tests."""

import re
from pathlib import Path

import pytest
from django.utils.text import slugify

from campaign.core import registry
from campaign.gm.services.campaigns import start
from campaign.models import Campaign
from campaign.rules.presets import Preset
from tests.support.campaigns.game import account
from tests.support.files.vehicles import TANK

pytestmark = pytest.mark.once

DOCS = Path(__file__).resolve().parent.parent / "docs"
MANUAL = (DOCS / "rules.md").read_text(encoding="utf-8")
SECTIONS = {slugify(title): text for title, text in re.findall(r"(?ms)^#+ (.+?)\n(.*?)(?=^#|\Z)", MANUAL)}
NUMBER = r"[frckuvw]\d+"


def numbered(anchors):
    return sorted(anchor for anchor in anchors if re.fullmatch(NUMBER, anchor))


def rules_tested_in(path):
    """`test_f7_f8_…` pins both."""
    prefixes = re.findall(rf"(?m)^def test_((?:{NUMBER}_)+)", path.read_text(encoding="utf-8"))
    return {rule for prefix in prefixes for rule in prefix.split("_")}


def in_words(value):
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:,}" if isinstance(value, int) else value or "none"


def test_every_rule_on_the_rules_page_is_in_the_manual(game):
    # A rule that is switched off is not on the page.
    game.house_rules(reserve_percent=50, salary=1, offers_companies=True)
    game.design(mech=TANK)
    page = game.visitor(game.alice).get("campaign:rules").text
    on_the_page = {anchor.lower() for anchor in re.findall(r'<section[^>]* id="([^"]+)"', page)}
    assert on_the_page - SECTIONS.keys() == set()
    assert numbered(on_the_page) == numbered(SECTIONS) != []


def test_each_rule_has_a_test_named_for_it():
    tested = {rule for path in Path(__file__).parent.rglob("test_*.py") for rule in rules_tested_in(path)}
    assert numbered(SECTIONS.keys() - tested) == []


def test_every_house_rule_is_listed_with_its_default_in_each_preset(db):
    rows = re.findall(r"(?m)^\| (.+?) \|.*?\| (.+?) \| ?(.*?) \|$", SECTIONS["settings"])
    listed = {slugify(label): (default, other or default) for label, default, other in rows}
    campaigns = [start(founder=account("gm"), name="New", preset=each, key=each) for each in Preset]
    for name in {name for group in registry.house_rule_groups for name in group.fields} - {"name"}:
        label = slugify(Campaign._meta.get_field(name).verbose_name)
        assert listed.get(label) == tuple(in_words(getattr(each, name)) for each in campaigns), name

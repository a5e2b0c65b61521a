"""A contract whose pattern no longer matches any module passes in silence, so each is made to fail here."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
APPS = ("auctions", "campaign", "workshop")
# For each contract, imports that break it: pairs of the importer and what it imports.
BREACHES = {
    "The auctions and the workshop do not know each other": [("auctions.urls", "workshop.models")],
    "The campaign knows neither, but for its wiring": [("campaign.tasks", "auctions.models")],
    "The core and the web layer know no feature": [
        ("campaign.core.audit", "campaign.market.urls"),
        ("campaign.web.health", "campaign.people.urls"),
        ("campaign.gm.urls", "campaign.api.paging"),
    ],
    "Nothing but its own packages and the wiring depends on the API": [
        ("auctions.views.summary", "campaign.api.errors"),
        ("workshop.views.index", "ninja"),
    ],
    "Only the 'Mechs' own packages name them": [
        ("campaign.market.selectors.market", "campaign.designs.mech.design"),
        ("workshop.selectors.queue", "workshop.rules.mech.kind"),
    ],
    "Only the vehicles' own packages name them": [
        ("campaign.market.selectors.market", "campaign.designs.vehicle.design"),
        ("workshop.selectors.queue", "workshop.rules.vehicle.kind"),
    ],
    "Only the troops' own package names them": [("campaign.rules.sites", "campaign.designs.troops.design")],
    "Only the plain designs' own packages name them": [
        ("auctions.rules.terms", "campaign.designs.plain.design")
    ],
    "Only the Discord feature calls Discord or answers it": [
        ("auctions.discord.board", "campaign.discord.client"),
        ("workshop.discord", "campaign.discord.services.inbox"),
    ],
    "Designs, spreadsheets and rules know no framework": [
        ("campaign.designs.tonnage", "django"),
        ("campaign.rules.digest", "celery"),
        ("workshop.rules.queue", "django"),
    ],
    "Models import only rules": [("auctions.models.stock", "campaign.core.disk")],
    "Selectors do not write": [
        ("campaign.market.selectors.offers", "campaign.core.boundary"),
        ("workshop.selectors.obstacles", "workshop.services.structure"),
    ],
    "Services know no request and no task": [
        ("campaign.market.services.offers", "campaign.market.forms.offers"),
        ("auctions.services.wrecks", "campaign.tasks"),
    ],
    "Pages change a campaign only through commands": [
        ("campaign.market.views.offers", "campaign.core.boundary"),
        ("auctions.forms.room", "campaign.core.ledger"),
        ("workshop.api.views", "campaign.core.boundary"),
        ("auctions.api.schemas", "campaign.core.ledger"),
        ("auctions.discord.moves", "campaign.core.boundary"),
        ("workshop.discord", "campaign.core.ledger"),
    ],
}


def test_each_contract_has_a_breach_to_try():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    assert [contract["name"] for contract in contracts] == list(BREACHES)


def test_each_contract_reports_its_breaches(tmp_path):
    for app in APPS:
        shutil.copytree(ROOT / app, tmp_path / app, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for importer, imported in (pair for pairs in BREACHES.values() for pair in pairs):
        module = tmp_path / f"{importer.replace('.', '/')}.py"
        module.write_text(f"import {imported}\n{module.read_text()}")

    report = subprocess.run(
        [Path(sys.executable).with_name("lint-imports"), "--no-cache"],
        cwd=tmp_path,
        env=os.environ | {"COLUMNS": "300", "PYTHONPATH": ""},
        capture_output=True,
        text=True,
    ).stdout

    details = report.partition("Broken contracts")[2]
    starts = sorted((details.index(name), name) for name in BREACHES)
    for (start, name), (end, _) in zip(starts, [*starts[1:], (None, "")], strict=True):
        for importer, imported in BREACHES[name]:
            assert f"{importer} -> {imported} (l." in details[start:end], name

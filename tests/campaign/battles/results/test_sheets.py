"""Marking a sheet by hand, and what the pages then say of the unit and its pilot."""

import pytest

from campaign.battles.services import reopening, reports
from campaign.designs.condition import Condition
from campaign.designs.sheet import Slot
from campaign.models import Pilot
from tests.support.campaigns import economy
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words


def mark(visitor, unit, **changes):
    page = visitor.get("campaign:mark_damage", unit.fieldings.last())
    return words(visitor.send(form_on(page, "campaign:mark_damage"), **changes))


@pytest.mark.parametrize("damage", [{"state-HD": "destroyed"}, {"state-HD": "missing"}, {"hit-HD-3": "on"}])
@pytest.mark.parametrize(("ejected", "wounds"), [(None, 6), ("on", 0)])
def test_r2_losing_the_cockpit_kills_a_pilot_who_did_not_eject(game, damage, ejected, wounds):
    unit, alice = game.unit(), game.visitor(game.alice)
    side = game.battle(unit).combatants.first()
    assert ("was killed" in mark(alice, unit, ejected=ejected, **damage)) == (not ejected)
    game.by_gm(reports.file, combatant=side)
    assert fresh(unit.pilot).wounds == wounds


@pytest.mark.parametrize(
    ("mistake", "correction"),
    [
        ({"wounds": 6}, {"wounds": 1}),
        ({"state-HD": "destroyed", "wounds": 1}, {"state-HD": "present", "structure-HD": 3}),
    ],
)
def test_a_death_that_is_taken_back_leaves_the_pilot_wounded_in_the_mech(game, mistake, correction):
    unit, alice = game.unit(), game.visitor(game.alice)
    side = game.battle(unit).combatants.first()
    mark(alice, unit, **mistake)
    game.by_gm(reports.file, combatant=side)
    game.by_gm(reopening.reopen, combatant=side, reason="She lived")
    assert "took 1 wound." in mark(alice, unit, **correction)
    game.by_gm(reports.file, combatant=side)
    assert (fresh(unit).pilot.wounds, fresh(side.battle).is_closed) == (1, True)


def test_two_bins_in_one_section_are_told_apart(game):
    unit = game.unit()
    page = game.visitor(game.alice).read(
        "campaign:mark_damage", game.battle(unit).combatants.first().fieldings.get()
    )
    for label in ("AC/10 Ammo in slot 1 of 10", "AC/10 Ammo in slot 2 of 10", "SRM 4 Ammo of 25"):
        assert label in page


def test_the_sheets_of_a_report_that_is_handed_in_offer_no_saving(game):
    game.house_rules(gm_confirms_reports=True)
    unit, alice = game.unit(), game.visitor(game.alice)
    side = game.battle(unit).combatants.first()
    form = form_on(alice.get("campaign:mark_damage", unit.fieldings.get()), "campaign:mark_damage")
    alice.post("campaign:report", side)
    for page in (alice.read("campaign:mark_damage", unit.fieldings.get()), words(alice.send(form))):
        assert ("sent to the GM" in page, "Save this sheet" in page) == (True, False)


def test_a_report_that_cannot_be_reopened_leads_to_the_corrections(game):
    unit, gm = game.unit(), game.visitor(game.gm)
    side = game.fight({unit: Condition()}).combatants.first()
    game.fight({unit: Condition()})
    assert gm.url("campaign:correct_unit", unit) in gm.get("campaign:reopen_report", side).text


def test_a_hit_shows_once_on_the_units_sheet_with_its_slot(game):
    unit = game.unit()
    game.fight({unit: Condition(hits=frozenset({Slot("CT", 9), Slot("HD", 2)}))})
    cards = game.visitor(game.alice).get("campaign:unit", unit).context["cards"]
    faults = [(row.slots, row.fault) for card in cards for row in card.rows if row.fault or not row.is_usable]
    assert faults == [("2", "slot 2 hit"), ("8–10", "slot 9 hit")]


def test_a_wounded_pilot_is_not_shown_as_ready(game):
    game.unit()
    Pilot.objects.update(wounds=3)
    alice, side = game.visitor(game.alice), game.battle(start=False).combatants.first()
    side.battle.site = game.outreach
    side.battle.save()
    for page in (alice.read("campaign:army", game.ravens), alice.read("campaign:pick", side)):
        assert ("3 wounds" in page, "Pilot wounded" in page, " Ready " in page) == (True, True, False)


def test_nobody_is_hired_for_a_wreck(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    game.fight({unit: economy.without("CT", "HD")})
    side = game.battle(site=game.outreach, start=False).combatants.first()
    assert "Hire a pilot" not in alice.read("campaign:unit", unit) + alice.read("campaign:pick", side)
    assert not alice.get("campaign:hire", game.ravens).context["form"].fields["unit"].queryset

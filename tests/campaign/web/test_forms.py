"""What all forms share, and the GM's plain settings pages."""

from datetime import time

import pytest
from django import forms
from django.forms import model_to_dict
from django.forms.renderers import DjangoTemplates
from pytest_django.asserts import assertHTMLEqual

from campaign.designs.catalogue.equipment import catalogue
from campaign.gm.forms.campaigns import HouseRulesForm
from campaign.models import Army, Battle, Faction, Site
from campaign.web.access import VERSION_HEADER
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import hidden_value, words


@pytest.mark.parametrize(
    ("widget", "chosen"), [(forms.Select, None), (forms.Select, 1000), (forms.SelectMultiple, [0, '"><'])]
)
def test_a_list_of_options_is_drawn_as_django_would_draw_it(widget, chosen):
    choices = [("", "None"), (0, "Zero"), ('"><i> &amp;', [(1000, "</option><b>"), ('"><', "A & B")])]
    select = widget({"required": True}, choices)
    assertHTMLEqual(select.render("unit", chosen), select.render("unit", chosen, renderer=DjangoTemplates()))


def spend(game, **fields):
    return game.visitor(game.alice).post(
        "campaign:enter_money", game.ravens, **{"reason": "infantry"} | fields
    )


def test_a_form_sent_twice_has_one_effect(game):
    spend(game, form_key="once", amount="20m")
    assert "counted once" in words(spend(game, form_key="once", amount="20m"))
    assert game.funds() == 0


def test_going_back_and_sending_something_else_is_a_new_act(game):
    spend(game, form_key="same", amount="1m")
    spend(game, form_key="same", amount="2m")
    assert game.funds() == 17_000_000


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"amount": "-5"}, "must be 1 or more"),
        ({"amount": "9999999999999"}, "too large"),
        ({"amount": "1.250m"}, "Type the one you mean"),
        ({"amount": "21m"}, "1,000,000 short"),
        ({"amount": "1m", "form_key": ""}, "Reload the page"),
    ],
)
def test_bad_input_names_its_cause_keeps_what_was_typed_and_changes_nothing(game, fields, cause):
    page = spend(game, **fields)
    assert cause in words(page)
    assert (hidden_value(page, "amount"), hidden_value(page, "reason")) == (fields["amount"], "infantry")
    assert game.funds() == 20_000_000


def test_a_player_cannot_grant_themselves_money(game):
    spend(game, amount="1m", kind="grant")
    game.visitor(game.gm).post("campaign:enter_money", game.wolves, kind="grant", amount="1m", reason="Pay")
    assert (game.funds(game.ravens), game.funds(game.wolves)) == (19_000_000, 21_000_000)


def test_a_quote_is_shown_before_anything_is_charged(game):
    alice, order = game.visitor(game.alice), {"army": game.ravens, "count": 2}
    assert "Total 6,871,250 C-bills" in words(alice.post("campaign:buy_units", game.design(), **order))
    assert "quote has changed" in words(alice.post("campaign:buy_units", game.design(), **order, commit=""))
    assert game.funds() == 20_000_000
    alice.confirm("campaign:buy_units", game.design(), **order)
    assert game.funds() == 13_128_750


def test_equipment_and_pilots_are_bought_and_shipped_through_the_pages(game):
    alice, unit = game.visitor(game.alice), game.unit(piloted=False)
    alice.confirm("campaign:buy_parts", game.ravens, game.outreach, **{"is-ppc": 2})
    alice.confirm("campaign:hire", game.ravens, name="Rook", gunnery=6, piloting=6, unit=unit)
    alice.confirm("campaign:train", fresh(unit).pilot, name="Rook", gunnery=5, piloting=6)
    alice.post("campaign:edit_unit", unit, name="Old Reliable", pilot=fresh(unit).pilot)
    cargo = {f"stock-{game.ravens.stock.get().pk}": 1}
    page = alice.confirm(
        "campaign:ship", game.ravens, game.outreach, destination=game.ridge, units=unit, **cargo
    )
    assert "Old Reliable and 1 × PPC left Outreach for Kettle Ridge" in words(page)
    assert game.funds() == 20_000_000 - 2 * catalogue()["is-ppc"].price - 60_000 - 57_000


def test_a_live_page_that_is_up_to_date_is_not_sent_again(game):
    alice = game.visitor(game.alice)
    headers = {VERSION_HEADER: str(game.campaign.version)}
    assert alice.client.get(alice.url("campaign:home"), headers=headers).status_code == 204
    game.advance()
    assert alice.client.get(alice.url("campaign:home"), headers=headers).status_code == 200


def test_a_browser_is_told_not_to_keep_a_fragment_in_place_of_its_page(game):
    alice, as_htmx = game.visitor(game.alice), {"HX-Request": "true", "HX-Target": "results"}
    page, fragment = (alice.client.get(alice.url("campaign:library"), headers=each) for each in ({}, as_htmx))
    assert ("<html" in page.text, "<html" in fragment.text) == (True, False)
    assert all("HX-Request" in answer["Vary"] for answer in (page, fragment))


def test_house_rules_are_saved_logged_and_shown_on_the_rules_page(game):
    gm = game.visitor(game.gm)
    present = {
        name: value
        for name, value in model_to_dict(game.campaign, HouseRulesForm.Meta.fields).items()
        if value is not None and value is not False
    }
    assert "greater than or equal to 1" in words(
        gm.post("campaign:house_rules", **present | {"bid_step": "0"})
    )
    gm.post("campaign:house_rules", **present | {"freight_per_ton": "2.5k"})
    assert game.log()[-1] == "House rules changed: freight per ton from 1000 to 2500."
    assert "2,500 C-bills a ton" in game.visitor(game.bob).read("campaign:rules")


def test_changed_house_rules_are_logged_in_the_order_of_the_page(game):
    gm = game.visitor(game.gm)
    form = form_on(gm.get("campaign:house_rules"), "campaign:house_rules")
    gm.send(form, wreck_percent=5, armies_per_player=2)
    assert game.log()[-1].startswith("House rules changed: armies per player from 1 to 2; ")


def test_the_log_says_that_a_house_rule_was_turned_on_or_off(game):
    game.house_rules(clan_goods=True)
    game.house_rules(clan_goods=False)
    on, off = game.log()[-2:]
    assert "Clan goods” was turned on" in on
    assert "Clan goods” was turned off" in off


def test_the_gm_sets_the_schedule(game):
    page = game.visitor(game.gm).post(
        "campaign:schedule", advance_weekday=0, advance_time="19:30", time_zone="Asia/Tokyo"
    )
    assert (game.campaign.schedule.weekday, game.campaign.schedule.at) == (0, time(19, 30))
    assert "19:30 JST" in words(page)


def test_a_gms_modifier_needs_a_reason(game):
    gm = game.visitor(game.gm)
    site = {
        "name": "Swamp",
        "facility": "field",
        "travel_weeks": 1,
        "gravity": "normal",
        "atmosphere": "breathable",
    }
    assert "Give a reason" in words(gm.post("campaign:add_site", **site, repair_modifier=1))
    gm.post("campaign:add_site", **site, repair_modifier=1, repair_modifier_reason="Mud")
    assert Site.objects.get(name="Swamp").repair_modifier == 1


def test_f1_an_army_can_override_its_factions_flags(marines):
    gm, norx = marines.visitor(marines.gm), Faction.objects.get(name="Norx")
    gm.post("campaign:edit_faction", norx, name="Norx", uses_vehicles="on")
    assert not fresh(marines.ravens).has_drivers
    settings = {
        "name": "Ravens",
        "weekly_grant": 0,
        "tech_assistants": 6,
        "tech_teams": 1,
        "repair_modifier": 0,
    }
    gm.post("campaign:edit_army", marines.ravens, faction=norx, has_drivers_override="true", **settings)
    assert fresh(marines.ravens).has_drivers


def test_a_battle_is_played_through_the_pages(game):
    gm, alice, unit = game.visitor(game.gm), game.visitor(game.alice), game.unit(site=game.ridge)
    gm.post("campaign:found_army", name="Pirates", run_by="opposition")
    sides = {f"side-{game.ravens.pk}": 1, f"side-{Army.objects.get(name='Pirates').pk}": 2}
    gm.post("campaign:plan_battle", name="Raid", site=game.ridge, **sides)
    ravens, pirates = Battle.objects.get().combatants.all()
    alice.post("campaign:pick", ravens, units=unit)
    gm.post("campaign:pick", pirates)
    gm.post("campaign:start_battle", ravens.battle)
    fielding = ravens.fieldings.get()
    form = alice.get("campaign:mark_damage", fielding).context["form"]
    sheet = {field.name: field.initial for field in form if field.initial is not False}
    assert "battle with 24" in words(alice.post("campaign:mark_damage", fielding, **sheet | {"armor-CT": 25}))
    marks = {
        "armor-CT": 4,
        "rear-CT": 0,
        "structure-LL": 3,
        "hit-RA-4": "on",
        "shots-RT-1": 2,
        "state-LA": "missing",
    }
    alice.post("campaign:mark_damage", fielding, **sheet | marks)
    alice.post("campaign:report", ravens)
    shown = alice.read("campaign:unit", unit)
    for fact in (
        "Armor 4/24 · rear 0/8",
        "structure 3/12",
        "AC/10 slot 4 hit",
        "AC/10 Ammo 2/10",
        "Left arm Missing",
    ):
        assert fact in shown

"""No old page overwrites newer work. Every form is tried, so that a new one cannot be forgotten."""

from collections import ChainMap
from importlib import import_module
from itertools import chain
from pkgutil import iter_modules

import pytest
from django import forms
from django.urls import get_resolver

import workshop.forms
from campaign.armies.services import lances
from campaign.battles.services import battles
from campaign.core.boundary import acting
from campaign.designs.condition import Condition
from campaign.designs.mech.mtf import read_mtf
from campaign.models import Army, Membership
from campaign.notices.services import outlets
from campaign.web.edit_form import BASED_ON, OUT_OF_DATE, EditForm
from tests.support.campaigns.contents import contents
from tests.support.campaigns.factory import draft_refit
from tests.support.campaigns.game import account, fresh
from tests.support.campaigns.lived_in import lived_in
from tests.support.files.vehicles import TANK
from tests.support.pages.forms import form_on, forms_on
from tests.support.pages.routes import working_addresses
from tests.support.pages.visitor import Visitor, words
from tests.support.servers.discord import EVERY_KIND, WEBHOOK
from tests.support.transactions import undone

pytestmark = pytest.mark.timeout(400)

# These show no stored value to edit: they make something, search, or give an order that is checked anew.
_EDIT_NOTHING = """
    AddEmailForm AddToSalvageForm AdvanceForm AnswerForm ArmingForm BackOutForm BasketForm
    BattleForm BlankChassisForm BuyUnitsForm CallForm ClosingForm DesignFileForm DiscordSignupForm
    FabricationForm FilingForm FillForm GrantUnitsForm HireForm InvitationForm LoadForm LogFilterForm
    MoneyForm MountForm MoveForm NoRecoveryForm OfferForm OpenForm OrderRulingForm PartsForm PayForm
    PilotingForm QuickForm RemovalForm RepairOrderForm ResetPasswordForm ResultsForm RollOffForm
    SellForm ShipForm StartForm StripForm TakeBackForm TakeForm TakeOfferForm TradeForm
    StandInsForm TokenForm UploadForm CopyForm
    AcceptOppositionForm RollOppositionForm
    ForecastForm DeputyForm AnyArmyFileForm ArrivingArmyForm
"""
EDIT_NOTHING = set(_EDIT_NOTHING.split())
# A quick auction's costs, and the editor's lone buttons, which name a revision. Each has a test of its own.
TRIED_ELSEWHERE = {"AgreementForm", "ChangedUnitForm", "ItemForm"}
BASES = {"DraftForm", "EditForm", "PageForm", "PointsForm", "RowForm", "SystemsPageForm"}
MOST_TRIES = 6


def our_forms(base=forms.BaseForm):
    for form in base.__subclasses__():
        if form.__module__.partition(".")[0] in ("auctions", "campaign", "workshop"):
            yield form
        yield from our_forms(form)


def edits_of(form):
    """Changes that a person might make to it, each to one field."""
    armor = {name: int(points) for name, (points, *_) in form.fields.items() if name.startswith("front-")}
    if armor:  # A plain design's armor can only be moved.
        yield {name: points + step for (name, points), step in zip(armor.items(), (-1, 1), strict=False)}
    for control in form.controls:
        name, kind, value = control["name"], control["type"], control.get("value") or ""
        if kind == "select":
            yield from ({name: option.get("value", "")} for option in control["options"][:2])
        elif kind == "checkbox" and "disabled" not in control:
            yield {name: sorted({*form.fields.get(name, ())} ^ {value or "on"})}
        elif kind == "radio" or (kind == "submit" and value):
            yield {name: value}
        elif kind == "number" or "amount" in control.get("class", ""):
            yield {name: max(int(float(value.replace(",", "") or 2001)) - 1, 1)}
        elif kind == "time":
            yield {name: "03:00"}
        elif kind == "text" and name != "reason":
            yield {name: "123456789012345678" if name == "discord_id" else "Something else"}


def based_on(form):
    return next((control for control in form.controls if control["name"] == BASED_ON), None)


def refuses_a_stale_copy(visitor, page, form):
    """False if no edit that was tried changed what the form shows."""
    reason = {"reason": "Typed with care"} if "reason" in form.fields else {}
    edits = [edit for edit in edits_of(form) if any([str(v)] != form.fields.get(k) for k, v in edit.items())]
    edits.insert(0, dict(ChainMap(*edits)))  # All at once, for a form whose fields need each other.
    for edit in edits[:MOST_TRIES]:
        with undone():
            visitor.agree(form, **edit, **reason, form_key="from another tab")
            reopened = [
                each
                for each in forms_on(visitor.get(page.wsgi_request.get_full_path()))
                if each.url == form.url
            ]
            if not reopened or based_on(reopened[0]) == based_on(form):
                continue
            newer_work = contents(visitor.campaign_id)
            refusal = visitor.agree(form, **reason)
            assert OUT_OF_DATE in words(refusal), form.url
            assert all(typed in refusal.text for typed in reason.values()), form.url
            assert contents(visitor.campaign_id) == newer_work, form.url
            return True
    return False


def pages_of(campaign):
    """All that its GM can open, and what only a player is shown."""
    gm, owner = Visitor(account("gm"), campaign.pk), Visitor(account("owner"), campaign.pk)
    Membership.objects.create(campaign=campaign, user=account("owner"))
    first, *others = Army.objects.filter(campaign=campaign, is_opposition=False).order_by("pk")
    Army.objects.filter(pk=first.pk).update(player=account("owner"))
    Army.objects.filter(pk__in=[each.pk for each in others]).update(player=account("gm"))
    with acting(campaign.pk, account("gm")) as act:
        outlets.set_webhook(act, address=WEBHOOK, kinds=EVERY_KIND, origin="https://gm.example")
    yield owner, owner.get("campaign:edit_army", first)
    yield owner, owner.get("/accounts/")
    for page in working_addresses(gm, campaign.pk).values():
        if "html" in page.get("Content-Type", ""):
            yield gm, page


def rarer_pages(game):
    """Battles at each stage, a lance, a design with an item that has no price, and a vehicle's draft."""
    gm = game.visitor(game.gm)
    gm.post("campaign:starting_week", week=5)
    yield gm, gm.get("campaign:starting_week")
    combatant = game.battle(game.unit(), start=False).combatants.get(army=game.ravens)
    yield gm, gm.get("campaign:pick", combatant)
    fought = game.fight({game.unit(): Condition()})
    yield gm, gm.get("campaign:give_result", fought)
    yield gm, gm.get("campaign:after_action_note", fought.combatants.first())
    ambush = game.by_gm(
        battles.plan, name="Ambush", site=game.ridge, sides={game.ravens: 1}, new_opposition="Bandits"
    )
    yield gm, gm.get("campaign:change_sides", ambush)
    yield gm, gm.get("campaign:lend_opposition", ambush.combatants.last())
    game.by_gm(lances.arrange, army=game.ravens, name="Scouts", units=list(game.ravens.units.all()))
    game.unit()
    yield gm, gm.get("campaign:lance", game.ravens, lance="Scouts")
    usual = game.visitor(game.gm).get("campaign:download_design", game.design()).content
    odd = game.design(
        mech=read_mtf(usual.replace(b"Medium Laser", b"Death Ray").replace(b"TLK-5A", b"TLK-X"))
    )
    yield gm, gm.get("campaign:price_item", odd, item=odd.unpriced[0]["key"])
    draft = draft_refit(game, game.unit(design=game.design(mech=TANK)))
    yield from ((gm, gm.get(route, draft)) for route in ("workshop:draft_systems", "workshop:draft_armor"))


def forms_to_try():
    assert get_resolver().url_patterns  # This imports every form but those that a kind of unit names.
    for module in iter_modules(workshop.forms.__path__, "workshop.forms."):
        import_module(module.name)
    found = [form for form in our_forms() if issubclass(form, EditForm) or not form.__subclasses__()]
    listed = BASES | EDIT_NOTHING | TRIED_ELSEWHERE
    assert {form.__name__ for form in found} >= listed
    return [form for form in found if form.__name__ not in listed]


def test_every_form_is_an_edit_form_or_is_listed_above():
    assert [form for form in forms_to_try() if not issubclass(form, EditForm)] == []


@pytest.mark.once
@pytest.mark.slow
def test_every_form_that_edits_something_stored_refuses_a_stale_copy(game, settings):
    settings.SENDS_MAIL = True
    to_try = {form.__name__ for form in forms_to_try()}
    samples = (lived_in(game.gm, preset) for preset in ("battletech", "starmarines"))
    for visitor, page in chain(rarer_pages(game), *map(pages_of, samples)):
        for form in filter(based_on, forms_on(page)):
            name = based_on(form)["id"].removeprefix("based-on-")
            if name in to_try and refuses_a_stale_copy(visitor, page, form):
                to_try.remove(name)
    assert not to_try, f"Make each an EditForm that a page shows, or list it above: {sorted(to_try)}"


def test_two_tabs_on_one_damage_sheet_lose_no_marks(game):
    fielding = game.battle(game.unit()).combatants.get(army=game.ravens).fieldings.get()
    alice = game.visitor(game.alice)
    first, second = (
        form_on(alice.get("campaign:mark_damage", fielding), "campaign:mark_damage") for _ in "AB"
    )
    alice.send(first, **{"hit-RA-4": "on", "armor-CT": 4})
    refusal = alice.send(second, **{"armor-LL": 1})
    assert OUT_OF_DATE in words(refusal)
    assert list(fresh(fielding).marked_condition.sections) == ["CT"]

    alice.send(form_on(refusal, "campaign:mark_damage"))
    marked = fresh(fielding).marked_condition
    assert (sorted(marked.sections), list(map(str, marked.hits))) == (["CT", "LL"], ["RA-4"])


def test_where_both_changed_one_field_the_sender_is_told_the_other_value_and_has_the_last_word(game):
    gm = game.visitor(game.gm)
    stale = form_on(gm.get("campaign:house_rules"), "campaign:house_rules")
    game.house_rules(bid_step=5, clan_goods=True, repair_target=9)
    refusal = gm.send(stale, repair_target=8, sells_equipment=None)
    assert "Somebody has since changed this to “9”." in words(refusal)
    assert game.campaign.repair_target == 9

    gm.send(form_on(refusal, "campaign:house_rules"))
    now = game.campaign
    assert (now.bid_step, now.clan_goods, now.repair_target, now.sells_equipment) == (5, True, 8, False)


def test_a_change_to_something_else_refuses_nothing(game):
    gm = game.visitor(game.gm)
    form = form_on(gm.get("campaign:house_rules"), "campaign:house_rules")
    game.advance()
    gm.send(form, repair_target=8)
    assert game.campaign.repair_target == 8


def test_an_old_pick_does_not_undo_a_newer_one(game):
    first, second = game.unit(), game.unit()
    combatant = game.battle(first, start=False).combatants.get(army=game.ravens)
    alice = game.visitor(game.alice)
    stale = form_on(alice.get("campaign:pick", combatant), "campaign:pick")
    game.by_gm(battles.pick, combatant=combatant, chosen=[first, second])
    refusal = alice.send(stale)
    assert len(form_on(refusal, "campaign:pick").fields["units"]) == combatant.fieldings.count() == 2

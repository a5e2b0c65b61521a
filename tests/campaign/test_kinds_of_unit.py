"""A third kind of unit, which only this module knows of, goes through a campaign like any other."""

import io
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaign import tasks
from campaign.designs.condition import Condition
from campaign.designs.costing import Costing, CostLine
from campaign.designs.diagram import Diagram, Outline
from campaign.designs.kinds import kinds
from campaign.designs.sheet import Armor, Category, Component, Effect, Part, Role, Section, Sheet, Slot
from campaign.designs.stored import Stored
from campaign.designs.unit_kind import FileFormat, UnitKind
from campaign.models import Design, Unit
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from tests.support.campaigns.game import account, fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words

PLATING = Part("toy:plating", "Tin plating", Category.ARMOR, Fraction(1), 500)
WHEEL = Part("toy:wheel", "Cartwheel", Category.SYSTEM, Fraction(1), 300)
HORN = Part("toy:horn", "Horn", Category.EQUIPMENT, Fraction(1), 100)
WHEELS = Effect("wheels", "Running gear", "BODY", points=4)


@dataclass(frozen=True)
class Cart(Stored):
    model: str
    tons: int

    chassis = "Cart"
    year = tech_base = None

    @property
    def name(self):
        return f"{self.chassis} {self.model}"


def read_cart(data):
    model, tons = data.decode().split()
    return Cart(model, int(tons))


class CartKind(UnitKind[Cart]):
    key = "clockwork cart"
    label = "clockwork cart"
    design_class = Cart
    file = FileFormat("CART", "a", read_cart, lambda cart: f"{cart.model} {cart.tons}", lambda cart: [])
    needs_pilot = False

    def sheet(self, design, appraisals):
        return Sheet(
            tons=Fraction(design.tons),
            armor=Armor(PLATING, Fraction(10)),
            sections=(Section("BODY", "Body", armor=10, rear=None, structure=5, slot_count=2, is_core=True),),
            components=(
                Component("Horn", HORN, Role.EQUIPMENT, (Slot("BODY", 1),)),
                Component("Wheels", WHEEL, Role.EQUIPMENT, (Slot("BODY", 2),), effects=(WHEELS.key,)),
            ),
            diagram=Diagram({"BODY": Outline(((10, 10), (190, 10), (100, 90)), (100, 40))}),
            effects=(WHEELS,),
        )

    def cost(self, design, appraisals):
        price = 10_000 * design.tons
        return Costing((CostLine("Clockwork", Fraction(price)),), Fraction(1), price, price, unknown=())

    def construction(self, design):
        return [self.key, design.tons]

    def with_model(self, design, model):
        return replace(design, model=model)

    def share_of_speed(self, design, machine):
        return Fraction(machine.points_left(WHEELS), WHEELS.points)


@pytest.fixture
def cart(game, monkeypatch, settings, tmp_path):
    """The kind is registered, and the GM has uploaded a design of it."""
    monkeypatch.setitem(kinds(), CartKind.key, CartKind())
    settings.MEDIA_ROOT = tmp_path
    game.visitor(game.gm).post("campaign:upload", uploads=[SimpleUploadedFile("c-1.cart", b"C-1 2")])
    tasks.tick()
    return Design.objects.get(name="Cart C-1")


def worn(points):
    return Condition().with_effect(WHEELS, points)


def test_it_is_bought_fielded_damaged_repaired_and_sold(game, cart, loaded_dice):
    alice, funds = game.visitor(game.alice), game.funds()
    alice.confirm("campaign:buy_units", cart, army=game.ravens, count=1)
    unit = game.ravens.units.get()
    assert (unit.design, game.funds()) == (cart, funds - 20_000)

    game.battle(unit)
    fielding = unit.fieldings.get()
    sheet = form_on(alice.get("campaign:mark_damage", fielding), "campaign:mark_damage")
    report = alice.send(sheet, **{"armor-BODY": 4, "effect-wheels": 1})
    assert "armor 10 → 4; running gear 4 → 1" in words(report)
    alice.send(form_on(report, "campaign:report"))
    assert (fresh(unit).state, fresh(unit).damage["effects"]) == ("damaged", {"wheels": 3})
    assert "50% of 20,000" in alice.read("campaign:sell", game.ravens, unit=unit.pk)

    order = alice.get("workshop:repair_unit", unit)
    assert "running gear 1 of 4" in words(order).lower()
    loaded_dice((6, 6))
    alice.agree(form_on(order, "workshop:repair_unit"))
    assert (fresh(unit).state, fresh(unit).damage) == ("ready", {})
    assert game.funds() == funds - 20_000 - PLATING.price

    alice.agree(form_on(alice.get("campaign:sell", game.ravens, unit=unit.pk), "campaign:sell"))
    assert not game.ravens.units.exists()
    assert game.funds() == funds - 20_500 + 15_000


def test_its_pages_open_with_no_template_of_its_own(game, cart):
    alice, unit = game.visitor(game.alice), game.unit(design=cart, piloted=False)
    game.fight({unit: worn(1)})

    assert "Cart C-1 2 10 20,000" in alice.read("campaign:library")
    assert "How the cost adds up Clockwork 20,000" in alice.read("campaign:design", cart)
    assert alice.get("campaign:download_design", cart).content == b"C-1 2"
    assert "structure 5/5 · running gear 3/4" in alice.read("campaign:unit", unit)
    assert "Body Core 10 armor 5 structure 3 running gear Horn" in alice.read("campaign:print_unit", unit)
    assert "Running gear: 3 of 4" in alice.read("campaign:print_roster", game.ravens)


def test_the_gm_can_correct_an_effect(game, cart):
    gm, unit = game.visitor(game.gm), game.unit(design=cart, piloted=False)
    game.fight({unit: worn(4)})

    sheet = form_on(gm.get("campaign:correct_condition", unit), "campaign:correct_condition")
    gm.send(sheet, reason="Misread", **{"effect-wheels": 3})
    assert (fresh(unit).state, fresh(unit).condition.effects) == ("damaged", {"wheels": 1})


def test_a_battle_mends_no_effect(game, cart):
    unit = game.unit(design=cart, piloted=False)
    game.fight({unit: worn(2)})
    with pytest.raises(Refusal, match=r"The running gear .* with 2"):
        game.fight({unit: worn(1)})


def test_the_workshop_builds_only_the_kinds_in_its_own_table(game, cart):
    alice, unit = game.visitor(game.alice), game.unit(design=cart, piloted=False)
    reason = "clockwork carts cannot be refitted or fabricated"

    assert "Refit" not in alice.read("campaign:unit", unit)
    assert reason in alice.read("workshop:fabricate", game.ravens)
    assert reason in words(alice.post("workshop:refit_from", unit, cart))
    assert reason in words(alice.post("workshop:fabricate_from", game.ravens, cart))
    assert not game.ravens.drafts.exists()


def test_it_travels_in_a_campaign_file(game, cart):
    game.fight({game.unit(design=cart, piloted=False): worn(2)})
    file = io.BytesIO(game.download())

    unit = Unit.objects.get(campaign=campaign_file.load(file, founder=account("host"), key="moved"))
    assert (unit.design.blueprint, unit.condition.effects) == (Cart("C-1", 2), {"wheels": 2})


def test_it_needs_no_migration(cart, capsys):
    call_command("makemigrations", "campaign", "workshop", dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


def test_no_code_or_template_tells_a_kind_by_its_key():
    """import-linter keeps a kind's classes to its own packages, but cannot see a string."""
    root = Path(__file__).parents[2]
    asking = re.compile(f"""kind.*["']({"|".join(kinds())})["']""")
    sources = [*root.glob("templates/**/*.html")]
    for app in ("auctions", "campaign", "workshop"):
        sources += (path for path in (root / app).rglob("*.py") if "migrations" not in path.parts)
    assert [path for path in sources if asking.search(path.read_text(encoding="utf-8"))] == []

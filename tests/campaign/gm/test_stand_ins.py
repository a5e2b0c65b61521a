import pytest

from campaign.armies.services import units
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.identity import construction_digest
from campaign.gm.services.stand_ins import replace_stand_ins
from campaign.library.services import plain_designs
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.files.troops import squad
from tests.support.files.vehicles import TANK
from workshop.models import Draft
from workshop.rules.kinks import Ruling
from workshop.services import drafts, kinks


@pytest.fixture
def stand_in(game):
    """It was typed in under the name of the real design, which was uploaded later."""
    return game.unit(design=game.by_gm(plain_designs.create, name=TANK.name, stated_cost=900_000))


def test_a_stand_in_can_still_be_edited_beside_its_real_design(game, stand_in):
    game.design(mech=TANK)
    game.by_gm(plain_designs.edit, design=stand_in.design, stated_cost=1)
    game.by_gm(plain_designs.save_section, design=stand_in.design, number=None, name="Turret")
    assert [section.name for section in fresh(stand_in).design.sheet.sections] == ["Hull", "Turret"]


def test_the_gm_turns_a_stand_in_into_the_real_design_with_its_name_and_crew(game, stand_in):
    real, gm, funds = game.design(mech=TANK), game.visitor(game.gm), game.funds()
    game.by(game.alice, units.rename, unit=stand_in, name="Old Iron")
    game.by(game.alice, drafts.start_refit, unit=fresh(stand_in))
    units.set_condition(stand_in, Condition({"S1": SectionCondition(structure_lost=1)}))
    assert "Replace a stand-in" in gm.read("campaign:design", real)
    assert "(damaged)" in gm.read("campaign:replace_stand_ins", real)

    gm.post("campaign:replace_stand_ins", real, chosen=[stand_in.pk], reason="We have its file")
    unit = fresh(stand_in)
    assert (unit.name, unit.design, unit.state, unit.bv is None) == ("Old Iron", real, "ready", False)
    assert (unit.pilot, unit.pilot.kind, game.funds()) == (stand_in.pilot, "vehicle", funds)
    assert not Draft.objects.exists()
    assert "Replace a stand-in" not in gm.read("campaign:design", real)


def test_u5_a_stand_in_keeps_its_kinks_unless_it_becomes_troops(game, stand_in):
    other = game.unit(design=stand_in.design)
    for unit, real in ((stand_in, TANK), (other, squad())):
        game.by_gm(kinks.correct, unit=unit, to=Ruling.FABRICATED, reason="It is new")
        game.by_gm(replace_stand_ins, design=game.design(mech=real), chosen=[fresh(unit)], reason="Real")
    assert stand_in.quirks.get().construction == construction_digest(TANK)
    assert (fresh(other).quirk, other.quirks.count()) == ("", 0)


def test_only_an_idle_plain_unit_is_replaced_and_only_by_a_real_design(game, stand_in):
    real = game.design(mech=TANK)
    with pytest.raises(Refusal, match="MegaMek file"):
        game.by_gm(replace_stand_ins, design=stand_in.design, chosen=[stand_in], reason="No")
    with pytest.raises(Refusal, match="plain design"):
        game.by_gm(replace_stand_ins, design=real, chosen=[stand_in, game.unit()], reason="No")
    game.battle(stand_in)
    with pytest.raises(Refusal, match="File the report first"):
        game.by_gm(replace_stand_ins, design=real, chosen=[fresh(stand_in)], reason="No")
    assert fresh(stand_in).design.kind == "plain"

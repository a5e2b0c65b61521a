import pytest

from tests.support.campaigns.factory import draft_refit
from tests.support.files.unusual import UNUSUAL


@pytest.mark.parametrize("build", UNUSUAL)
def test_an_unusual_mech_can_be_looked_at_printed_and_refitted(game, build):
    mech, alice = build(), game.visitor(game.alice)
    unit = game.unit(design=game.design(mech=mech))
    draft = draft_refit(game, unit, lambda editor: editor.add_all(["is-small-laser"], "LT"))

    for page, subject in (("design", unit.design), ("unit", unit), ("print_unit", unit)):
        text = alice.read(f"campaign:{page}", subject)
        assert all(section.name in text for section in unit.design.sheet.sections), page
    assert "Small Laser" in alice.read("workshop:draft", draft)
    assert "Total heat sinks" in alice.read("workshop:draft_systems", draft)
    assert unit.design.sheet.sections[-1].name in alice.read("workshop:draft_armor", draft)

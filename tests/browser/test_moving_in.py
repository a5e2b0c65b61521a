import pytest
from playwright.sync_api import expect

from campaign.battles.services import battles
from campaign.models import Army
from tests.support.files.mul import entity, unit_list

pytestmark = pytest.mark.browser


def test_a_mul_becomes_a_playable_army_within_five_clicks_of_the_dashboard(game, open_browser):
    game.design()
    mul = {"name": "Magpies.mul", "mimeType": "", "buffer": unit_list(entity(pilot="Zoë"), entity())}
    page, clicks = open_browser(game.gm), []
    page.expose_function("countClick", lambda: clicks.append(page.url))
    page.add_init_script("addEventListener('pointerdown', () => countClick(), true)")
    page.goto(game.visitor(None).url("campaign:dashboard"))

    page.get_by_role("link", name="Bring in an army").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_label("MUL, MekHQ save, CSV or XLSX file").click()
    chooser.value.set_files(mul)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Bring in the army").click()

    expect(page.get_by_role("heading", name="Magpies", level=1)).to_be_visible()
    assert len(clicks) == 4  # The fifth picks the file, in the system's own dialog.
    magpies = Army.objects.get(name="Magpies")
    battle = game.by_gm(battles.plan, name="Raid", site=game.outreach, sides={magpies: 1, game.wolves: 2})
    side = battle.combatants.get(army=magpies)
    game.by_gm(battles.pick, combatant=side, chosen=list(magpies.units.all()))
    assert side.fieldings.count() == 2

"""The refit bay's pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.designs.mech.mtf import read_mtf
from campaign.designs.sheet import Slot
from campaign.library.services import library
from tests.support.campaigns.factory import class_a, class_c, draft_refit, file, plan
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK, sample_mtf
from tests.support.pages.visitor import words
from workshop.models import Draft, Order


class EditorPages:
    """A player in the editor, always on the latest revision."""

    def __init__(self, game):
        self.alice, self.draft = game.visitor(game.alice), Draft.objects.get()

    def send(self, route, *ids, **fields):
        return words(
            self.alice.post(
                f"workshop:{route}", self.draft, *ids, revision=fresh(self.draft).revision, **fields
            )
        )

    def add(self, section, key):
        return self.send("draft_add", section, commit="", **{key: 1})

    def change(self, route, **changes):
        form = self.alice.get(f"workshop:{route}", self.draft).context["form"]
        present = {field.name: field.initial for field in form.visible_fields() if field.initial is not None}
        return self.send(route, **present | changes)


def upload(data):
    return {"upload": "", "mtf": SimpleUploadedFile("design.mtf", data)}


def test_each_edit_shows_the_margins_the_class_and_the_price(game):
    unit = game.unit()
    game.visitor(game.alice).post("workshop:refit_from", unit, unit.design)
    editor = EditorPages(game)
    shown = editor.send("draft_item", "LA", 5, part="is-small-laser")
    assert "0.5 t left" in shown
    assert "Class A: Refit at Outreach" in shown
    assert "1 × Small Laser, bought C2 11,250" in shown
    assert "Class C: Factory refit" in editor.send("draft_item", "CT", 11, action="turn")
    assert "Avoid the factory fee" in editor.send("rename_draft", name="TLK-5K")
    assert "6.5 t over" in editor.add("LT", "is-ppc")
    assert "Order…" in editor.send("draft_item", "LT", 5, action="remove")
    assert "Move Medium Laser" in editor.send("draft_item", "LA", 6, place="RT")
    page = editor.alice.confirm("workshop:file_order", editor.draft)
    assert "start of week 2" in words(page)
    assert Order.objects.get().design.name == "Tollkeeper TLK-5K"


def test_an_edit_that_cannot_be_made_says_why_and_leaves_the_draft(game):
    draft = draft_refit(game, game.unit())
    shown = EditorPages(game).add("HD", "is-ac-20")
    assert ("Add to the head" in shown, "slot" in shown, fresh(draft).revision) == (True, True, 1)


def test_any_number_of_heat_sinks_that_is_too_many_is_refused_in_the_words_of_the_rules(game):
    draft_refit(game, game.unit())
    assert "With this engine a 'Mech has 10 to" in EditorPages(game).change("draft_systems", sinks=10**30)


def test_the_systems_and_armor_are_changed_in_forms(game):
    draft = draft_refit(game, game.unit())
    editor = EditorPages(game)
    assert "Class D" in editor.change("draft_systems", walk=3, sinks=16)
    assert "Class F" in editor.change(
        "draft_systems", gyro="compact", structure="endo-steel", myomer="standard"
    )
    editor.change("draft_armor", **{"front-CT": 10, "rear-CT": 2})
    mech = fresh(draft).blueprint
    assert (mech.walk_mp, mech.heat_sinks, mech.gyro, mech.section("CT").armor) == (3, 16, "compact", 10)
    assert "32" in editor.change("draft_armor", **{"front-CT": 30, "rear-CT": 30})
    editor.change("draft_armor", maximise="yes")
    assert fresh(draft).blueprint.armor_points == 168  # 10.5 t: the last point would take another half ton.


def test_a_refit_starts_from_a_variant_in_the_library(game):
    unit, variant, _other_chassis = (
        game.unit(),
        game.design("Tollkeeper TLK-5P"),
        game.design("Drayhorse DRH-2"),
    )
    alice = game.visitor(game.alice)
    assert [design for design, _ in alice.get("workshop:refit", unit).context["variants"]] == [variant]
    alice.post("workshop:refit_from", unit, variant)
    assert plan(game, Draft.objects.get()).target.known == variant


def test_a_refit_starts_from_an_uploaded_mtf(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    assert "not an MTF" in words(alice.post("workshop:refit", unit, **upload(b"Dear diary")))
    assert "cannot change the tonnage" in words(
        alice.post("workshop:refit", unit, **upload(sample_mtf("DRH-2")))
    )
    assert "2 MB" in words(alice.post("workshop:refit", unit, **upload(b"\n" * 3_000_000)))
    assert not Draft.objects.exists()
    assert "Tollkeeper TLK-5P" in words(alice.post("workshop:refit", unit, **upload(sample_mtf("TLK-5P"))))


def test_a_mech_is_designed_from_a_blank_chassis_and_fabricated(game):
    game.visitor(game.alice).post(
        "workshop:fabricate", game.ravens, blank="", chassis="Gatepost", tons=30, quad="on"
    )
    editor = EditorPages(game)
    editor.add("RT", "is-medium-laser")
    assert "not proven" in editor.change("draft_armor", maximise="yes")
    assert "1 to 100 units" in words(editor.alice.confirm("workshop:file_order", editor.draft, count=101))
    editor.alice.confirm("workshop:file_order", editor.draft, count=2)
    game.advance()
    assert [(unit.name, unit.design.blueprint.is_quad) for unit in game.ravens.units.all()] == [
        ("Gatepost", True),
        ("Gatepost #2", True),
    ]


def test_a_plain_design_is_edited_with_the_librarys_components(marines):
    design = marines.by_gm(library.add_plain, plain=TANK, stated_cost=9)
    marines.visitor(marines.alice).post("workshop:fabricate_from", marines.ravens, design)
    editor = EditorPages(marines)
    assert "Choose at least one thing" in editor.add("S1", "plain:energy:death ray")
    assert "Mudlark Custom C5 11" in editor.add("S1", "plain:ballistic:cannon")


def test_designs_and_drafts_download_as_mtf(game):
    draft, alice = draft_refit(game, game.unit(), class_a), game.visitor(game.alice)
    assert read_mtf(alice.get("campaign:download_design", game.design()).content) == game.design().blueprint
    download = alice.get("workshop:download_draft", draft)
    assert download.headers["Content-Disposition"] == 'attachment; filename="Tollkeeper TLK-5A Custom.mtf"'
    assert read_mtf(download.content).sections == draft.blueprint.sections


def test_an_order_sent_twice_is_filed_once(game):
    draft, alice = draft_refit(game, game.unit(), class_a), game.visitor(game.alice)
    form = {"form_key": "once", "commit": "", "agreed": plan(game, draft).quote.seal}
    alice.post("workshop:file_order", draft, **form)
    assert "counted once" in words(alice.post("workshop:file_order", draft, **form))
    assert (Order.objects.count(), game.funds()) == (1, 20_000_000 - 11_250)


def test_changes_are_undone_one_by_one(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    draft = draft_refit(game, unit, class_c, lambda editor: editor.remove(Slot("LA", 5)))
    alice.post("workshop:undo_edit", draft, revision=3)
    assert [change.refit_class for change in plan(game, draft).refit.changes] == ["C"]
    alice.post("workshop:undo_edit", draft, revision=4)
    assert fresh(draft).blueprint == unit.design.blueprint
    assert "no change left to undo" in words(alice.post("workshop:undo_edit", draft, revision=5))


def test_opening_the_editor_again_returns_to_an_untouched_draft(game):
    unit = game.unit()
    assert draft_refit(game, unit) == draft_refit(game, unit, class_c) != draft_refit(game, unit)


def test_going_back_to_an_ordered_draft_or_a_changed_slot_says_so(game):
    draft, alice = draft_refit(game, game.unit(), class_c), game.visitor(game.alice)
    assert "The draft has changed since" in alice.read("workshop:draft_item", draft, "LA", 5, revision=1)
    file(game, draft)
    assert "That draft has been ordered" in alice.read("workshop:draft", draft)


def test_the_editor_says_when_an_omnimechs_arm_loses_its_actuators(game):
    game.visitor(game.alice).post(
        "workshop:fabricate", game.ravens, blank="", chassis="Gate", tons=60, omni="on"
    )
    editor = EditorPages(game)
    told = "The right arm has lost its lower arm actuator and hand actuator"
    assert told in editor.add("RA", "is-ppc")
    assert told not in editor.add("RA", "is-ppc")


def test_the_year_limit_accepts_our_own_download_of_a_refit(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    game.house_rules(latest_year=unit.design.year, year_limits_parts=False)
    draft = draft_refit(game, unit, lambda editor: editor.swap(Slot("LA", 5), "is-er-medium-laser"))
    download = alice.get("workshop:download_draft", draft).content
    assert b"Era:3052" in download
    assert "Order…" in words(alice.post("workshop:refit", unit, **upload(download)))


def test_the_year_limit_accepts_our_own_download_of_a_blank_chassis(game):
    game.house_rules(latest_year=3025)
    alice = game.visitor(game.alice)
    alice.post("workshop:fabricate", game.ravens, blank="", chassis="Gate", tons=60, omni="on")
    download = alice.get("workshop:download_draft", Draft.objects.get()).content
    assert "Order…" in words(alice.post("workshop:fabricate", game.ravens, **upload(download)))

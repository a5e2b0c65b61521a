"""Campaigns that have the same designs: what is stored once, and what stays each one's own."""

import gzip
import io
import re
import secrets

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from campaign.core.task_queues import TaskQueue
from campaign.designs.plain.design import PlainDesign
from campaign.gm.services import archive, deletion
from campaign.library.selectors.library import designs
from campaign.library.selectors.refresh import values_of
from campaign.library.services import copies, imports, library
from campaign.models import Construction, Design, DesignImport, DueWork, Membership, Unit
from campaign.rules.presets import Preset
from campaign.tasks import tick
from campaign.transfer.services import campaign_file
from tests.support.campaigns.contents import edited
from tests.support.campaigns.game import Game, account, fresh
from tests.support.campaigns.upgrades import LANCE, LANCE_ROW, appraise, design_with
from tests.support.files.designs import sample_mtf
from tests.support.pages.forms import forms_on
from tests.support.pages.visitor import words
from tests.support.threads import at_once


@pytest.fixture
def second(game, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return Game(Preset.BATTLETECH)


def finish():
    tick(TaskQueue.IMPORTS)
    assert not DueWork.objects.exists()


def copy(source, *, to):
    to.by_gm(imports.begin_copy, source_id=source.pk)
    finish()
    return list(designs(to.campaign))


def figures(design):
    return values_of(design) | {"id": None, "campaign_id": None}


def test_a_new_campaign_is_stocked_from_the_list_in_its_empty_library(game, second, monkeypatch):
    monkeypatch.setattr(imports, "COPY_BATCH", 2)
    originals = [design_with(game, model=f"TLK-{number}") for number in range(5)]
    gm = second.visitor(second.gm)
    for route in ("campaign:upload", "campaign:library"):
        page = gm.get(route)
        assert "Test season 5 designs Copy its designs" in words(page)
    (form,) = (form for form in forms_on(page) if "source_id" in form.fields)
    job = gm.send(form).context["job"]
    finish()
    assert "Finished Read 5 of 5 Added 5 Skipped 0" in gm.read("campaign:import", job)
    assert [figures(each) for each in designs(second.campaign)] == [
        figures(fresh(each)) for each in originals
    ]
    assert Construction.objects.count() == 5
    assert "5 designs joined the library from another campaign" in gm.read("campaign:log")


def test_copying_again_adds_only_what_is_new(game, second):
    game.design()
    game.by_gm(library.add_plain, plain=PlainDesign("Mule"))
    copy(game, to=second)
    design_with(game)
    assert len(copy(game, to=second)) == 3
    assert [each["reason"] for each in DesignImport.objects.first().skipped] == [
        "It is already in the library."
    ] * 2


def test_only_a_gm_of_both_can_see_or_copy_a_library(game, second):
    game.design()
    Membership.objects.filter(campaign=second.pk, user=second.alice).update(is_gm=True)
    alice = second.visitor(second.alice)
    assert "Copy" not in alice.read("campaign:library") + alice.read("campaign:upload")
    for source_id in (game.pk, second.pk, 10**9):
        assert "which you are a GM" in words(alice.post("campaign:copy_library", source_id=source_id))
    assert not DesignImport.objects.exists()


def test_an_armys_own_design_is_not_copied(game, second):
    game.by_gm(library.add_custom, game.design().blueprint, army=game.ravens, like=None, cost=5)
    assert [each.cost for each in copy(game, to=second)] == [game.design().cost]


def test_the_gms_prices_stay_behind_and_this_campaigns_own_apply(game, second):
    list_price = game.design().cost
    game.by_gm(library.set_terms, design=game.design(), stated_cost=7)
    armed = design_with(game, LANCE)
    appraise(game, price=1000)
    assert [each.cost for each in copy(game, to=second)] == [list_price, None]

    third = Game(Preset.BATTLETECH)
    appraise(third, price=3000)
    assert [each.cost for each in copy(game, to=third)] == [list_price, fresh(armed).cost + 3000]
    assert Construction.objects.count() == 2


def test_a_plain_design_keeps_its_price_in_the_same_currency_and_its_faction_by_name(marines):
    norx = marines.ravens.faction
    marines.by_gm(library.add_plain, plain=PlainDesign("Mule"), faction=norx, stated_cost=9)
    alike, unlike = Game(Preset.STARMARINES), Game(Preset.BATTLETECH)
    mules = [next(each for each in copy(marines, to=to) if each.name == "Mule") for to in (alike, unlike)]
    assert [(each.cost, each.faction) for each in mules] == [(9, alike.ravens.faction), (None, None)]
    assert designs(alike.campaign).count() == designs(marines.campaign).count()


def test_a_library_that_was_archived_before_an_upgrade_is_copied_with_todays_figures(game, upgrade):
    old = design_with(game, LANCE, LANCE, LANCE)
    game.by_gm(archive.archive)
    upgrade(LANCE_ROW)
    (new,) = copy(game, to=Game(Preset.BATTLETECH))
    assert (new.unlisted, new.cost is None) == ([], False)
    assert "Squall Lance" in new.weapons
    assert values_of(fresh(old)) == values_of(old)


def test_a_design_that_is_removed_while_it_is_being_copied_is_skipped(game, second, monkeypatch):
    before_reading, after_reading, kept = (design_with(game, model=model) for model in "ABC")
    read = copies.rows_for

    def read_then_remove(*arguments):
        rows = read(*arguments)
        game.by_gm(library.remove, design=after_reading)
        return rows

    monkeypatch.setattr(copies, "rows_for", read_then_remove)
    second.by_gm(imports.begin_copy, source_id=game.pk)
    game.by_gm(library.remove, design=before_reading)
    finish()
    assert [each.name for each in designs(second.campaign)] == [kept.name]
    assert len(DesignImport.objects.get().skipped) == 2


def test_an_item_that_is_priced_while_its_design_is_being_copied_counts(game, second, monkeypatch):
    original, read = design_with(game, LANCE), copies.rows_for

    def read_then_price(*arguments):
        rows = read(*arguments)
        appraise(second, price=3000)
        return rows

    monkeypatch.setattr(copies, "rows_for", read_then_price)
    (copied,) = copy(game, to=second)
    appraise(game, price=3000)
    assert copied.cost == fresh(original).cost > 3000


@pytest.mark.parametrize("fields", [None, ["weapons"]])
def test_saving_a_design_writes_its_shared_fields_for_its_own_campaign_alone(game, second, fields):
    original = game.design()
    (copied,) = copy(game, to=second)
    copied.weapons = ["Pike"]
    copied.save(update_fields=fields)
    assert [fresh(each).weapons for each in (original, copied)] == [original.weapons, ["Pike"]]
    copied.weapons = []
    copied.refresh_from_db()
    assert copied.weapons == ["Pike"]


@pytest.mark.parametrize(
    "write",
    [
        lambda design: Design.objects.filter(pk=design.pk).update(spec={}),
        lambda design: Design.objects.bulk_update([design], ["role", "spec"]),
    ],
)
def test_a_query_that_cannot_write_a_shared_field_says_so(game, write):
    with pytest.raises(TypeError, match="spec"), transaction.atomic():
        write(game.design())


def test_an_edit_in_one_campaign_leaves_the_other_as_it_was(game, second):
    mule = game.by_gm(library.add_plain, plain=PlainDesign("Mule"))
    (copied,) = copy(game, to=second)
    for name in ("Ox", "Yak"):
        library.write_plain(copied, PlainDesign(name))
    assert [fresh(each).blueprint.name for each in (mule, copied)] == ["Mule", "Yak"]
    assert Construction.objects.count() == 2


def test_a_construction_goes_with_the_last_design_that_has_it(game, second):
    original, other = game.design(), design_with(game)
    copy(game, to=second)
    game.by_gm(library.remove, design=original)
    assert second.design().blueprint == original.blueprint
    second.by_gm(deletion.delete)
    finish()
    assert [each.pk for each in Construction.objects.all()] == [other.construction_id]


def test_a_refresh_leaves_no_old_construction_behind(game, second, upgrade):
    old = design_with(game, LANCE, LANCE, LANCE)
    copy(game, to=second)
    upgrade(LANCE_ROW)
    assert ["Squall Lance" in each.weapons for each in Design.objects.all()] == [True, True]
    assert Construction.objects.get().pk != old.construction_id


def test_an_upload_looks_the_same_whether_or_not_the_server_has_the_design(game, second):
    def seen_in(campaign):
        gm = campaign.visitor(campaign.gm)
        job = gm.post("campaign:upload", uploads=[SimpleUploadedFile("a.mtf", sample_mtf())]).context["job"]
        finish()
        design = designs(campaign.campaign).get()
        row = re.search(r'\["campaign.design",\d+,(.*)', gzip.decompress(campaign.download()).decode())[1]
        return gm.read("campaign:import", job), gm.read("campaign:design", design), row

    first = seen_in(game)
    assert "Added 1 Skipped 0" in first[0]
    assert "construction" not in first[2]
    assert seen_in(second) == first
    assert Construction.objects.count() == 1


@pytest.mark.parametrize(
    "forge",
    [
        lambda design: {"spec": design.spec | {"model": "Forged"}},
        lambda design: {"weapons": ["Forged"]},
        lambda design: {"fingerprint": "forged"},
    ],
)
@pytest.mark.parametrize("is_there_first", [False, True])
def test_a_forged_file_changes_no_design_of_another_campaign(game, second, forge, is_there_first):
    true = fresh(game.design())
    file = edited(game.download(), "campaign.design", **forge(true))
    if is_there_first:
        game.by_gm(library.remove, design=game.design())
    campaign_file.load(io.BytesIO(file), founder=account("mallory"), key=secrets.token_hex())
    for each in (fresh(game.design()), fresh(second.design())):
        assert (each.spec, each.weapons, each.fingerprint) == (true.spec, true.weapons, true.fingerprint)


def test_a_file_cannot_name_a_construction_of_this_server(game):
    secret = design_with(Game(Preset.BATTLETECH))
    game.design()
    file = edited(game.download(), "campaign.design", construction=secret.construction_id)
    page = game.visitor(game.gm).post("/load/", file=SimpleUploadedFile("a.stormcrow", file))
    assert "invalid value" in words(page)


def test_a_campaign_file_needs_nothing_of_the_server_that_wrote_it(db):
    game = Game(Preset.BATTLETECH)
    blueprint, file = game.unit().design.blueprint, game.download()
    game.by_gm(deletion.delete)
    finish()
    assert not Construction.objects.exists()
    campaign_file.load(io.BytesIO(file), founder=game.gm, key="moved")
    assert Unit.objects.get().design.blueprint == blueprint


def test_a_unit_comes_with_its_whole_design_in_one_query(game, django_assert_num_queries):
    game.unit()
    with django_assert_num_queries(1):
        design = Unit.objects.select_related("design").get().design
        assert (design.sheet.sections and design.weapons, design.fingerprint) == (design.weapons, design.seal)
    assert Design.objects.defer("spec").get().spec == design.spec


@pytest.mark.postgresql
def test_campaigns_can_take_up_and_drop_one_construction_at_the_same_time(transactional_db):
    games = [Game(Preset.BATTLETECH) for _ in range(3)]

    def add_and_remove():
        game = games.pop()
        for _ in range(15):
            mule = game.by_gm(library.add_plain, plain=PlainDesign("Mule"))
            game.by_gm(library.remove, design=mule)

    at_once(add_and_remove, 3)
    assert not Construction.objects.exists()

import io
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import tasks
from campaign.armies.services import units
from campaign.designs.machine import unarmed
from campaign.library.services import imports, library
from campaign.models import Design, DesignImport, DueWork, Unit
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK, sample_files, sample_mtf
from tests.support.files.mtf import mtf
from tests.support.pages.visitor import words

MYSTERY = sample_mtf().replace(b"Medium Laser", b"Death Ray").replace(b"TLK-5A", b"TLK-X")


@pytest.fixture(autouse=True)
def uploads_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def upload(game, files, **fields):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return game.visitor(game.gm).post("campaign:upload", uploads=uploads, **fields)


def mechs(game):
    return Design.objects.filter(campaign=game.pk, kind="mech")


def test_an_upload_shows_progress_and_then_what_was_skipped_and_why(game):
    files = {
        "a.mtf": sample_mtf(),
        "again.mtf": sample_mtf(),
        "x.mtf": MYSTERY,
        "cut.mtf": sample_mtf()[:400],
    }
    files["tank.mtf"] = sample_mtf().replace(b"Biped", b"Tank")
    assert "0 of 6" in words(upload(game, {"units.zip": zipped(files), "b.mtf": sample_mtf("TLK-5P")}))
    tasks.tick()
    job = DesignImport.objects.get()
    assert (job.added, job.unpriced, [row["file"] for row in job.skipped]) == (
        3,
        1,
        ["again.mtf", "cut.mtf", "tank.mtf"],
    )
    report = game.visitor(game.gm).read("campaign:import", job)
    assert "already in the library" in report
    assert "Its configuration is tank" in report


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("notes.mtf", b"Dear diary", "not an MTF"),
        ("empty.mtf", b"", "empty"),
        ("cut.mtf", sample_mtf()[:700], "incomplete"),
        ("huge.mtf", sample_mtf() + b"\n" * 2_200_000, "2 MB"),
        ("cut.zip", zipped({"a.mtf": sample_mtf()})[:-30], "zip"),
        ("many.zip", zipped({str(n): b"" for n in range(20_001)}), "20,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_kept(game, tmp_path, name, data, cause):
    page = upload(game, {name: data})
    assert cause in page.context["form"].errors["uploads"][0].removeprefix(name)
    assert (DesignImport.objects.count(), list(tmp_path.rglob("*"))) == (0, [])


def test_an_interrupted_import_goes_on_from_where_it_stood(
    game, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(imports, "BATCH", 5)
    for _ in range(2):
        upload(
            game,
            {"all.zip": zipped({path.name: path.read_bytes() for path in sample_files()})},
            form_key="once",
        )
    due, commit = DueWork.objects.get(), imports._commit
    with monkeypatch.context() as crashing:
        crashing.setattr(
            imports, "_commit", lambda act, job, batch: 1 / 0 if job.read else commit(act, job, batch)
        )
        tasks.tick()
    assert mechs(game).count() == 5
    with django_capture_on_commit_callbacks(execute=True):
        imports.run(due)
    imports.run(due)
    job = DesignImport.objects.get()
    assert (mechs(game).count(), job.added, job.skipped, DueWork.objects.count()) == (16, 16, [], 0)
    assert default_storage.listdir("imports") == ([], [])


@pytest.mark.samples
def test_megameks_whole_zip_is_imported(game, samples):
    upload(game, {"mekfiles.zip": (samples / "mtf-new.zip").read_bytes()})
    tasks.tick()
    job = DesignImport.objects.get()
    assert (job.read, job.added + len(job.skipped), mechs(game).count()) == (3222, 3222, job.added)
    assert "9,626,000" in game.visitor(game.alice).read("campaign:library", words="atlas as7-d")


def test_an_unknown_item_is_named_and_the_gm_can_price_it(game):
    upload(game, {"x.mtf": MYSTERY})
    tasks.tick()
    gm, design = game.visitor(game.gm), mechs(game).get()
    assert "the GM has not priced Death Ray" in game.visitor(game.alice).read("campaign:buy_units", design)
    form_url = gm.url("campaign:price_item", design) + f"?item={design.unpriced[0]['key']}"
    gm.post(form_url, price="40k", slots=1, tons=1)
    assert fresh(design).cost == game.design().cost
    upload(game, {"y.mtf": MYSTERY.replace(b"TLK-X", b"TLK-Y")})
    tasks.tick()
    assert mechs(game).get(name__endswith="TLK-Y").cost == game.design().cost


def test_the_gm_can_state_a_designs_cost_and_take_it_back(game):
    gm, design = game.visitor(game.gm), game.design()
    gm.post("campaign:edit_design", design, stated_cost="4m")
    assert fresh(design).cost == 4_000_000
    gm.post("campaign:edit_design", design)
    assert fresh(design).cost == 3_435_625


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"words": "5p TOLL"}, ["Tollkeeper TLK-5P"]),
        ({"weight": "assault"}, ["Breakwater BKW-1"]),
        ({"tech_base": "Clan"}, ["Sleetfang 2"]),
        ({"most_cost": "3.5m"}, ["Tollkeeper TLK-5P"]),
        ({"availability": "on sale", "order": "cost"}, ["Tollkeeper TLK-5P", "Breakwater BKW-1"]),
        ({"words": "%"}, []),
    ],
)
def test_the_library_is_searched_and_filtered(game, query, found):
    for name in ("Tollkeeper TLK-5P", "Breakwater BKW-1", "Sleetfang 2"):
        game.design(name)
    assert [
        design.name for design in game.visitor(game.alice).get("campaign:library", **query).context["rows"]
    ] == found


def test_a_plain_design_is_entered_in_forms(game):
    gm = game.visitor(game.gm)
    gm.post("campaign:create_design", name="Mudlark")
    design = Design.objects.get()
    assert design.cost is None
    gm.post(
        "campaign:edit_design",
        design,
        name="Mudlark",
        stated_cost=9,
        tons="30.5",
        armor_points_per_ton=8,
        armor_price_per_ton=1,
    )
    gm.post("campaign:design_section", design, 1, name="Hull", armor=12, structure=6)
    gm.post("campaign:design_section", design, name="Turret", armor=8, structure=4, price=2)
    gm.post(
        "campaign:design_component",
        design,
        name="Power plant",
        section=1,
        category="equipment",
        price=3,
        shots=0,
        is_vital="on",
    )
    gm.post(
        "campaign:design_component", design, name="Cannon", section=2, category="ballistic", price=2, shots=0
    )
    shells = {"name": "Shells", "section": 2, "category": "ammo", "price": 1}
    assert "at least 1 shot" in words(gm.post("campaign:design_component", design, **shells, shots=0))
    gm.post("campaign:design_component", design, **shells, shots=10)
    assert (fresh(design).blueprint, fresh(design).cost) == (TANK, 9)
    assert "already has a design called" in words(gm.post("campaign:create_design", name="mudlark"))


def test_f9_a_mount_written_down_later_is_empty_on_a_fixer_vehicle(game):
    design = game.by_gm(library.add_plain, plain=TANK)
    bought = game.unit(design=design)
    won = game.by_gm(
        units.commission,
        game.ravens,
        design,
        site=game.outreach,
        origin=Unit.Origin.FIXERS,
        paid=1,
        condition=unarmed(design.sheet),
    )
    game.visitor(game.gm).post(
        "campaign:design_component", design, name="Laser", section=1, category="energy", shots=0
    )
    assert (fresh(won).machine.is_unarmed, fresh(bought).state) == (True, "ready")


def test_a_design_in_use_cannot_be_removed(game):
    gm, used, unused = game.visitor(game.gm), game.unit().design, game.design("Sleetfang 2")
    assert "an army owns one" in words(gm.post("campaign:remove_design", used))
    gm.post("campaign:remove_design", unused)
    assert list(mechs(game)) == [used]


def test_a_design_stored_without_its_role_and_quirks_gets_them_from_a_second_upload(game):
    upload(game, {"first.mtf": mtf().encode()})
    tasks.tick()
    design = mechs(game).get()
    game.by_gm(library.set_terms, design=design, stated_cost=123)

    upload(game, {"again.mtf": (mtf(role="Brawler") + "quirk:easy_maintain\n").encode()})
    tasks.tick()
    upload(game, {"other.mtf": mtf(role="Scout").encode()})
    tasks.tick()

    completed = mechs(game).get()
    assert (completed.role, completed.blueprint.lore.quirks) == ("Brawler", ("easy_maintain",))
    assert (completed.pk, completed.cost, completed.seal) == (design.pk, 123, design.seal)

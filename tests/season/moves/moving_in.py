"""Armies that come in from files, and the links that hand them over."""

from io import BytesIO

from campaign.designs.machine import Machine
from campaign.designs.mul import Deployed, write_mul
from campaign.designs.mul.entities import Crew
from campaign.models import Army, Design, Site
from campaign.people.services import invitations
from campaign.rules.battles.damage import after_battle
from campaign.spreadsheets.reader import ParsedRows
from campaign.transfer.army_files import read_army_file
from campaign.transfer.selectors import army_preview
from campaign.transfer.services.army_import import bring_in_army
from tests.season.moves.battles import WITH_FILES, battered
from tests.season.season import MACHINES, TROOPS, move
from tests.support.files.mekhq import formation, person, save, transactions, unit


def _bring_in(season, data, file_name):
    file = read_army_file(BytesIO(data), file_name)
    preview = army_preview.compare(season.campaign, file, {}).completed(ParsedRows())
    return season.by_gm(
        bring_in_army,
        file=file,
        answers={},
        agreed=preview.seal,
        name=f"Newcomers {Army.objects.count()}",
        treasury=file.balance,
        site=season.any(Site.objects.all()),
    )


def _damaged(season, kind):
    design = season.any(Design.objects.filter(kind=kind))
    new, crew = Machine(design.sheet), Crew("Rook", "", 4, 5, season.roll(2), abilities=("sniper",))
    return Deployed(design.blueprint, Machine(new.sheet, after_battle(new, battered(season, new))), "", crew)


@move(0.1, only=WITH_FILES)
def bring_in_a_mul(season):
    season.unless(season.done["bring_in_a_mul"])
    return _bring_in(season, write_mul([_damaged(season, kind) for kind in (*MACHINES, *TROOPS)]), "a.mul")


@move(0.1)
def bring_in_a_save(season):
    season.unless(season.done["bring_in_a_save"])
    design = season.one(Design.objects, built_for=None, kind="plain")
    data = save(
        units=[unit("a", name=design.name, drivers=["ann"])],
        people=[person("ann"), person("bo")],
        formations=formation("Command", units=["a"]),
        finances=transactions(f"{abs(season.money(50))} CSB"),
    )
    return _bring_in(season, data, "a.cpnx")


@move(0.1, after=(bring_in_a_save,))
def invite_to_army(season):
    army = season.one(Army.objects, player=None, is_opposition=False)
    return season.by_gm(invitations.invite_to_army, army=army)

"""Units that make full record sheets."""

from dataclasses import replace

from campaign.designs.plain.design import (
    MAX_COMPONENTS,
    MAX_SECTIONS,
    PlainComponent,
    PlainDesign,
    PlainSection,
)
from campaign.designs.sheet import Category
from campaign.library.services import library
from campaign.models import Campaign, Design
from campaign.rules.inputs import NAME_LENGTH
from tests.support.files import unusual
from tests.support.files.mtf import mtf

LONG_NAME = ("Wide Windmill " * 5)[:NAME_LENGTH]


def crawler(sections=MAX_SECTIONS, components=MAX_COMPONENTS, *, points=150, shots=50):
    """A plain design, by default as large as one can be. Every third component is ammunition."""
    parts = [PlainComponent(sections + n, n % sections + 1, LONG_NAME) for n in range(1, components + 1)]
    return PlainDesign(
        f"Crawler {sections}/{components}/{points}",
        sections=tuple(PlainSection(n, LONG_NAME, 1, points, points) for n in range(1, sections + 1)),
        components=tuple(
            part if part.number % 3 else replace(part, category=Category.AMMO, shots=shots) for part in parts
        ),
        last_number=sections + components,
    )


def bristling():
    """A 'Mech with over twenty weapons, no two of which share a line, and six bins."""
    guns = ["ISERSmallLaser", "ISMediumPulseLaser", "Flamer", "Machine Gun", "SRM 2"]
    bins = ["IS Ammo SRM-2", "IS Ammo SRM-2 Inferno", "IS Ammo MG - Full"]
    arm, torso = [*unusual.ARM, *guns], [*guns, *bins]
    return unusual.rebuilt(
        mtf(model="TLK-20"), left_arm=arm, right_arm=arm, left_torso=torso, right_torso=torso
    )


def plain_unit(game, plain):
    design = Design(campaign_id=game.pk, kind="plain")
    library.write_plain(design, plain)
    return game.unit(design=design)


def mech_unit(game, mech):
    campaign = Campaign.objects.get(pk=game.pk)
    design = library.design_row(campaign, mech, library.item_figures(campaign))
    design.save()
    return game.unit(design=design)

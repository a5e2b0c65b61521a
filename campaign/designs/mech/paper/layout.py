"""Everything on a 'Mech's record sheet that only a 'Mech knows."""

from dataclasses import dataclass

from campaign.designs.catalogue import systems
from campaign.designs.machine import Machine
from campaign.designs.mech import heat
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.firepower import firepower
from campaign.designs.mech.mounts import slotless
from campaign.designs.mech.paper import silhouettes
from campaign.designs.mech.paper.heat_scale import LEVELS, HeatEffect, heat_effects
from campaign.designs.mech.paper.hit_tracks import hit_tracks
from campaign.designs.mech.paper.speeds import speeds
from campaign.designs.mech.paper.weapons import mech_weapons
from campaign.designs.mech.readout import quirk_names
from campaign.designs.mech.state import MechState
from campaign.designs.paper.drawing import Drawing, mark
from campaign.designs.paper.layout import PaperLayout
from campaign.designs.paper.pips import PipRows
from campaign.designs.paper.weapon_table import loaded_rounds

# The slot tables are laid out five abreast, much as the figure is.
_ABREAST = ("LA", "LT", "CT", "RT", "RA")
_CODES = {
    "biped": {code: code for code in (*_ABREAST, "LL", "HD", "RL")},
    "tripod": {code: code for code in (*_ABREAST, "LL", "CL", "RL", "HD")},
    "quad": {code: code for code in (*_ABREAST, "LL", "RL", "HD")}
    | {"LA": "FLL", "RA": "FRL", "LL": "RLL", "RL": "RRL"},
}
# Where a circle is not worth one point of damage.
_ARMOR_REMARKS = {"hardened": "each circle takes 2 points of damage"}
_STRUCTURE_REMARKS = {
    "reinforced": "each circle takes 2 points of damage",
    "composite": "each point of damage strikes off 2 circles",
}
_MOST_SINK_PIPS, _SINKS_IN_A_ROW = 60, 30


@dataclass(frozen=True, kw_only=True)
class MechPaper(PaperLayout):
    sinks: PipRows
    cooling: int | None  # None while it carries anything that we do not know.
    heat_sources: dict[str, int]  # In a turn, other than its weapons.
    heat_effects: list[HeatEffect]
    construction: dict[str, str]
    heat_levels: range = LEVELS


def mech_paper(design: MechDesign, machine: Machine) -> MechPaper:
    mech, fire = MechState(design, machine.condition), firepower(design, machine.condition)
    codes, sink_type = _CODES[design.layout], systems.spell_out(design.heat_sink_type)
    views = [mark(view, machine, codes) for view in silhouettes.VIEWS[design.layout]]
    return MechPaper(
        drawing=Drawing(silhouettes.WIDTH, silhouettes.HEIGHT, views),
        speeds=speeds(mech, machine),
        weapons=mech_weapons(mech, machine, fire.weapons, codes),
        loaded_rounds=loaded_rounds(fire.weapons, codes),
        hit_tracks=hit_tracks(mech),
        remarks=_remarks(mech, codes),
        codes=codes,
        armored_slots=frozenset(slot for slot, fitting in design.fittings() if fitting.armored),
        sinks=PipRows(sink_type, heat.heat_sinks(mech), design.heat_sinks, _MOST_SINK_PIPS, _SINKS_IN_A_ROW),
        cooling=fire.heat_sunk,
        heat_sources=_heat_sources(mech),
        heat_effects=heat_effects(mech),
        construction=_construction(mech),
    )


def _heat_sources(mech: MechState) -> dict[str, int]:
    sources = {
        "Standing": heat.standing_heat(mech),
        "Walking": heat.walking_heat(mech),
        "Running": heat.running_heat(mech),
        "Longest jump": heat.jumping_heat(mech),
        "Stealth": heat.concealment_heat(mech),
        "Engine hits": heat.engine_damage_heat(mech),
    }
    return {source: points for source, points in sources.items() if points}


def _construction(mech: MechState) -> dict[str, str]:
    design, myomer = mech.design, mech.frame.myomer_type
    facts = {
        "Engine": design.engine_label,
        "Gyro": systems.type_name(systems.GYROS, design.gyro),
        "Cockpit": systems.type_name(systems.COCKPITS, design.cockpit),
        "Structure": design.structure_label,
        "Armor": systems.type_name(systems.ARMORS, design.armor),
    }
    return (
        facts
        if myomer == systems.STANDARD
        else facts | {"Myomer": systems.type_name(systems.MYOMERS, myomer)}
    )


def _remarks(mech: MechState, codes: dict[str, str]) -> dict[str, str]:
    design = mech.design
    patches = (f"{codes[c]} {systems.type_name(systems.ARMORS, design.armor_on(c))}" for c in codes)
    built_in_case = ["CASE in every location with explosive equipment"] if design.clan_chassis else []
    remarks = {
        mech.frame.armor.name: _ARMOR_REMARKS.get(systems.unprefixed(design.armor), ""),
        mech.frame.structure.name: _STRUCTURE_REMARKS.get(design.structure, ""),
        "Quirks": "; ".join(quirk_names(design)),
        "Patchwork armor": ", ".join(patches) if design.patches else "",
        "Built in": ", ".join([*built_in_case, *(item.name for item in slotless(mech.frame))]),
        "No figures for": ", ".join(mech.unknown),
    }
    return {heading: remark for heading, remark in remarks.items() if remark}

"""'Mechs as a kind of unit."""

import re
from dataclasses import replace
from fractions import Fraction

from campaign.designs.arsenal import Suppliers
from campaign.designs.machine import Machine
from campaign.designs.mech import rereading
from campaign.designs.mech.arsenal import MechArsenal
from campaign.designs.mech.battle_value import value_mech
from campaign.designs.mech.construction import problems
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.identity import construction_facts
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mech.movement import movement, movement_left
from campaign.designs.mech.mtf.reader import read_mtf
from campaign.designs.mech.mtf.writer import write_mtf
from campaign.designs.mech.mul import MECH_IN_A_MUL
from campaign.designs.mech.paper.layout import mech_paper
from campaign.designs.mech.readout import mech_readout, mech_summary
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.mech.state import MechState
from campaign.designs.unit_kind import FileFormat, UnitKind

# Files have no mark for these, but MegaMek names them like “AS7-D (Ian)” or “CN9-YLW 'Yen Lo Wang'”.
_ONE_OFF = re.compile(r"\((?!(Prime|Standard|Special)\))[A-Z][a-z][^)]*\)|'.+'")


def _describe(design: MechDesign) -> list[tuple[str, str]]:
    kind = design.type_label
    year = f", {design.year}" if design.year else ""
    return [
        ("Type", f"{design.tons} t {design.tech_base} {kind}, {design.rules_level.label} rules{year}"),
        ("Movement", f"walk {design.walk_mp}, run {design.run_mp}, jump {design.jump_mp}"),
        ("Engine", design.engine_label),
        ("Structure", design.structure_label),
        ("Heat sinks", design.heat_sink_label),
        ("Armor", design.armor_label),
    ]


class MechKind(UnitKind[MechDesign]):
    key = "mech"
    label = "’Mech"
    design_class = MechDesign
    file = FileFormat("MTF", "an", read_mtf, write_mtf, _describe)
    mul = MECH_IN_A_MUL
    design_template = "campaign/kinds/mech/design.html"
    paper_template = "campaign/kinds/mech/paper.html"

    sheet = staticmethod(mech_sheet)
    cost = staticmethod(price_mech)
    construction = staticmethod(construction_facts)
    problems = staticmethod(problems)
    battle_value = staticmethod(value_mech)
    paper_layout = staticmethod(mech_paper)
    samples = staticmethod(sample_mechs)
    summary = staticmethod(mech_summary)
    readout = staticmethod(mech_readout)
    names_in_slots = staticmethod(rereading.names_in_slots)
    as_stored = staticmethod(rereading.as_stored)
    successors = staticmethod(rereading.successors)

    def is_one_off(self, model: str) -> bool:
        return bool(_ONE_OFF.search(model))

    def with_model(self, design: MechDesign, model: str) -> MechDesign:
        return replace(design, model=model).as_variant_of(design)

    def arsenal(self, design: MechDesign, suppliers: Suppliers) -> MechArsenal:
        return MechArsenal(suppliers.appraisals, suppliers.limits, design)

    def share_of_speed(self, design: MechDesign, machine: Machine) -> Fraction:
        whole = max(movement(MechState(design)).walk, 1)
        return min(Fraction(movement_left(machine, design).walk, whole), Fraction(1))


MECH = MechKind()

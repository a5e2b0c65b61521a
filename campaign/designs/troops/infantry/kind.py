"""Infantry as a kind of unit."""

from typing import Any

from campaign.designs.blk.file_format import blk_format
from campaign.designs.catalogue.equipment import squash
from campaign.designs.crew_words import CrewWords
from campaign.designs.troops.infantry.battle_value import value_platoon
from campaign.designs.troops.infantry.blk import UNIT_TYPE, UNTRAINED, read_platoon, write_platoon
from campaign.designs.troops.infantry.cost import price_platoon
from campaign.designs.troops.infantry.design import PlatoonDesign
from campaign.designs.troops.infantry.mul import PLATOON_IN_A_MUL
from campaign.designs.troops.infantry.paper import platoon_paper
from campaign.designs.troops.infantry.platoon_sheet import platoon_sheet
from campaign.designs.troops.infantry.readout import platoon_facts, platoon_readout, platoon_summary
from campaign.designs.troops.kind import NO_ANTI_MECH_ATTACKS, TroopKind
from campaign.designs.troops.samples import sample_platoon


class InfantryKind(TroopKind[PlatoonDesign]):
    key = "infantry"
    label = "infantry platoon"
    design_class = PlatoonDesign
    file = blk_format(
        [UNIT_TYPE], read_platoon, write_platoon, lambda design: list(platoon_facts(design).items())
    )
    mul = PLATOON_IN_A_MUL
    crew = CrewWords("crew", "infantry crew", "Anti-’Mech")

    sheet = staticmethod(platoon_sheet)
    cost = staticmethod(price_platoon)
    battle_value = staticmethod(value_platoon)
    summary = staticmethod(platoon_summary)
    readout = staticmethod(platoon_readout)
    paper_layout = staticmethod(platoon_paper)

    def samples(self) -> list[PlatoonDesign]:
        return [sample_platoon()]

    def fixed_piloting(self, design: PlatoonDesign) -> int | None:
        if not design.can_attack_mechs:
            return NO_ANTI_MECH_ATTACKS
        return None if design.has_anti_mech_gear else UNTRAINED

    def construction(self, design: PlatoonDesign) -> list[Any]:
        named = (design.beast, design.primary, design.secondary, design.kit)
        return [
            [
                self.key,
                design.squad_size,
                design.squads,
                design.secondaries,
                design.motion,
                design.clan_chassis,
            ],
            [squash(name) for name in named],
            [str(design.divisor), sorted(design.protections), design.has_anti_mech_gear, design.specialties],
            [sorted(map(squash, names)) for names in (design.field_guns, design.tools, design.implants)],
        ]


INFANTRY = InfantryKind()

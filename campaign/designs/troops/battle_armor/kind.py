"""Battle armor as a kind of unit."""

from typing import Any

from campaign.designs.blk.file_format import blk_format
from campaign.designs.catalogue.equipment import squash
from campaign.designs.crew_words import CrewWords
from campaign.designs.troops.battle_armor.battle_value import value_squad
from campaign.designs.troops.battle_armor.blk import UNIT_TYPE, read_squad, write_squad
from campaign.designs.troops.battle_armor.cost import price_squad
from campaign.designs.troops.battle_armor.design import SquadDesign
from campaign.designs.troops.battle_armor.mul import SQUAD_IN_A_MUL
from campaign.designs.troops.battle_armor.paper import squad_paper
from campaign.designs.troops.battle_armor.readout import squad_facts, squad_readout, squad_summary
from campaign.designs.troops.battle_armor.squad_sheet import squad_sheet
from campaign.designs.troops.kind import NO_ANTI_MECH_ATTACKS, TroopKind
from campaign.designs.troops.samples import sample_squad


class BattleArmorKind(TroopKind[SquadDesign]):
    key = "battle armor"
    label = "battle armor squad"
    design_class = SquadDesign
    file = blk_format([UNIT_TYPE], read_squad, write_squad, lambda design: list(squad_facts(design).items()))
    mul = SQUAD_IN_A_MUL
    design_template = "campaign/kinds/troops/squad.html"
    crew = CrewWords("crew", "battle armor crew", "Anti-’Mech")

    sheet = staticmethod(squad_sheet)
    cost = staticmethod(price_squad)
    battle_value = staticmethod(value_squad)
    summary = staticmethod(squad_summary)
    readout = staticmethod(squad_readout)
    paper_layout = staticmethod(squad_paper)

    def samples(self) -> list[SquadDesign]:
        return [sample_squad()]

    def fixed_piloting(self, design: SquadDesign) -> int | None:
        return None if design.can_climb_mechs else NO_ANTI_MECH_ATTACKS

    def construction(self, design: SquadDesign) -> list[Any]:
        gear = (
            [squash(gear.item), gear.trooper, gear.place or "", sorted(gear.mountings), each.shots, gear.size]
            for each in design.fitted()
            for gear in [each.gear]
        )
        return [
            [self.key, design.troopers, design.weight, design.is_quad, design.clan_chassis],
            [design.motion, design.ground_mp, design.other_mp, design.armor, design.armor_type],
            sorted(gear),
        ]


BATTLE_ARMOR = BattleArmorKind()

from datetime import datetime
from typing import Self

from pydantic import Field

from campaign.api.schemas.common import Output, PriceLineOut, Reference, TextOrNull, name_of, one_of
from campaign.designs.condition import SectionState
from campaign.designs.kinds import kinds
from campaign.designs.machine import Machine, State
from campaign.designs.sheet import Section
from campaign.models import Army, LedgerEntry, Unit
from campaign.rules.jobs import Job


class ArmyOut(Output):
    id: int
    name: str
    player: str | None = Field(description="Null if the GM runs it.")
    faction: str | None
    treasury: int
    is_opposition: bool
    is_hidden: bool = Field(description="Only a GM is shown a hidden army.")
    is_retired: bool

    @classmethod
    def of(cls, army: Army) -> Self:
        return cls(
            id=army.pk,
            name=army.name,
            player=name_of(army.player),
            faction=army.faction_name,
            treasury=army.treasury,
            is_opposition=army.is_opposition,
            is_hidden=army.is_hidden,
            is_retired=army.is_retired,
        )


class PilotOut(Output):
    """A ’Mech’s pilot, or the whole crew of another unit."""

    id: int
    name: str
    callsign: TextOrNull
    gunnery: int
    piloting: int
    wounds: int


class UnitOut(Output):
    id: int
    name: str
    army: Reference
    design: Reference
    kind: str = one_of(kinds())
    tons: float | None
    bv: int | None = Field(description="Its Battle Value as it stands, with its crew. Null if unknown.")
    state: str = one_of(State)
    job: str = one_of(Job, "What it is busy with.")
    site: Reference | None = Field(description="Null while it is travelling.")
    lance: str | None
    pilot: PilotOut | None
    fate: str | None = Field(description="How it left play, in words, or null if it has not.")

    @classmethod
    def of(cls, unit: Unit, **more: object) -> Self:
        return cls(
            id=unit.pk,
            name=unit.name,
            army=Reference.to(unit.army),
            design=Reference.to(unit.design),
            kind=unit.design.kind,
            tons=None if unit.tons is None else float(unit.tons),
            bv=unit.bv,
            state=unit.state,
            job=unit.job,
            site=Reference.to(unit.site) if unit.site else None,
            lance=unit.lance or None,
            pilot=PilotOut.model_validate(unit.pilot) if unit.pilot else None,
            fate=unit.fate or None,
            **more,
        )


class PointsOut(Output):
    left: int
    full: int


class SectionOut(Output):
    code: str = Field(description="Such as LA for a left arm.")
    name: str
    state: str = one_of(SectionState)
    armor: PointsOut
    rear_armor: PointsOut | None
    structure: PointsOut = Field(description="For infantry and battle armor, this counts troopers.")
    hit_components: list[str]

    @classmethod
    def of(cls, section: Section, machine: Machine) -> Self:
        inside = (each for each in machine.sheet.components if each.slot.section == section.code)
        rear = None if section.rear is None else PointsOut(left=machine.rear_left(section), full=section.rear)
        return cls(
            code=section.code,
            name=section.name,
            state=machine.section_state(section),
            armor=PointsOut(left=machine.armor_left(section), full=section.armor),
            rear_armor=rear,
            structure=PointsOut(left=machine.structure_left(section), full=section.structure),
            hit_components=[each.name for each in inside if machine.hits_on(each)],
        )


class UnitDetailOut(UnitOut):
    sections: list[SectionOut] = Field(description="Empty once it has left play.")


class LedgerEntryOut(Output):
    id: int
    week: int
    at: datetime
    kind: str = one_of(LedgerEntry.Kind)
    amount: int = Field(description="Negative if the army paid it.")
    balance: int = Field(description="The treasury after this entry.")
    memo: str
    lines: list[PriceLineOut] = Field(description="The items of the price, if it had any.")
    is_reversed: bool

from datetime import datetime
from typing import Self

from pydantic import Field

from campaign.api.schemas.common import Output, Reference, one_of
from campaign.battles.selectors.battles import Force
from campaign.models import Battle, Combatant, Membership


class CombatantOut(Output):
    side: int = Field(description="Armies with the same number are allies.")
    army: Reference | None = Field(description="Null while it is hidden from you.")

    @classmethod
    def of(cls, combatant: Combatant, member: Membership) -> Self:
        army = Reference.to(combatant.army) if combatant.is_seen_by(member) else None
        return cls(side=combatant.side, army=army)


class BattleOut(Output):
    id: int
    name: str
    status: str = one_of(Battle.Status)
    site: Reference
    week: int | None = Field(description="The week in which it started, or null if it has not.")
    starts_at: datetime | None = Field(description="When the players meet, if the GM has said.")
    combatants: list[CombatantOut]
    winning_side: int | None = Field(description="Null for a draw, and until the GM gives the result.")
    is_draw: bool

    @classmethod
    def of(cls, battle: Battle, member: Membership, **more: object) -> Self:
        return cls(
            id=battle.pk,
            name=battle.name,
            status=battle.status,
            site=Reference.to(battle.site),
            week=battle.week,
            starts_at=battle.starts_at,
            combatants=[CombatantOut.of(each, member) for each in battle.combatants.all()],
            winning_side=battle.winning_side,
            is_draw=battle.is_draw,
            **more,
        )


class FieldedUnitOut(Output):
    id: int | None = Field(description="Null if you cannot read the unit itself yet.")
    name: str
    design_name: str


class ForceOut(Output):
    """What one army brings to a battle."""

    army: Reference
    has_picked: bool
    has_reported: bool
    units: list[FieldedUnitOut]

    @classmethod
    def of(cls, force: Force) -> Self:
        combatant = force.combatant
        return cls(
            army=Reference.to(combatant.army),
            has_picked=combatant.has_picked,
            has_reported=combatant.has_reported,
            units=[
                FieldedUnitOut(
                    id=unit.pk if force.has_unit_pages else None, name=str(unit), design_name=unit.design.name
                )
                for unit in force.units
            ],
        )


class BattleDetailOut(BattleOut):
    briefing: str = Field(description="In Markdown.")
    forces: list[ForceOut] = Field(description="It leaves out those that you cannot see until it starts.")


class UploadOut(Output):
    already_uploaded: list[str] = Field(description="The files that the battle had, which changed nothing.")

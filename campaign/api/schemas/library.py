from typing import Self

from pydantic import Field

from campaign.api.schemas.common import Output, one_of
from campaign.designs.kinds import kinds
from campaign.models import Design


class DesignOut(Output):
    """A figure is null if it is unknown, or does not apply to this kind of unit."""

    id: int
    name: str
    kind: str = one_of(kinds())
    faction: str | None
    tech_base: str | None
    year: int | None
    tons: float | None
    cost: int | None
    bv: int | None = Field(description="Its Battle Value, undamaged and with a 4/5 crew.")
    armor: int | None
    walk_mp: int | None
    run_mp: int | None
    jump_mp: int | None
    weapons: list[str]

    @classmethod
    def of(cls, design: Design) -> Self:
        return cls(
            id=design.pk,
            name=design.name,
            kind=design.kind,
            faction=design.faction_name,
            tech_base=design.tech_base or None,
            year=design.year,
            tons=None if design.tons is None else float(design.tons),
            cost=design.cost,
            bv=design.bv,
            armor=design.armor,
            walk_mp=design.walk_mp,
            run_mp=design.run_mp,
            jump_mp=design.jump_mp,
            weapons=design.weapons,
        )

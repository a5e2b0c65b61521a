from datetime import datetime
from typing import Self

from pydantic import Field

from campaign.api.schemas.common import Input, Output, Reference, name_of
from campaign.models import Event
from campaign.rules.inputs import Number


class MemberOut(Output):
    """The person whose token this is."""

    name: str
    is_gm: bool
    armies: list[Reference] = Field(description="Your own, and those for which you are a deputy.")
    is_token_read_only: bool


class CampaignOut(Output):
    id: int
    name: str
    week: int
    currency: str = Field(description="What every amount is counted in, such as C-bills.")
    is_archived: bool
    next_advance_at: datetime | None = Field(description="When this week ends, or null if no time is set.")
    you: MemberOut


class AdvanceIn(Input):
    from_week: Number = Field(description="The week to end, which must be the present one.")
    replaces_scheduled: bool = Field(True, description="Whether the next scheduled advance is skipped.")


class AdvanceOut(Output):
    to_week: int = Field(description="The week that is about to begin.")


class EventOut(Output):
    number: int
    week: int
    at: datetime
    text: str
    actor: str | None = Field(description="Who did it, or null if the rules or the clock did.")

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(
            number=event.number, week=event.week, at=event.at, text=event.text, actor=name_of(event.actor)
        )

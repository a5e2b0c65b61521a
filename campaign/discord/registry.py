"""How an app adds slash commands, buttons and live messages. It hands them over in its `extension.py`."""

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Concatenate, Generic, ParamSpec, TypeVar

from django.db.models import QuerySet
from pydantic import TypeAdapter, ValidationError

from campaign.core import commands
from campaign.core.commands import Command, Outcome
from campaign.discord.interactions import Interaction
from campaign.discord.messages import Message, Prompt
from campaign.models import Campaign, Membership
from campaign.models.base import InCampaign
from campaign.rules.inputs import within
from campaign.rules.refusal import Refusal, RefusalCode

Carried = ParamSpec("Carried")
Shown = TypeVar("Shown", bound=Message | Prompt, covariant=True)
Result = TypeVar("Result")
Row = TypeVar("Row", bound=InCampaign)

RowId = Annotated[int, within(0, 2**63 - 1)]
SEPARATOR = ":"
NO_LONGER_OFFERED = "This site no longer offers that. Type / to see its commands."


@dataclass(frozen=True)
class Caller:
    """The member who used a button or a slash command."""

    member: Membership
    interaction: Interaction

    @property
    def key(self) -> str:
        return f"discord {self.interaction.id}"

    def run(self, command: Command[..., Result], **arguments: object) -> Outcome[Result]:
        return commands.run(self.member, command, arguments, key=self.key)

    def find(self, rows: QuerySet[Row], pk: int) -> Row:
        """What is said in Discord is easily passed on, so there not even a GM finds what is secret."""
        row = rows.filter(campaign=self.member.campaign_id, pk=pk).first()
        if row is None or row.is_secret:
            what = rows.model._meta.verbose_name
            raise Refusal(f"That {what} is no longer in this campaign.", RefusalCode.NOT_FOUND)
        row.campaign = self.member.campaign
        return row


@dataclass(frozen=True)
class SlashCommand:
    name: str
    description: str
    answer: Callable[[Caller], Message]


@dataclass(frozen=True)
class Control(Generic[Carried, Shown]):
    """What a button or a prompt does. The function's annotations say what its custom id carries.

    Buttons stay in a channel for years, so give a control a new name when what it carries changes.
    """

    name: str
    answer: Callable[Concatenate[Caller, Carried], Shown]

    def carrying(self, *args: Carried.args, **kwargs: Carried.kwargs) -> str:
        values = inspect.signature(self.answer).bind(None, *args, **kwargs)
        values.apply_defaults()
        return SEPARATOR.join([self.name, *map(str, values.args[1:])])

    def values_in(self, custom_id: str) -> Sequence[object]:
        try:
            return self._carried.validate_python(custom_id.split(SEPARATOR)[1:])
        except ValidationError:
            raise Refusal(NO_LONGER_OFFERED, RefusalCode.INVALID_INPUT) from None

    @cached_property
    def _carried(self) -> TypeAdapter[tuple[object, ...]]:
        _, *kinds = (each.annotation for each in inspect.signature(self.answer).parameters.values())
        return TypeAdapter(tuple[*kinds])  # type: ignore[valid-type]


def control(name: str) -> Callable[[Callable[Concatenate[Caller, Carried], Shown]], Control[Carried, Shown]]:
    return lambda answer: Control(name, answer)


@dataclass(frozen=True)
class LiveMessage:
    """What the channel should show about one subject. Everyone in the channel reads it."""

    subject: int
    message: Message
    is_final: bool = False


slash_commands: list[SlashCommand] = []
controls: list[Control[..., Message]] = []
# Discord does not let these be deferred. They are answered in the request, so they only read.
prompt_openers: list[Control[..., Message | Prompt]] = []
# By kind. Each is also given the subjects whose message has been posted and is not yet final.
live_messages: dict[str, Callable[[Campaign, Collection[int]], Iterable[LiveMessage]]] = {}

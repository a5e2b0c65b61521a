"""Commands: everything that a person can do to a campaign, each declared once with its role and its input."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from campaign.core import receipts
from campaign.core.boundary import Act, acting
from campaign.core.parameters import Parameters
from campaign.models import Event, Membership
from campaign.rules.refusal import Refusal, RefusalCode

Input = ParamSpec("Input")
Result = TypeVar("Result")


@dataclass(frozen=True)
class CommandRole:
    name: str
    path_to_army: Sequence[str] = ()
    admits_borrower: bool = False

    def require(self, act: Act, read_argument: Callable[[str], Any]) -> None:
        if self is not ANYONE:
            act.require_member()
        if self in (ANYONE, MEMBER):
            return
        if army := _follow(self.path_to_army, read_argument):
            is_lent = self.admits_borrower and _follow(self.path_to_army[:-1], read_argument).is_lent_to(
                act.member
            )
            act.act_for(army, is_lent=is_lent)
        else:
            act.require_gm()  # What belongs to no army is the GM's.


def _follow(path: Sequence[str], read_argument: Callable[[str], Any]) -> Any:
    if not path:
        return None
    name, *steps = path
    return reduce(lambda holder, step: getattr(holder, step, None), steps, read_argument(name))


GM = CommandRole("GM")
MEMBER = CommandRole("member")
ANYONE = CommandRole("anyone")


def player_of(path: str) -> CommandRole:
    """An army's own player, or a GM. The path leads to the army from a parameter, as in "unit.army"."""
    return CommandRole("player", path.split("."))


def reporter_for(path: str) -> CommandRole:
    """As `player_of`, or a player who was lent the army for this battle. The path leads to a combatant."""
    return CommandRole("player", [*path.split("."), "army"], admits_borrower=True)


@dataclass(frozen=True)
class Command(Generic[Input, Result]):
    """Calling one checks the role, then the input. Its rows are read again, under the lock."""

    service: Callable[Concatenate[Act, Input], Result]
    role: CommandRole
    parameters: Parameters
    even_if_archived: bool
    for_guests_too: bool  # Open to the players of a quick auction.
    needs_account: bool  # Closed to a visitor who is trying a sample.
    preset: Mapping[str, object] = field(default_factory=dict)

    def given(self, **arguments: object) -> Self:
        """With the arguments that a page's address supplies. Its form supplies the rest."""
        return replace(self, preset={**self.preset, **arguments})

    def __call__(self, act: Act, /, *args: Input.args, **kwargs: Input.kwargs) -> Result:
        given = {**kwargs, **self.preset}
        read = cache(lambda name: self.parameters.read(act, name, given))
        self.role.require(act, read)
        return self.service(act, *args, **{name: read(name) for name in self.parameters.names_to_read(given)})


every_command: list[Command[..., Any]] = []


def command(
    role: CommandRole,
    *,
    fields: Mapping[str, Any] = {},
    even_if_archived: bool = False,
    for_guests_too: bool = False,
    needs_account: bool = False,
) -> Callable[[Callable[Concatenate[Act, Input], Result]], Command[Input, Result]]:
    """Its annotations say what it takes. `fields` adds optional parameters, or types named ones anew."""

    def declare(service: Callable[Concatenate[Act, Input], Result]) -> Command[Input, Result]:
        parameters = Parameters(inspect.signature(service), fields)
        declared = Command(service, role, parameters, even_if_archived, for_guests_too, needs_account)
        every_command.append(declared)
        return declared

    return declare


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    result: Result
    answer: str
    events: Sequence[Event]


class Repeat(Exception):
    """The key has been used before, so nothing was done."""

    def __init__(self, answer: str) -> None:
        self.answer = answer


def run(
    member: Membership,
    command: Command[..., Result],
    arguments: Mapping[str, object] = {},
    *,
    key: str | None,
    answer: Callable[[Result], str] = lambda result: "",
) -> Outcome[Result]:
    """The one way in. A one-time key has one effect, and each `Repeat` of it gets the first one's answer."""
    if member.is_visitor:
        if command.needs_account:
            raise Refusal(
                "You need an account to do that. Choose “Keep it” at the top of the page to make one.",
                RefusalCode.NOT_ALLOWED,
            )
    elif member.user.is_guest and not command.for_guests_too:
        raise Refusal("A guest can only take part in their own auction.", RefusalCode.NOT_ALLOWED)
    with acting(member.campaign_id, member.user, even_if_archived=command.even_if_archived) as act:
        if key and (receipt := receipts.find(member, key)):
            raise Repeat(receipt.destination)
        result = command(act, **arguments)
        outcome = Outcome(result, answer(result), act.events)
        if key:
            receipts.keep(member, key, destination=outcome.answer)
    return outcome

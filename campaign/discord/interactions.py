"""What Discord sends when someone uses a button, a prompt or a slash command, and the proof that it did."""

from datetime import datetime, timedelta
from enum import IntEnum
from typing import Annotated, Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

from campaign.discord.messages import EPHEMERAL
from campaign.notices.discord_markup import SNOWFLAKE

FIRST_RESPONSE_WITHIN = timedelta(seconds=3)
TOKEN_LIFE = timedelta(minutes=15)
# Shorter than a token's life, for which an interaction's id is kept. So no copy of a request counts again.
TIMESTAMP_MAY_DIFFER_BY = timedelta(minutes=5)

Snowflake = Annotated[str, StringConstraints(pattern=rf"^{SNOWFLAKE}$")]
Storable = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]


def is_signed(body: bytes, *, signature: str, timestamp: str, public_key: str, now: datetime) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(signature), timestamp.encode() + body)
        return abs(now.timestamp() - int(timestamp)) <= TIMESTAMP_MAY_DIFFER_BY.total_seconds()
    except (InvalidSignature, ValueError):
        return False


class InteractionType(IntEnum):
    PING = 1
    SLASH_COMMAND = 2
    BUTTON = 3
    PROMPT = 5


class ResponseType(IntEnum):
    PONG = 1
    MESSAGE = 4
    MESSAGE_TO_COME = 5  # Discord shows that the application is thinking.
    ACKNOWLEDGED = 6  # Discord shows nothing.
    PROMPT = 9


class _Account(BaseModel):
    id: Snowflake


class _ServerMember(BaseModel):
    user: _Account


class _PressedMessage(BaseModel):
    flags: int = 0


class _TextInput(BaseModel):
    custom_id: Storable
    value: Storable


class _Label(BaseModel):
    component: _TextInput


class _InteractionData(BaseModel):
    name: Storable = ""
    custom_id: Storable = ""
    components: list[_Label] = []


class Ping(BaseModel):
    type: Literal[InteractionType.PING]


class Interaction(BaseModel):
    """The parts that are used. All our commands are for servers, so it has a server and a member of it."""

    type: Literal[InteractionType.SLASH_COMMAND, InteractionType.BUTTON, InteractionType.PROMPT]
    id: Snowflake
    token: Storable = Field(repr=False)
    guild_id: Snowflake
    channel_id: Snowflake
    member: _ServerMember
    data: _InteractionData = Field(repr=False)
    message: _PressedMessage = _PressedMessage()

    @property
    def typed(self) -> dict[str, str]:
        """What was typed into a prompt, by field."""
        return {each.component.custom_id: each.component.value.strip() for each in self.data.components}

    @property
    def is_on_a_public_message(self) -> bool:
        """If so, Discord takes that message for the response, and a reply must never be written over it."""
        return self.type is InteractionType.BUTTON and not self.message.flags & EPHEMERAL


INCOMING = TypeAdapter[Ping | Interaction](Ping | Interaction)

"""Numbered, logged rolls from the campaign's secret seed."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from functools import cached_property

from campaign.models import Army, Campaign, Roll, Seed
from campaign.rules import dice
from campaign.rules.refusal import Refusal


def new_secret() -> str:
    return secrets.token_hex(32)


class Dice:
    def __init__(self, campaign: Campaign, now: datetime) -> None:
        self._campaign = campaign
        self._now = now
        self._held: list[Roll] | None = None

    @cached_property
    def _seed(self) -> Seed:
        return Seed.objects.get(campaign=self._campaign, revealed_at=None)

    def check_typed(self, typed: Sequence[int] | None, *, count: int = 2) -> None:
        """Call this for every typed roll before the first roll is made: no refusal may follow one."""
        if typed is None:
            return
        if not self._campaign.typed_dice:
            raise Refusal(
                "In this campaign the server rolls the dice. Leave the box for your own dice empty."
            )
        dice.require_faces(typed, count=count)

    def roll(
        self,
        purpose: str,
        *,
        count: int = 2,
        sides: int = 6,
        army: Army | None = None,
        target: int | None = None,
        modifiers: Sequence[dice.Modifier] = (),
        typed: Sequence[int] | None = None,
    ) -> Roll:
        self.check_typed(typed, count=count)
        self._campaign.roll_count += 1
        number = self._campaign.roll_count
        roll = Roll(
            campaign=self._campaign,
            week=self._campaign.week,
            at=self._now,
            number=number,
            seed=self._seed,
            purpose=purpose,
            army=army,
            faces=list(typed or dice.faces(self._seed.secret, number, count=count, sides=sides)),
            sides=sides,
            target=target,
            modifiers=[asdict(modifier) for modifier in modifiers],
            is_typed=typed is not None,
        )
        if self._held is None:
            roll.save()
        else:
            self._held.append(roll)
        return roll

    @contextmanager
    def rolling_in_bulk(self) -> Iterator[None]:
        """The rolls are written together at the end, so until then no row that points to one can be saved."""
        self._held = []
        yield
        Roll.objects.bulk_create(self._held)
        self._held = None

    def replace_seed(self) -> None:
        """Reveal the present seed, if there is one, and commit to the next."""
        Seed.objects.filter(campaign=self._campaign, revealed_at=None).update(revealed_at=self._now)
        secret = new_secret()
        self._seed = Seed.objects.create(
            campaign=self._campaign,
            secret=secret,
            commitment=dice.commitment(secret),
            first_roll=self._campaign.roll_count + 1,
        )

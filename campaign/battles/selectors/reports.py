"""An army's report as it stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaign.battles.selectors.battles import as_marked
from campaign.battles.selectors.results import BattleResults
from campaign.designs.machine import Machine
from campaign.designs.mul.names import goes_by
from campaign.designs.mul.remarks import remarks
from campaign.designs.mul.slots import placed_slots, without_misfits
from campaign.models import Combatant, Fielding
from campaign.rules.battles.damage_words import describe_damage
from campaign.rules.battles.munitions import changed_bins
from campaign.rules.battles.reported_units import ReportedUnit
from campaign.rules.battles.results import marks_from, understates
from campaign.rules.battles.salvage import misfortune
from campaign.rules.quote import Quote
from campaign.rules.seals import seal_of
from campaign.rules.words import counted, listed, tallied


@dataclass(frozen=True)
class SheetPreview:
    """What filing the report would do to one unit."""

    fielding: Fielding
    machine: Machine
    account: ReportedUnit | None
    options: Sequence[ReportedUnit]
    other_options: Sequence[ReportedUnit]
    is_in_question: bool
    misfits: Sequence[str]  # While it is in question.
    is_salvage_in_a_file: bool

    @property
    def damage(self) -> dict[str, str]:
        return describe_damage(self.fielding.starting_machine, self.machine)

    @property
    def new_munitions(self) -> list[str]:
        before = self.fielding.unit.machine
        return [
            f"{new.name} in place of {before.sheet.name_in_place(old)}"
            for old, new in changed_bins(before, self.fielding.starting_machine)
        ]

    @property
    def passes_over_a_munition(self) -> bool:
        if self.account is None:
            return False
        sheet = self.fielding.starting_machine.sheet
        return any(
            each.new_munition for each in placed_slots(without_misfits(self.account.entity, sheet), sheet)
        )

    @property
    def misfortune(self) -> str:
        return misfortune(
            self.machine.state,
            is_abandoned=self.fielding.is_abandoned,
            is_salvage_in_a_file=self.is_salvage_in_a_file,
        )

    @property
    def remarks(self) -> list[str]:
        return remarks(self.account.entity, self.fielding.starting_machine.sheet) if self.account else []

    @property
    def other_pilot_in_the_file(self) -> str:
        """A unit that was matched only by its name may be an enemy of the same design."""
        pilot = self.fielding.unit.pilot
        if self.account is None or pilot is None or self.is_certain:
            return ""
        name = self.account.entity.crew.name
        return "" if name == pilot.name else name

    @property
    def has_another_name_in_the_file(self) -> bool:
        return self.account is not None and not goes_by(self.account.entity, self.fielding.fielded_as)

    @property
    def pilots_fate(self) -> str:
        pilot, wounds = self.fielding.unit.pilot, self.fielding.pilot_wounds or 0
        if pilot and self.machine.is_wiped_out:
            return f"{pilot} was lost with the last trooper."
        if pilot and self.fielding.is_killed_in_cockpit:
            if self.machine.has_lost_its_cockpit:
                return (
                    f"{pilot} was killed in the cockpit. "
                    "If they ejected first, tick that under “Change the damage”."
                )
            return (
                f"{pilot} was killed when the unit was destroyed. "
                "If they got out first, tick that under “Change the damage”."
            )
        if pilot and self.fielding.is_pilot_killed:
            return f"{pilot} was killed."
        events = [f"took {counted(wounds, 'wound')}"] if wounds else []
        if pilot and self.fielding.is_abandoned:
            events.append(pilot.words.escaped)
        return f"{pilot} {listed(events)}." if pilot and events else ""

    @property
    def kills(self) -> str:
        return tallied(self.fielding.victims)

    @property
    def is_certain(self) -> bool:
        """Whether the file's unit carries our id, so that there is nothing to ask."""
        has_its_id = self.account is not None and self.account.entity.external_id == self.fielding.tag
        return has_its_id and len(self.options) == 1

    @property
    def differs_from_the_file(self) -> bool:
        if self.account is None or not self.fielding.is_marked_by_hand:
            return False
        marks = marks_from(self.account.entity, self.fielding.unit.machine, self.fielding.temporary_slots)
        return marks != self.fielding.marked_condition

    @property
    def was_played_fresh(self) -> bool:
        return self.account is not None and understates(self.account.entity, self.fielding.unit.machine)


def previews(battle_results: BattleResults, combatant: Combatant) -> list[SheetPreview]:
    fieldings = battle_results.fieldings_of(combatant)
    asked = battle_results.in_question(fieldings) if combatant.is_writing_report else []
    return [
        SheetPreview(
            each,
            as_marked(each),
            account=battle_results.account_of(each),
            options=battle_results.options_for(each),
            other_options=battle_results.other_options_for(each),
            is_in_question=each in asked,
            misfits=battle_results.misfits_of(each) if each in asked else (),
            is_salvage_in_a_file=battle_results.lists_as_salvage(each),
        )
        for each in fieldings
    ]


def seal(fieldings: Iterable[Fielding], munitions: Quote) -> str:
    """Stands for what a page showed, since another army's upload can change the marks under it."""
    sheets = [
        (f.pk, f.marked, f.pilot_wounds, f.is_abandoned, f.is_killed_in_cockpit, f.victims) for f in fieldings
    ]
    return seal_of([sheets, munitions.seal])

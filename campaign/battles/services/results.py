"""Result files. They only mark the sheets: nothing counts until an army files its report."""

from collections.abc import Sequence
from typing import Annotated

from django.db.models import Q

from campaign.armies.selectors.retirement import retired_from
from campaign.battles.selectors.results import BattleResults
from campaign.battles.services import kills, original_files, reports, salvage
from campaign.core.boundary import Act
from campaign.core.commands import command, reporter_for
from campaign.designs.condition import SectionCondition, SectionState
from campaign.designs.mul import Entity, UnitList
from campaign.models import Battle, Combatant, Fielding, ResultFile
from campaign.rules.battles.matching import Absence
from campaign.rules.battles.reported_units import is_from_another_battle, keyed
from campaign.rules.battles.results import marks_from
from campaign.rules.inputs import Key, Parsed, text
from campaign.rules.refusal import Refusal
from campaign.rules.seals import seal_of
from campaign.rules.words import listed

MOST_FILES = 20

FileName = Annotated[str, text(255)]  # As long as Django lets an upload's name be.


@command(reporter_for("combatant"))
def upload(act: Act, *, combatant: Combatant, files: list[tuple[FileName, Parsed[UnitList]]]) -> list[str]:
    """All of the files or none. Returns the names of those that the battle already had."""
    army, battle = combatant.army, combatant.battle
    if battle.week is None:
        raise Refusal(f"{battle} is {battle.status}. You can upload results only after the GM starts it.")
    if retired := retired_from(battle):
        raise Refusal(
            f"You cannot upload files for {battle} while {retired} is retired. Bring it back first."
        )
    if battle.is_closed and not act.is_gm:
        raise Refusal(f"{battle} is closed, so only a GM can add a file to it. Send yours to the GM.")
    before = BattleResults(battle)
    known = {each.key for each in before.seen}
    added, repeats = list[ResultFile](), list[str]()
    for name, contents in files:
        data = [entity.to_data() for entity in contents.entities]
        digest = seal_of(data)
        # What is read from a file can change with an upgrade, so it is known by its bytes as well.
        is_same = Q(digest=digest) | Q(original__checksum=contents.checksum)
        earlier = ResultFile.objects.filter(is_same, campaign=act.campaign).select_related("battle").first()
        if earlier and earlier.battle == battle:
            repeats.append(name)
            continue
        if earlier:
            raise Refusal(f"{name}: This file is from another battle. It was uploaded for {earlier.battle}.")
        if problem := _why_unusable(contents, before):
            raise Refusal(f"{name}: {problem}")
        added.append(
            battle.result_files.create(
                campaign=act.campaign, brought_by=combatant, name=name, digest=digest, listed=data
            )
        )
        original_files.keep(act, added[-1], contents)
    if len(before.files) + len(added) > MOST_FILES:
        raise Refusal(f"A battle holds at most {MOST_FILES} files. Remove one first.")
    if not added:
        act.keep_unannounced()
        return repeats
    _ask_again(before, [entity for each in added for key, entity in keyed(each.entities) if key not in known])
    mark_sheets(act, battle)
    act.log(f"{army} uploaded {listed(added)} for {battle}.", army=army)
    return repeats


def _why_unusable(contents: UnitList, battle_results: BattleResults) -> str | None:
    battle, entities = battle_results.battle, contents.entities
    if not entities:
        return "It lists no units."
    tags = {fielding.tag for fielding in battle_results.fieldings}
    if foreign := next((each for each in entities if is_from_another_battle(each, tags)), None):
        return (
            f"This file is from another battle: {foreign.name} was downloaded for a different one. "
            f"Download a new MUL for each battle. For {battle}, you can mark the damage by hand."
        )
    if contents.is_ours:
        return "This is the file that you downloaded before the game. Upload what MegaMek saved after it."
    if all(each.problem for each in entities):
        return f"{entities[0].name}: {entities[0].problem}"
    # A list may hold only the enemy, or only pilots on foot. A record leaves nobody out.
    must_name_one = (
        bool(battle_results.fielded_units) if contents.is_record else battle_results.unlisted_enemy is None
    )
    names = [each.name for each in entities if each.is_supported]
    if (
        must_name_one
        and names
        and not any(who.resembles(e) for who in battle_results.fielded_units for e in entities)
    ):
        return f"This file is from another battle: none of its units, such as {names[0]}, is in {battle}."
    return None


def _ask_again(battle_results: BattleResults, newcomers: Sequence[Entity]) -> None:
    """A unit that was said to be in none of the files may be in these, and its id outweighs a guess."""
    tags = {who.tag for who in battle_results.fielded_units if any(map(who.could_be, newcomers))}
    ids = {each.external_id for each in newcomers if each.is_supported}
    for fielding in battle_results.fieldings:
        has_turned_up = fielding.tag in ids and fielding.combatant.is_writing_report
        if has_turned_up or (fielding.tag in tags and fielding.known_as in tuple(Absence)):
            fielding.known_as = ""
            fielding.save(update_fields=["known_as"])


@command(reporter_for("file.brought_by"))
def take_back(act: Act, *, file: ResultFile) -> None:
    army = file.brought_by.army
    if not file.brought_by.is_writing_report and not act.is_gm:
        raise Refusal(f"{army} has filed its report, so only a GM can remove {file}.")
    file.delete()
    mark_sheets(act, file.battle)
    act.log(f"{army} removed the file {file} from {file.battle}.", army=army)


@command(reporter_for("fielding.combatant"))
def identify(act: Act, *, fielding: Fielding, answer: Key) -> None:
    """Say which unit in the files this one is, or what became of it if it is in none."""
    combatant = fielding.combatant
    reports.require_open(combatant)
    battle_results = BattleResults(combatant.battle)
    options = (*battle_results.options_for(fielding), *battle_results.other_options_for(fielding))
    if answer not in (*Absence, *(each.key for each in options)):
        raise Refusal(f"The files have changed since you opened this page. Choose again for {fielding}.")
    if answer not in tuple(Absence):
        combatant.fieldings.filter(known_as=answer).update(known_as="")
    fielding.known_as, fielding.is_marked_by_hand = answer, False
    fielding.save(update_fields=["known_as", "is_marked_by_hand"])
    mark_sheets(act, combatant.battle)


def mark_sheets(act: Act, battle: Battle) -> None:
    """Always from all of the files, so their order makes no difference."""
    battle_results = BattleResults(battle)
    for fielding in battle_results.fieldings:
        if fielding.combatant.is_writing_report and not fielding.is_marked_by_hand:
            _mark(fielding, battle_results)
        if fielding.combatant.is_writing_report:
            kills.read_from_files(fielding, battle_results)
    salvage.review(act, battle)


def _mark(fielding: Fielding, battle_results: BattleResults) -> None:
    unit, marks, crew = fielding.unit, None, None
    if account := battle_results.account_of(fielding):
        marks, crew = marks_from(account.entity, unit.machine, fielding.temporary_slots), account.entity.crew
    elif fielding.known_as == Absence.UNHURT:
        marks = unit.condition
    elif fielding.known_as == Absence.DESTROYED:
        marks = unit.condition
        for section in filter(unit.machine.is_attached, unit.design.sheet.sections):
            marks = marks.with_section(section.code, SectionCondition(SectionState.DESTROYED))
        crew = battle_results.ejected_from(fielding)
    fielding.marked = marks.to_data() if marks else None
    # The file gives the pilot's wounds in all, with those brought into the game.
    fielding.pilot_wounds = max(crew.hits - fielding.old_wounds, 0) if crew and unit.pilot else None
    is_blown_apart = (
        not account and fielding.known_as == Absence.DESTROYED and unit.design.unit_kind.needs_pilot
    )
    fielding.is_killed_in_cockpit = is_blown_apart and unit.pilot is not None and crew is None
    fielding.is_abandoned = fielding.is_killed_in_cockpit or (crew is not None and crew.is_out)
    fielding.save(update_fields=reports.MARKS)

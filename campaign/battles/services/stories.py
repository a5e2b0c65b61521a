"""W8: who won a battle, and what the players have to say of it."""

from campaign.battles.selectors.stories import result_in_words
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.market.selectors import contracts
from campaign.models import Battle, Combatant
from campaign.rules.battles.story import DRAW, Winner
from campaign.rules.inputs import Prose
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic


@command(GM)
def give_result(act: Act, *, battle: Battle, winner: Winner) -> None:
    """Giving another corrects it."""
    if not battle.is_over:
        raise Refusal(
            f"{battle} is {battle.status}. You can choose a winner only after every army has reported."
        )
    combatants = list(battle.combatants.select_related("army"))
    if winner not in (DRAW, *(each.side for each in combatants)):
        raise Refusal(f"No army fought on side {winner} in {battle}.", field="winner")
    if winner == battle.winner:
        return
    battle.winning_side, battle.is_draw = None if winner == DRAW else winner, winner == DRAW
    battle.decided_week = battle.decided_week or act.campaign.week
    battle.save(update_fields=["winning_side", "is_draw", "decided_week"])
    result = result_in_words(battle, combatants, with_hidden=False)
    # W4: the GM may owe an army its bonus, or want one back.
    too_late = "".join(
        f" This does not change the pay for {contract}, which is closed."
        for contract in contracts.closed_with_victory_bonus(battle)
    )
    act.log(f"{battle} has been decided. {result}{too_late}", topic=Topic.BATTLE, subject=battle)
    act.mention(each.army for each in combatants)


def withdraw_result(battle: Battle) -> None:
    battle.winning_side, battle.is_draw, battle.decided_week = None, False, None
    battle.save(update_fields=["winning_side", "is_draw", "decided_week"])


@command(player_of("combatant.army"))
def write_note(act: Act, *, combatant: Combatant, note: Prose) -> None:
    """An empty note removes it."""
    army, battle = combatant.army, combatant.battle
    if not combatant.has_reported:
        raise Refusal(f"{army} can add a note once its report on {battle} is in.")
    if note != combatant.after_action_note:
        combatant.after_action_note = note
        combatant.save(update_fields=["after_action_note"])
        act.log(f"{army} {'wrote' if note else 'removed'} its after-action note on {battle}.", army=army)

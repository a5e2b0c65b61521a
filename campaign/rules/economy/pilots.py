"""W6: pilots' skills, training and wounds."""

from dataclasses import dataclass
from typing import Annotated

from campaign.rules.inputs import within
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed

RECRUIT_SKILL = 7
WORST_SKILL = 8
USUAL_STEPS = 6
ALL_STEPS = 2 * RECRUIT_SKILL  # They lead to 0/0.
WIDEST_GAP = 2
FATAL_WOUNDS = 6
MOST_EXPERIENCE = 1_000_000
MOST_IN_A_CAREER = 10_000  # Of games, or of kills.

Skill = Annotated[int, within(0, WORST_SKILL)]
Wounds = Annotated[int, within(0, FATAL_WOUNDS)]


@dataclass(frozen=True)
class Skills:
    gunnery: Skill = RECRUIT_SKILL
    piloting: Skill = RECRUIT_SKILL

    def __str__(self) -> str:
        return f"{self.gunnery}/{self.piloting}"

    @property
    def steps(self) -> int:
        return 2 * RECRUIT_SKILL - self.gunnery - self.piloting


REGULAR = Skills(4, 5)


def training_steps(now: Skills, wanted: Skills, *, most_steps: int) -> range:
    """The number of each step that leads from one to the other. The nth step costs n times the first."""
    if wanted == now:  # The limits are on training. A pilot who is already past them can keep their skills.
        return range(0)
    if wanted.gunnery > now.gunnery or wanted.piloting > now.piloting:
        raise Refusal(f"Training only improves skills. Choose {now} or lower numbers.")
    if wanted.steps > most_steps:
        raise Refusal(f"The best you can train is {listed(best_skills(most_steps), 'or')}.")
    if abs(wanted.gunnery - wanted.piloting) > WIDEST_GAP:
        raise Refusal(f"Gunnery and piloting must stay within {WIDEST_GAP} of each other.")
    return range(max(now.steps, 0) + 1, wanted.steps + 1)


def best_skills(most_steps: int) -> list[Skills]:
    """Where training ends, for a pilot who favours gunnery."""
    total = ALL_STEPS - most_steps
    pairs = (Skills(gunnery, total - gunnery) for gunnery in range(total // 2, -1, -1))
    return [each for each in pairs if each.piloting <= min(each.gunnery + WIDEST_GAP, RECRUIT_SKILL)]

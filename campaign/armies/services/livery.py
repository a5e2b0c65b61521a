"""Choosing an army's colour, insignia and story. No rule depends on them."""

from typing import Annotated

from campaign.armies.insignia import InsigniaPicture
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.models import Army, Insignia
from campaign.rules.inputs import Parsed, text
from campaign.rules.livery import STORY_LENGTH, STORY_LINES, Colour
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.words import listed


@command(player_of("army"))
def change(
    act: Act,
    *,
    army: Army,
    colour: Colour,
    story: Annotated[str, text(STORY_LENGTH, may_be_empty=True)],
    insignia: Parsed[InsigniaPicture] | None = None,
    remove_insignia: bool = False,
) -> None:
    """The army keeps its insignia unless it is given another, or that is removed."""
    if len(story.splitlines()) > STORY_LINES:
        raise Refusal(f"The story can have at most {STORY_LINES} lines.", RefusalCode.INVALID_INPUT, "story")
    before = _livery_of(army)
    army.colour, army.story = colour, story
    if insignia:
        Insignia.objects.update_or_create(campaign=act.campaign, army=army, defaults={"png": insignia.png})
        army.insignia_seal = insignia.seal
    elif remove_insignia:
        Insignia.objects.filter(army=army).delete()
        army.insignia_seal = ""
    army.save(update_fields=["colour", "story", "insignia_seal"])
    if changed := [part for part, value in _livery_of(army).items() if value != before[part]]:
        act.log(f"{army} changed its {listed(changed)}.", army=army)


def _livery_of(army: Army) -> dict[str, str]:
    return {"colour": army.colour, "insignia": army.insignia_seal, "story": army.story}

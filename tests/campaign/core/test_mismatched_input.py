"""Input that no page would send, although each value has the right type."""

from datetime import UTC, time

import pytest

from auctions.rules.clock import Clock
from auctions.services import opening
from campaign.armies.selectors.pilots import quote_skills
from campaign.armies.services import pilots
from campaign.battles.services import results
from campaign.designs.mul import UnitList
from campaign.gm.services import weeks
from campaign.library.services import imports
from campaign.market.selectors.selling import Goods
from campaign.market.services import contracts, selling
from campaign.models import Unit
from campaign.notices.services import outlets
from campaign.rules.economy.pilots import Skills
from campaign.rules.refusal import Refusal, RefusalCode
from tests.support.campaigns.game import fresh


def refusal_of(game, user, command, **arguments):
    with pytest.raises(Refusal) as refused:
        game.by(user, command, **arguments)
    return refused.value


def test_a_contract_pays_no_bonus_of_another_contract(game):
    terms = {"site": game.ridge, "retainer": 1}
    held = game.by_gm(contracts.post, name="Held", bonuses={}, **terms)
    other = game.by_gm(contracts.post, name="Other", bonuses={"Victory": 500}, **terms)
    game.by(game.alice, contracts.take, contract=held, army=game.ravens)
    earned = {game.ravens: list(other.bonuses.all())}
    refusal = refusal_of(game, game.gm, contracts.close, contract=held, earned=earned, agreed="")
    assert str(refusal) == "Victory is not a bonus of Held."


def test_no_refusal_tells_a_player_what_a_hidden_army_has(game):
    lurker, own = game.unit(game.army("Pirates", is_opposition=True)), game.unit()
    recruit = {"name": "Ace", "skills": Skills(), "agreed": ""}
    refusals = [
        refusal_of(game, game.alice, pilots.hire, army=game.ravens, unit=lurker, **recruit),
        refusal_of(game, game.alice, pilots.assign, unit=own, pilot=lurker.pilot),
        refusal_of(game, game.alice, pilots.assign, unit=lurker, pilot=None),
        refusal_of(game, game.alice, selling.sell, army=game.ravens, goods=Goods([lurker]), agreed=""),
    ]
    assert {each.code for each in refusals} == {RefusalCode.NOT_FOUND}


@pytest.mark.parametrize("is_wreck", [False, True])
def test_a_recruit_is_hired_only_for_an_empty_seat(game, is_wreck):
    unit = game.unit(piloted=not is_wreck)
    if is_wreck:
        Unit.objects.filter(pk=unit.pk).update(state="wreck")
    quote = quote_skills(game.campaign, army=game.ravens, now=Skills(), wanted=Skills(), waived=False)
    recruit = {"name": "Ace", "skills": Skills(), "agreed": quote.seal}
    assert refusal_of(game, game.alice, pilots.hire, army=game.ravens, unit=unit, **recruit).field == "unit"
    assert fresh(unit).pilot == unit.pilot


def test_a_time_of_day_has_no_zone_of_its_own(game):
    zoned = time(4, tzinfo=UTC)
    assert refusal_of(game, game.gm, weeks.set_schedule, weekday=0, at=zoned, time_zone="UTC").field == "at"
    clock, bidders = Clock(None, zoned, time(8)), [game.ravens, game.wolves]
    assert refusal_of(game, game.gm, opening.open_among, armies=bidders, clock=clock).field == "clock"


def test_an_import_needs_a_file(game):
    assert refusal_of(game, game.gm, imports.begin, uploads=[]).field == "uploads"


def test_text_that_its_column_cannot_hold_is_refused(game):
    combatant = game.battle(game.unit()).combatants.get(army=game.ravens)
    files = [("x" * 256, object.__new__(UnitList))]
    assert refusal_of(game, game.gm, results.upload, combatant=combatant, files=files).field == "files"
    webhook = {"address": "", "kinds": [], "origin": "x" * 201}
    assert refusal_of(game, game.gm, outlets.set_webhook, **webhook).field == "origin"

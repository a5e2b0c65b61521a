from types import SimpleNamespace

import pytest

from tests.support.files.mul import tag


@pytest.fixture
def duel(game):
    """Alice's Tollkeeper against Bob's, under way."""
    own, theirs = game.unit(site=game.ridge), game.unit(game.wolves, site=game.ridge)
    battle = game.battle(own, theirs)
    ravens, wolves = battle.combatants.all()
    alice, bob, gm = map(game.visitor, (game.alice, game.bob, game.gm))
    return SimpleNamespace(**locals(), id=tag(battle, own), their_id=tag(battle, theirs))


@pytest.fixture
def barons(game):
    return game.army("Barons", is_opposition=True)

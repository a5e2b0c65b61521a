import pytest

from tests.support.campaigns.api_scene import ApiScene
from tests.support.pages.program import Program


@pytest.fixture
def scene(game, loaded_dice):
    return ApiScene(game, loaded_dice)


@pytest.fixture
def alice(game):
    return Program.of(game, game.alice)


@pytest.fixture
def bob(game):
    return Program.of(game, game.bob)


@pytest.fixture
def gm(game):
    return Program.of(game, game.gm)

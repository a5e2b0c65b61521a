from campaign.designs.plain.design import PlainDesign
from campaign.library.selectors import library
from campaign.library.services.library import add_plain


def test_the_librarys_search_ignores_accents_and_punctuation(game):
    game.design()
    elf = game.by_gm(add_plain, plain=PlainDesign("Dökkálfar DK-1"))
    assert list(library.search(game.campaign, library.Search("dk1 dokkalfar"))) == [elf]

"""What players must not learn."""

from campaign.battles.services import battles
from campaign.models import Seed


def test_the_opposition_is_hidden_until_a_battle_starts(game):
    pirates = game.army("Pirates", is_opposition=True)
    unit = game.unit(pirates, "Breakwater BKW-1", site=game.ridge)
    battle = game.by_gm(battles.plan, name="Raid", site=game.ridge, sides={game.ravens: 1, pirates: 2})
    game.by_gm(lambda act: act.dice.roll("Pirates mend a laser", army=pirates))
    alice = game.visitor(game.alice)

    def pages():
        routes = ("home", "armies", "battles", "log", "dice", "people")
        return " ".join(
            [alice.read("campaign:battle", battle), *(alice.read(f"campaign:{route}") for route in routes)]
        )

    assert "Pirates" not in pages()
    for side in battle.combatants.all():
        game.by_gm(battles.pick, combatant=side, chosen=[unit] if side.army == pirates else [])
    assert "Pirates" not in pages()
    assert "Breakwater" not in pages()
    assert [
        alice.get("campaign:army", pirates).status_code,
        alice.get("campaign:unit", unit).status_code,
    ] == [404, 404]
    game.by_gm(battles.start, battle=battle)
    assert "Breakwater" in alice.read("campaign:army", pirates)


def test_a_seed_is_shown_only_once_it_is_revealed(game):
    game.by_gm(lambda act: act.dice.roll("A test"))
    seed, gm = Seed.objects.get(), game.visitor(game.gm)
    assert seed.commitment in gm.read("campaign:dice")
    assert seed.secret not in gm.get("campaign:dice").text
    gm.post("campaign:reveal_seed")
    shown = game.visitor(game.bob).read("campaign:dice")
    assert seed.secret in shown
    assert "1 has been checked" in shown
    assert Seed.objects.get(revealed_at=None).secret not in shown


def test_only_gms_see_invitation_links(game):
    game.visitor(game.gm).post("campaign:invite")
    assert "/join/" in game.visitor(game.gm).get("campaign:people").text
    assert "/join/" not in game.visitor(game.alice).get("campaign:people").text

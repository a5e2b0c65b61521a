"""Rolling an opposition, and lending it."""

import io
import re
from itertools import combinations_with_replacement, islice
from random import Random

import pytest

from campaign.armies.services import armies, sites
from campaign.battles.selectors.opposition import OppositionRecipe, OtherSide, propose
from campaign.battles.services import battles, opposition, reports, stories
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.mul import read_mul
from campaign.home.selectors import waiting
from campaign.library.selectors.library import Search
from campaign.library.services import library
from campaign.models import Army, Combatant, Design, Event, Invitation, Membership, Notice, RolledUnit
from campaign.people.services import people
from campaign.rules.battles.limits import BattleLimits, ForceMeasure
from campaign.rules.battles.opposition import is_near, roll_force
from campaign.rules.economy.pilots import REGULAR, Skills
from campaign.rules.pilot_names import made_up_names
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from tests.support.campaigns.contents import contents
from tests.support.campaigns.economy import WRECKED, close
from tests.support.campaigns.game import account, fresh
from tests.support.files.real import real_designs
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import Visitor, words
from tests.support.servers.discord import connect, standing_in


def against_bandits(game, **terms):
    """The Ravens have picked two 'Mechs. Returns the Bandits' part in the battle."""
    plan = {"name": "Raid", "site": game.outreach, "sides": {game.ravens: 1}, "new_opposition": "Bandits"}
    ravens, bandits = game.by_gm(battles.plan, **plan | terms).combatants.all()
    game.by_gm(battles.pick, combatant=ravens, chosen=[game.unit(), game.unit()])
    return bandits


@pytest.fixture
def bandits(game):
    for mech in sample_mechs():
        game.design(mech=mech)
    return against_bandits(game)


def accept(game, combatant, *names, skills=REGULAR):
    designs = [game.design(name) for name in names or ["Sexton SXT-7"]]
    game.by_gm(opposition.accept, combatant=combatant, designs=designs, skills=skills)


def shown(page):
    return [int(pk) for pk in re.findall(r'name="shown" value="(\d+)"', page.text)]


def roll(game, combatant, **fields):
    usual = {"target": 4000, "measure": "bv", "count": 3, "gunnery": 4, "piloting": 5, "seed": "a"}
    return game.visitor(game.gm).get("campaign:roll_opposition", combatant, **usual | fields)


def test_v4_a_roll_is_within_5_percent_if_any_force_is_and_otherwise_as_near_as_any():
    hits = 0
    for seed in range(300):
        random = Random(seed)
        values = {name: random.randint(1, 900) for name in range(random.randint(1, 6))}
        count, target, kept = random.randint(0, 4), random.randint(1, 3000), [random.randint(0, 500)]
        force = roll_force(values, count=count, target=target, random=random, kept=kept)
        total = sum(kept) + sum(values[each] for each in force)
        every = (sum(kept) + sum(each) for each in combinations_with_replacement(values.values(), count))
        best = min(every, key=lambda each: abs(each - target))
        assert len(force) == count
        assert is_near(total, target) if is_near(best, target) else abs(total - target) == abs(best - target)
        hits += is_near(best, target)
    assert 30 < hits < 270


@pytest.mark.timeout(400)
def test_v4_200_rolls_of_four_from_the_real_library_are_all_within_5_percent(game, samples):
    campaign, mechs = game.campaign, real_designs(samples, "mtf-new.zip").values()
    rows = Design.objects.bulk_create(library.design_row(campaign, mech, {}) for mech in mechs)
    by_bv = sorted((row for row in rows if row.bv), key=lambda row: row.bv)
    combatant, rolled = against_bandits(game), set()
    for seed in range(200):
        random = Random(seed)
        # A target is reachable if four designs add up to it. Some lie at the very ends of the library.
        among = random.choice([by_bv, by_bv, by_bv[:5], by_bv[-5:]])
        measure = random.choice([ForceMeasure.BV, ForceMeasure.BV, ForceMeasure.TONS])
        skills = Skills(random.randint(2, 5), random.randint(3, 6))
        four = (RolledUnit(design=each, **vars(skills)) for each in random.choices(among, k=4))
        target = int(sum(map(measure.of, four)))
        force = propose(
            combatant, OppositionRecipe(measure, target, 4, skills, Search()), random=random
        ).units
        assert len(force) == 4
        assert abs(sum(map(measure.of, force)) - target) * 20 <= target, seed
        rolled |= {unit.design.pk for unit in force}
    assert len(rolled) > 200


@pytest.mark.parametrize(
    ("target", "values"), [(10, [100, 100]), (10**6, [9_000, 9_000]), (11_000, [5_000, 6_000])]
)
def test_v4_among_thousands_a_roll_still_finds_the_only_force_or_the_nearest(target, values):
    choices = dict(enumerate([100, 5_000, 6_000, 9_000, *[200] * 3_000]))
    rolled = roll_force(choices, count=2, target=target, random=Random(1))
    assert sorted(map(choices.get, rolled)) == values


def test_v4_the_page_opens_on_an_even_fight(game, bandits):
    target = sum(unit.bv for unit in game.ravens.units.all())
    page = game.visitor(game.gm).get("campaign:roll_opposition", bandits)
    assert f"of the target, BV {target:,}." in words(page)
    assert len(shown(page)) == 2
    assert f"of the target, BV {target * 2:,}." in words(roll(game, bandits, target="200 %"))


def test_v4_an_army_that_has_yet_to_pick_counts_as_what_it_could_field(game):
    each = [game.unit(), game.unit(), game.unit(site=game.ridge)][0].bv
    plan = {"name": "Raid", "site": game.outreach, "sides": {game.ravens: 1}, "new_opposition": "Bandits"}
    other_side = OtherSide(game.by_gm(battles.plan, **plan, limits=BattleLimits(tons=10)).combatants.last())
    assert (other_side.total(ForceMeasure.BV), other_side.total(ForceMeasure.TONS)) == (2 * each, 10)
    far_off = game.by_gm(sites.add, name="Far off", travel_weeks=3)
    later = game.by_gm(battles.plan, **plan | {"site": far_off, "new_opposition": "Pirates"})
    assert OtherSide(later.combatants.last()).total(ForceMeasure.UNITS) == 3


def test_v4_a_reroll_changes_that_unit_alone_and_a_reload_changes_nothing(game, bandits):
    before = shown(roll(game, bandits))
    assert shown(roll(game, bandits)) == before
    after = shown(roll(game, bandits, shown=before, reroll=1, seed="b"))
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_v4_the_librarys_filters_hold_and_a_miss_is_owned_up_to(game, bandits):
    page = roll(game, bandits, weight="light", measure="tons", target=400)
    assert all(Design.objects.get(pk=pk).tons < 40 for pk in shown(page))
    assert "That is the nearest that the library allows" in words(page)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"words": "no such thing"}, "no design with a Battle Value"),
        ({"target": "lots"}, "Give a whole number"),
        ({"target": "0%"}, "Give a whole number"),
        ({"count": 25}, "less than or equal to 24"),
        ({"gunnery": 9}, "less than or equal to 8"),
        ({"shown": "x"}, "out of date"),
    ],
)
def test_a_roll_that_cannot_be_made_says_why(game, bandits, fields, error):
    page = roll(game, bandits, **fields)
    assert error in words(page)
    assert shown(page) == []


def test_v4_rolling_stores_nothing_so_no_die_is_used_and_no_live_page_stirs(game, bandits):
    before, version = contents(game.pk), game.campaign.version
    roll(game, bandits, shown=shown(roll(game, bandits)), reroll=0)
    assert (contents(game.pk), game.campaign.version) == (before, version)


@pytest.mark.parametrize("is_hidden", [True, False])
def test_v4_players_see_nothing_of_an_accepted_force_even_in_an_army_that_they_know(game, bandits, is_hidden):
    game.by_gm(armies.edit, army=bandits.army, is_hidden=is_hidden)
    alice, sexton = game.visitor(game.alice), game.design("Sexton SXT-7")
    pages = [("log",), ("library",), ("design", sexton), ("dice",), ("armies",), ("charts",), ("digest",)]
    pages += [("battles",)] + ([] if is_hidden else [("army", bandits.army), ("pilots", bandits.army)])

    def seen():
        return [alice.read(f"campaign:{route}", *rows) for route, *rows in pages]

    with standing_in():
        connect(game)
        before, log = seen(), game.log()
        accept(game, bandits)
    assert (seen(), game.log(), game.campaign.roll_count) == (before, log, 0)
    pilot = RolledUnit.objects.get().pilot_name
    told = [*Notice.objects.values_list("text", flat=True)]
    assert any("Everyone has picked" in text for text in told)
    for route, row in [
        ("battle", bandits.battle),
        ("print_battle", bandits.battle),
        ("print_force", bandits),
        ("download_force_designs", bandits),
        ("download_force", bandits),
    ]:
        told.append(alice.get(f"campaign:{route}", row).text)
    assert [text for text in told if "Sexton" in text or pilot in text] == []
    assert pilot in game.visitor(game.gm).read("campaign:battle", bandits.battle)


def test_v4_the_mul_from_before_the_start_is_the_force_that_takes_the_field(game, bandits):
    gm = game.visitor(game.gm)
    accept(game, bandits, "Sexton SXT-7", "Sexton SXT-7", skills=Skills(3, 4))
    early, total = (
        gm.get("campaign:download_force", bandits).content,
        sum(each.bv for each in RolledUnit.objects.all()),
    )
    assert len(read_mul(early).entities) == 2
    game.by_gm(battles.start, battle=bandits.battle)
    assert gm.get("campaign:download_force", bandits).content == early
    units = bandits.army.units.all()
    assert [(unit.job, unit.pilot.skills) for unit in units] == [("fielded", Skills(3, 4))] * 2
    assert len({unit.pilot.name for unit in units}) == 2
    assert sum(unit.bv for unit in units) == total
    assert game.funds(bandits.army) == 0


def test_v4_a_roll_and_a_pick_replace_each_other_and_calling_off_leaves_nothing(game, bandits):
    veteran = game.unit(bandits.army)
    accept(game, bandits)
    game.by_gm(battles.pick, combatant=bandits, chosen=[veteran])
    assert not RolledUnit.objects.exists()
    accept(game, bandits)
    accept(game, bandits)
    assert (RolledUnit.objects.count(), fresh(veteran).is_free) == (1, True)
    game.by_gm(battles.call_off, battle=bandits.battle)
    assert (RolledUnit.objects.count(), bandits.army.units.count()) == (0, 1)


def test_v4_only_the_opposition_is_rolled_and_only_before_the_start(game, bandits):
    with pytest.raises(Refusal, match="Only the opposition can be rolled"):
        accept(game, bandits.battle.combatants.get(side=1))
    accept(game, bandits)
    with pytest.raises(Refusal, match="cannot be removed"):
        game.by_gm(library.remove, design=game.design("Sexton SXT-7"))
    game.by_gm(battles.start, battle=bandits.battle)
    with pytest.raises(Refusal, match="already under way"):
        accept(game, bandits)


def test_f7_v4_a_vehicle_is_not_rolled_against_its_own_faction(marines):
    Design.objects.update(tons=30)
    plan = {"name": "Raid", "site": marines.outreach, "sides": {marines.ravens: 1}, "new_opposition": "Foe"}
    foe = marines.by_gm(battles.plan, **plan).combatants.last()
    recipe = OppositionRecipe(ForceMeasure.TONS, 30, 1, REGULAR, Search(faction=marines.ravens.faction))
    with pytest.raises(Refusal, match="can fight this enemy"):
        propose(foe, recipe, random=Random(0))
    with pytest.raises(Refusal, match="against its own faction"):
        accept(marines, foe, Design.objects.filter(faction=marines.ravens.faction).first().name)


def test_a_second_battle_is_rolled_for_the_same_opposition(game, bandits):
    gm = game.visitor(game.gm)
    form = form_on(gm.get("campaign:plan_battle", against="opposition"), "campaign:plan_battle")
    assert "Roll a force for Bandits" in words(gm.send(form, name="Again"))
    assert Army.objects.filter(is_opposition=True).count() == 1


def test_a_new_opposition_takes_the_first_free_side_so_that_it_can_win(game):
    plan = {"name": "Raid", "site": game.outreach, "new_opposition": "Bandits"}
    everyone = {game.army(f"Army {side}"): side for side in range(1, 9)}
    with pytest.raises(Refusal, match="at most 8 sides"):
        game.by_gm(battles.plan, **plan, sides=everyone)
    battle = game.by_gm(battles.plan, **plan, sides={game.ravens: 1, game.wolves: 8})
    assert battle.combatants.get(army__is_opposition=True).side == 2


def test_made_up_names_are_varied_and_never_run_out_or_repeat():
    taken = set(islice(made_up_names(Random(1), taken=()), 10))
    names = list(islice(made_up_names(Random(1), taken=taken), 3000))
    assert len({*names, *taken}) == 3010
    assert len({word for name in names[:24] for word in name.split()}) == 48


@pytest.fixture
def lent(game, bandits):
    accept(game, bandits)
    game.visitor(game.gm).post(
        "campaign:lend_opposition", bandits, borrower=Membership.objects.get(user=game.bob)
    )
    return fresh(bandits)


def test_w9_a_borrower_sees_the_force_and_gets_its_mul_and_nothing_more(game, lent):
    alice, bob = game.visitor(game.alice), game.visitor(game.bob)
    assert "Sexton" in bob.read("campaign:battle", lent.battle)
    assert b"Sexton" in bob.get("campaign:download_force", lent).content
    assert "Bandits" not in alice.read("campaign:battle", lent.battle) + alice.read("campaign:log")
    barred = [("army", lent.army), ("ledger", lent.army), ("pick", lent), ("roll_opposition", lent)]
    assert [bob.get(f"campaign:{route}", row).status_code for route, row in barred] == [404, 404, 404, 403]
    with pytest.raises(Refusal):
        game.by(game.bob, battles.pick, combatant=lent, chosen=[])


@pytest.mark.parametrize("is_hidden", [False, True])
def test_v4_a_rolled_force_has_record_sheets_before_the_start_for_those_who_play_it(game, lent, is_hidden):
    Army.objects.filter(pk=lent.army_id).update(is_hidden=is_hidden)
    rolled = RolledUnit.objects.get()
    for user, plays_it in [(game.gm, True), (game.bob, True), (game.alice, False)]:
        for route, row in [("campaign:print_force", lent), ("campaign:print_battle", lent.battle)]:
            paper = game.visitor(user).get(route, row).text
            assert [fact in paper for fact in ("Sexton", rolled.pilot_name, f"{rolled.bv:,}")] == [
                plays_it
            ] * 3


def test_v4_one_off_mechs_are_left_out_until_the_gm_wants_them(game, bandits):
    Design.objects.exclude(name="Sexton SXT-7").update(model="X (Kestrel)")
    usual = game.visitor(game.gm).get("campaign:roll_opposition", bandits)
    assert set(shown(usual)) == {game.design("Sexton SXT-7").pk}
    assert len(set(shown(roll(game, bandits)))) == 3


@pytest.mark.parametrize("is_hidden_again", [False, True])
def test_w9_a_borrower_reports_until_the_battle_is_closed(game, lent, is_hidden_again):
    battle, bob = lent.battle, game.visitor(game.bob)
    game.by_gm(battles.start, battle=battle)
    game.by_gm(armies.edit, army=lent.army, is_hidden=is_hidden_again)
    assert [item.text for item in waiting.on(Membership.objects.get(user=game.bob))] == [
        "Report the damage from Raid"
    ]
    fielding = lent.fieldings.get()
    with pytest.raises(Refusal):
        game.by(game.alice, reports.mark_damage, fielding=fielding, marked=WRECKED)
    assert "Sexton" in bob.read("campaign:mark_damage", fielding)
    game.by(game.bob, reports.mark_damage, fielding=fielding, marked=WRECKED)
    filed = bob.send(form_on(bob.get("campaign:report", lent), "campaign:report"))
    assert "Bandits reported on Raid: 1 wrecked." in words(filed)
    assert not Event.objects.filter(actor=game.bob, acting_for__isnull=False).exists()
    for command, arguments in [
        (stories.write_note, {"combatant": lent, "note": "Ouch"}),
        (armies.edit, {"army": lent.army, "name": "Mine"}),
    ]:
        with pytest.raises(Refusal):
            game.by(game.bob, command, **arguments)
    game.by(game.alice, reports.file, combatant=battle.combatants.get(side=1))
    assert bob.get("campaign:results", lent).status_code == 200
    close(game, battle)
    assert bob.get("campaign:results", lent).status_code in (403, 404)


def test_w9_a_loan_is_for_one_battle_and_ends_when_it_is_taken_back_or_the_player_leaves(game, lent):
    bob, member = game.visitor(game.bob), Membership.objects.get(user=game.bob)
    another = game.by_gm(battles.plan, name="Next", site=game.outreach, sides={game.ravens: 1, lent.army: 2})
    assert "Bandits" not in bob.read("campaign:battle", another)
    with pytest.raises(Refusal, match="Only the opposition can be lent"):
        game.by_gm(opposition.lend, combatant=another.combatants.get(side=1), borrower=member)
    game.by_gm(opposition.lend, combatant=lent, borrower=None)
    assert bob.get("campaign:download_force", lent).status_code == 404
    game.by_gm(opposition.lend, combatant=lent, borrower=member)
    game.by(game.bob, people.leave)
    assert fresh(lent).lent_to is None


def test_w9_a_borrower_who_is_invited_back_to_a_moved_campaign_still_has_the_loan(game, lent):
    file = io.BytesIO(game.download())
    moved = campaign_file.load(file, founder=account("host"), key="moved")
    robert = Visitor(account("robert"), moved.pk)
    robert.post(Invitation.objects.get(campaign=moved, stand_in__first_name="bob").get_absolute_url())
    bandits = Combatant.objects.get(campaign=moved, army__name="Bandits")
    assert b"Sexton" in robert.get("campaign:download_force", bandits).content

import pytest

from campaign.armies.services import careers, retirement
from campaign.battles.services import reopening, reports
from campaign.designs.mul import read_mul
from campaign.models import Kill, Pilot
from campaign.rules.economy.pilots import ALL_STEPS, Skills, best_skills, training_steps
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.files.mul import destroyed, entity, record, send, tag
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words

EXPERIENCE = {
    "uses_experience": True,
    "experience_per_game": 2,
    "experience_per_kill": 5,
    "experience_per_step": 3,
}


@pytest.fixture
def alice(game):
    return game.visitor(game.alice)


@pytest.fixture
def fielding(game):
    """A Tollkeeper of the Ravens, in a battle against a Whimbrel."""
    own = game.unit()
    game.battle(own, game.unit(game.wolves, "Whimbrel WMB-2A"))
    return own.fieldings.get()


def file_with_kills(game, fielding, *victims):
    game.by(game.alice, reports.set_kills, fielding=fielding, victims=list(victims))
    game.by(game.alice, reports.file, combatant=fielding.combatant)
    return fresh(fielding.unit.pilot)


def reopen(game, fielding):
    game.by_gm(reopening.reopen, combatant=fielding.combatant, reason="A slip")


def records_of(game, fielding):
    """The Ravens' record lists the kill. The Wolves' was saved later, when the Tollkeeper had lost an arm."""
    enemy = entity(
        destroyed("CT"), name="Whimbrel WMB-2A", id=tag(fielding.combatant.battle, game.wolves.units.get())
    )
    kills = "".join(
        f'<kill killed="{victim}" killer="{fielding.tag}"/>'
        for victim in ("Whimbrel WMB-2A #2 (Red)", "Pilot Bo (Red)")
    )
    return (
        record(survivors=entity(id=fielding.tag), salvage=enemy, kills=kills),
        record(salvage=entity(destroyed("LA"), id=fielding.tag) + enemy),
    )


def test_w6_kills_ticked_in_a_report_count_once_it_is_filed(game, alice, fielding):
    pilot, enemy = fielding.unit.pilot, game.wolves.units.get().fieldings.get()
    report = alice.post("campaign:kills", fielding, fielded=enemy, others="A turret\r\n\r\nA turret")
    assert f"{pilot} destroyed Whimbrel WMB-2A and 2 × A turret." in words(report)
    assert "Games 0 Kills 0" in alice.read("campaign:pilot", pilot)

    game.by(game.alice, reports.file, combatant=fielding.combatant)
    page = game.visitor(game.bob).read("campaign:pilot", pilot)
    assert "Games 1 Kills 3" in page
    assert "Skirmish Week 1, in Tollkeeper TLK-5A Destroyed Whimbrel WMB-2A, A turret, A turret" in page
    assert "xperience" not in page
    assert fresh(pilot).experience == 0


@pytest.mark.parametrize("order", [1, -1])
def test_w6_a_full_record_gives_the_kills_whatever_other_files_say(game, alice, fielding, order):
    send(alice, fielding.combatant, *records_of(game, fielding)[::order])
    game.by(game.alice, reports.file, combatant=fielding.combatant)
    assert list(Kill.objects.values_list("pilot", "victim")) == [(fielding.unit.pilot_id, "Whimbrel WMB-2A")]


def test_w6_a_file_that_is_taken_back_takes_its_kills_but_never_changes_typed_ones(game, alice, fielding):
    own_record, _ = records_of(game, fielding)
    send(alice, fielding.combatant, own_record)
    alice.post("campaign:take_back_file", fielding.combatant.battle.result_files.get())
    assert fresh(fielding).victims == []

    alice.post("campaign:kills", fielding, others="A turret")
    send(alice, fielding.combatant, own_record)
    assert fresh(fielding).victims == ["A turret"]


def test_w6_a_real_record_credits_each_kill_to_its_killer(samples):
    entities = read_mul((samples / "mul/battle-06/red-record.mul").read_bytes()).entities
    assert {each.external_id: sorted(each.kills) for each in entities if each.kills} == {
        "201": ["Atlas AS7-D-DC", "Triskelion TRK-4V"]
    }


def test_kills_cannot_be_entered_before_the_battle_since_the_form_names_the_enemy(game, alice):
    own = game.unit()
    game.battle(own, game.unit(game.wolves, "Whimbrel WMB-2A"), start=False)
    answer = alice.client.post(alice.url("campaign:kills", own.fieldings.get()))
    assert answer.status_code == 302


def test_w6_reopening_a_report_takes_back_its_game_kills_and_experience(game, alice, fielding):
    game.house_rules(**EXPERIENCE)
    pilot = file_with_kills(game, fielding, "One", "Two")
    assert "Games 1 Kills 2 Experience to spend 12" in alice.read("campaign:pilot", pilot)

    game.house_rules(experience_per_kill=1)
    reopen(game, fielding)
    assert "Games 0 Kills 0 Experience to spend 0" in alice.read("campaign:pilot", pilot)
    game.by(game.alice, reports.file, combatant=fielding.combatant)
    assert "Games 1 Kills 2 Experience to spend 4" in alice.read("campaign:pilot", pilot)


def test_w6_experience_pays_for_training_in_place_of_money_and_is_then_spent(game, alice, fielding):
    game.house_rules(**EXPERIENCE)
    pilot, funds = file_with_kills(game, fielding, "One", "Two"), game.funds()
    too_far = alice.confirm("campaign:train", pilot, name="Ace", gunnery=5, piloting=6)
    assert f"Training to 5/6 takes 18 experience, and {pilot} has 12." in words(too_far)

    alice.confirm("campaign:train", pilot, name="Ace", gunnery=6, piloting=6)
    assert (fresh(pilot).skills, fresh(pilot).experience, game.funds()) == (Skills(6, 6), 3, funds)
    with pytest.raises(Refusal, match="Ace has spent the experience"):
        reopen(game, fielding)


def test_w6_with_experience_money_hires_no_better_than_a_regular(game, alice):
    game.house_rules(**EXPERIENCE)
    assert "The best recruit you can hire is 4/5" in alice.read("campaign:hire", game.ravens)
    refused = alice.confirm("campaign:hire", game.ravens, name="Ace", gunnery=4, piloting=4)
    assert "The best recruit you can hire is 4/5." in words(refused)
    alice.confirm("campaign:hire", game.ravens, name="Ace", gunnery=4, piloting=5)
    assert game.ravens.ledger.first().amount == -150_000


def test_w6_the_steps_are_a_setting_and_a_pilot_past_them_can_be_renamed(game, alice):
    game.house_rules(training_steps=8)
    alice.confirm("campaign:hire", game.ravens, name="Ace", gunnery=2, piloting=4)
    pilot = Pilot.objects.get()
    assert game.ravens.ledger.first().amount == -360_000

    game.house_rules(training_steps=5)
    refused = alice.confirm("campaign:train", pilot, name="Ace", gunnery=2, piloting=3)
    assert "The best you can train is 4/5." in words(refused)
    alice.confirm("campaign:train", pilot, name="Deuce", gunnery=2, piloting=4)
    assert fresh(pilot).name == "Deuce"


@pytest.mark.parametrize("steps", range(ALL_STEPS + 1))
def test_w6_the_best_skills_that_a_refusal_names_take_every_step(steps):
    assert {len(training_steps(Skills(), best, most_steps=steps)) for best in best_skills(steps)} == {steps}


def test_w6_a_player_writes_the_callsign_and_notes_and_the_gm_the_rest(game, alice):
    pilot = game.unit().pilot
    page = alice.post(
        "campaign:edit_pilot", pilot, callsign="Mags", notes="Owes <b>Bo</b>\r\na drink", earlier_kills=9
    )
    assert "Owes &lt;b&gt;Bo&lt;/b&gt;<br>a drink" in page.text
    assert "changed: callsign from none to Mags; the notes." in words(page).partition("History")[2]
    assert fresh(pilot).earlier_kills == 0
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, careers.edit, pilot=pilot, experience=9)

    game.by_gm(careers.edit, pilot=pilot, earlier_kills=9, earlier_games=4)
    assert "4 games, 9 kills" in alice.read("campaign:pilots", game.ravens)


def test_w6_the_roster_shows_a_pilots_callsign_and_wounds(game, alice):
    pilot = game.unit().pilot
    Pilot.objects.update(callsign="Mags", wounds=2)
    assert f"{pilot} “Mags” (7/7), 2 wounds" in alice.read("campaign:army", game.ravens)


def test_w6_abilities_and_the_callsign_go_into_the_mul_and_are_read_from_one(game, alice, fielding):
    gm, pilot = game.visitor(game.gm), fielding.unit.pilot
    Pilot.objects.update(callsign="Salt & Pepper", abilities=["from_a_later_megamek", "specialist Laser"])
    form = form_on(gm.get("campaign:abilities", pilot), "campaign:abilities")
    page = gm.send(form, others=[*form.fields["others"], "sniper"], weapon_specialist="AC/10")
    assert "Sniper · Weapon specialist (AC/10)" in words(page)

    [sent] = read_mul(alice.get("campaign:download_force", fielding.combatant).content).entities
    assert sent.crew.callsign == "Salt and Pepper"
    assert sent.crew.abilities == (
        "from_a_later_megamek",
        "sniper",
        "specialist Laser",
        "weapon_specialist AC/10",
    )


def test_w6_a_result_file_changes_no_ability(game, alice, fielding):
    send(
        alice, fielding.combatant, record(survivors=entity(id=fielding.tag, advantages="sniper", nick="Ace"))
    )
    game.by(game.alice, reports.file, combatant=fielding.combatant)
    assert list(game.ravens.pilots.values_list("abilities", "callsign")) == [([], "")]


def test_an_ability_that_would_break_the_mul_is_refused_or_left_out(game):
    with pytest.raises(Refusal, match="abilities"):
        game.by_gm(careers.set_abilities, pilot=game.unit().pilot, abilities=["sandblaster A::sniper"])
    [read] = read_mul(record(survivors=entity(advantages=f"::sniper::a b:c::{'x' * 500}::sniper"))).entities
    assert read.crew.abilities == ("sniper",)


def test_a_hidden_armys_pilot_has_no_page_for_a_player(game, alice):
    pilot = game.unit(game.army("Raiders", is_opposition=True)).pilot
    assert alice.get("campaign:pilot", pilot).status_code == 404


def test_w6_a_pilots_history_is_their_own_and_outlasts_their_retirement(game, alice, fielding):
    pilot = file_with_kills(game, fielding, "One")
    alice.confirm("campaign:hire", game.ravens, name="Another", gunnery=7, piloting=7)
    game.by(game.alice, retirement.retire, row=pilot)
    history = alice.read("campaign:pilot", pilot).partition("History")[2]
    assert ("destroyed One" in history, "was retired" in history, "Another" in history) == (True, True, False)


@pytest.mark.parametrize(
    ("name", "shown"), [("Ann Daws", "Ann Daws “Daw”"), ('Ann "Daw" Lee', 'Ann "Daw" Lee')]
)
def test_w6_a_callsign_is_said_once(name, shown):
    assert Pilot(name=name, callsign="Daw").full_name == shown


@pytest.mark.parametrize("setting", ["offers_companies", "uses_experience"])
def test_w6_a_report_asks_for_kills_only_where_the_gm_wants_them(game, alice, fielding, setting):
    link = alice.url("campaign:kills", fielding)
    assert link not in alice.get("campaign:report", fielding.combatant).text
    game.house_rules(**{setting: True})
    assert link in alice.get("campaign:report", fielding.combatant).text

import pytest

from campaign.armies.services import armies
from campaign.core.audit import check_dice
from campaign.core.boundary import acting
from campaign.gm.services import campaigns
from campaign.models import Event, LedgerEntry, Mention, Roll, Seed
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import Game


def roll(act, **options):
    return act.dice.roll("A test", **options)


def test_a_refusal_leaves_no_trace(game):
    def grant_then_refuse(act):
        armies.grant(act, army=game.ravens, amount=5, reason="Luck")
        raise Refusal("No.")

    before = (game.funds(), game.log(), game.campaign.version)
    with pytest.raises(Refusal):
        game.by_gm(grant_then_refuse)
    assert (game.funds(), game.log(), game.campaign.version) == before


def test_each_act_raises_the_version_and_numbers_its_events(game):
    version = game.campaign.version
    game.by_gm(armies.grant, army=game.ravens, amount=5, reason="Luck")
    assert game.campaign.version == version + 1
    assert sorted(Event.objects.values_list("number", flat=True)) == list(range(1, len(game.log()) + 1))


def test_lines_logged_in_bulk_are_written_at_the_end_in_order_and_with_their_mentions(game):
    before = game.log()
    with acting(game.pk, game.gm) as act:
        with act.logging_in_bulk():
            for army in (game.ravens, game.wolves):
                with act.logging_in_bulk():
                    act.log(f"About {army}")
                    act.mention([army])
            assert game.log() == before
        assert game.log() == [*before, "About Ravens", "About Wolves"]
    mentions = Mention.objects.filter(event__text__startswith="About").values_list(
        "army__name", "event__text"
    )
    assert sorted(mentions) == [("Ravens", "About Ravens"), ("Wolves", "About Wolves")]


def test_a_service_checks_the_present_row_and_not_the_callers_copy(game):
    game.by(game.alice, armies.spend, army=game.ravens, amount=15_000_000, reason="infantry")
    with pytest.raises(Refusal, match="10,000,000 short"):
        game.by(game.alice, armies.spend, army=game.ravens, amount=15_000_000, reason="more infantry")


def test_a_row_of_another_campaign_is_refused(game):
    with pytest.raises(Refusal, match="no longer in this campaign"):
        game.by_gm(armies.grant, army=Game(Preset.BATTLETECH).ravens, amount=1, reason="Mix-up")


def test_only_its_player_or_a_gm_acts_for_an_army_and_the_log_says_which(game):
    for stranger in (game.bob, game.outsider):
        with pytest.raises(Refusal, match=r"its own player or a GM|no longer a member"):
            game.by(stranger, armies.spend, army=game.ravens, amount=1, reason="rum")
    game.by(game.alice, armies.spend, army=game.ravens, amount=1, reason="rum")
    game.by_gm(armies.spend, army=game.ravens, amount=1, reason="rum")
    by_gm, by_owner = Event.objects.all()[:2]
    assert (by_owner.actor, by_owner.acting_for) == (game.alice, None)
    assert (by_gm.actor, by_gm.acting_for) == (game.gm, game.ravens)


def test_history_cannot_be_rewritten(game):
    entry = LedgerEntry.objects.first()
    with pytest.raises(TypeError, match="cannot be changed"):
        entry.save()
    with pytest.raises(TypeError, match="cannot be deleted"):
        entry.delete()


def test_refusing_after_a_roll_is_a_fault_and_not_a_message(game):
    def roll_then_refuse(act):
        raise Refusal(f"You rolled {roll(act).total}.")

    with pytest.raises(RuntimeError, match="refused after it had rolled"):
        game.by_gm(roll_then_refuse)
    assert game.campaign.roll_count == 0


def test_rolls_can_be_checked_once_their_seed_is_revealed(game):
    game.house_rules(typed_dice=True)
    with acting(game.pk, game.gm) as act:
        assert [roll(act).number, roll(act, typed=(6, 6)).number] == [1, 2]
    game.advance()
    game.by_gm(roll)
    check = check_dice(game.campaign)
    assert (check.checked, check.typed, check.sealed, check.problems) == (1, 1, 1, [])


@pytest.mark.parametrize(
    ("tamper", "problem"),
    [
        (lambda: Roll.objects.filter(number=1).update(faces=[7, 7]), "Roll 1 shows [7, 7]"),
        (lambda: Roll.objects.filter(number=2).delete(), "Roll 2 is missing"),
        (lambda: Seed.objects.exclude(revealed_at=None).update(secret="kinder"), "does not match the hash"),
    ],
)
def test_the_check_finds_tampering(game, tamper, problem):
    game.by_gm(roll)
    game.by_gm(roll)
    game.by_gm(campaigns.reveal_seed)
    tamper()
    assert problem in check_dice(game.campaign).problems[0]


def test_real_dice_need_the_house_rule(game):
    with pytest.raises(Refusal, match="the server rolls"):
        game.by_gm(roll, typed=(6, 6))

"""What is kept until a campaign's next version, and what never is."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier
from time import sleep

from campaign.armies.services import armies
from campaign.core.boundary import acting
from campaign.core.per_version import per_version
from campaign.models import Army, Campaign
from campaign.rules.refusal import Refusal


@per_version
def treasury(campaign, army_id):
    return Army.objects.get(pk=army_id).treasury


def test_it_is_read_again_only_after_an_act(game, django_assert_num_queries):
    campaign, before = game.campaign, game.funds()
    treasury(campaign, game.ravens.pk)
    with django_assert_num_queries(0):
        assert treasury(campaign, game.ravens.pk) == before
    game.by_gm(armies.grant, army=game.ravens, amount=5, reason="A gift")
    assert treasury(game.campaign, game.ravens.pk) == before + 5
    assert treasury(game.campaign, game.wolves.pk) == game.funds(game.wolves)


def test_an_act_sees_its_own_changes_and_leaves_none_behind_if_it_is_refused(game):
    before = treasury(game.campaign, game.ravens.pk)
    with suppress(Refusal), acting(game.pk, game.gm) as act:
        armies.grant(act, army=game.ravens, amount=5, reason="A gift")
        assert treasury(act.campaign, game.ravens.pk) == before + 5
        raise Refusal("No.")
    assert treasury(game.campaign, game.ravens.pk) == before


def test_a_new_campaign_with_the_id_of_a_deleted_one_shares_nothing():
    name_of = per_version(lambda campaign: campaign.name)
    names = [name_of(Campaign(pk=1, name=name, creation_key=name)) for name in ("Old", "New")]
    assert names == ["Old", "New"]


def test_of_many_who_ask_at_once_only_one_does_the_work():
    campaign, together, calls = Campaign(pk=1), Barrier(4), []

    @per_version
    def slow(campaign):
        calls.append(campaign)
        sleep(0.05)
        return "done"

    def ask(_):
        together.wait()
        return slow(campaign)

    with ThreadPoolExecutor(4) as threads:
        assert (list(threads.map(ask, range(4))), len(calls)) == (["done"] * 4, 1)

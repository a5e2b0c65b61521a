import pytest

from auctions.models import Auction
from auctions.selectors.auction_state import state_of
from campaign.core import dice
from campaign.core.audit import check_books
from campaign.core.commands import run
from campaign.home.services import sample
from campaign.models import Army
from campaign.rules.presets import Preset
from campaign.tasks import tick
from tests.support.campaigns.game import account, fresh
from tests.support.pages.visitor import Visitor


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize("preset", Preset)
def test_a_sample_has_a_past_auction_and_one_waiting_for_the_visitors_bid(db, monkeypatch, preset, seed):
    monkeypatch.setattr(dice, "new_secret", lambda: f"seed {seed}")
    founder = account("visitor")
    campaign = sample.make(founder=founder, preset=preset, key="sample")
    today, past = Auction.objects.all()
    assert (past.stage, past.week < today.week) == ("finished", True)
    assert (today.battle is None) == (preset is Preset.BATTLETECH)
    assert [bidder.army.player for bidder in state_of(today).awaited] == [founder]
    assert not Army.objects.filter(treasury__lt=0).exists()
    assert check_books(campaign).problems == []
    page = Visitor(founder, campaign.pk).read("auctions:room", today)
    assert ("Made up" in page) == (preset is Preset.STARMARINES)
    run(founder.memberships.get(), sample.delete, key=None)
    tick()
    assert not Auction.objects.exists()


@pytest.mark.parametrize("preset", Preset)
def test_a_lone_visitor_is_answered_at_once_and_can_play_the_auction_to_its_end(db, monkeypatch, preset):
    monkeypatch.setattr(dice, "new_secret", lambda: "seed 0")
    founder = account("visitor")
    visitor = Visitor(founder, sample.make(founder=founder, preset=preset, key="sample").pk)
    today = Auction.objects.first()
    while (state := state_of(fresh(today))).auction.is_open:
        (own,), sale = state.awaited, state.sale(state.on_the_block)
        assert own.army.player == founder
        move = "pay" if not sale.is_taking_bids else "pass" if own.seat in sale.best_bids else "bid"
        sent = {"turn_number": state.auction.turn_number, "amount": sale.least_bid, "heeded": "F6 F7 F8"}
        visitor.post("auctions:move", today, army=own.army, move=move, **sent)
    assert any(lot.buyer and lot.buyer.army.player is None for lot in state.lots)

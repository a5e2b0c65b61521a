from django.urls import path

from campaign.market.views import buying, contracts, offers, selling, trades

urlpatterns = [
    path("armies/<int:army_id>/buy/<int:site_id>/", buying.buy_parts, name="buy_parts"),
    path("library/<int:design_id>/buy/", buying.buy_units, name="buy_units"),
    path("contracts/", contracts.index, name="contracts"),
    path("contracts/new/", contracts.post, name="post_contract"),
    path("contracts/<int:contract_id>/", contracts.detail, name="contract"),
    path("contracts/<int:contract_id>/edit/", contracts.amend, name="amend_contract"),
    path("contracts/<int:contract_id>/estimate/<int:army_id>/", contracts.forecast, name="contract_forecast"),
    path("contracts/<int:contract_id>/take/", contracts.take, name="take_contract"),
    path("contracts/<int:contract_id>/close/", contracts.close, name="close_contract"),
    path("contracts/held/<int:engagement_id>/give-up/", contracts.give_up, name="give_up_contract"),
    path("market/", offers.index, name="market"),
    path("market/parts/", offers.parts, name="parts"),
    path("market/offers/units/", offers.choose_design, name="choose_offer"),
    path("market/offers/units/<int:design_id>/", offers.offer_design, name="offer_design"),
    path("market/offers/equipment/", offers.offer_part, name="offer_part"),
    path("market/offers/<int:market_offer_id>/", offers.take_offer, name="take_offer"),
    path("market/offers/<int:market_offer_id>/withdraw/", offers.withdraw_offer, name="withdraw_offer"),
    path("market/sell/<int:army_id>/", selling.sell, name="sell"),
    path("market/trades/", trades.index, name="trades"),
    path("market/trades/new/<int:army_id>/", trades.propose, name="propose_trade"),
    path("market/trades/<int:trade_id>/", trades.detail, name="trade"),
    path("market/trades/<int:trade_id>/accept/", trades.accept, name="accept_trade"),
    path("market/trades/<int:trade_id>/counter/<int:army_id>/", trades.counter, name="counter_trade"),
    path("market/trades/<int:trade_id>/back-out/", trades.back_out, name="back_out_of_trade"),
    path("market/trades/<int:trade_id>/approve/", trades.approve, name="approve_trade"),
    path("market/trades/<int:trade_id>/veto/", trades.veto, name="veto_trade"),
]

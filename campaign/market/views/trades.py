from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.gm.forms.corrections import ReasonForm
from campaign.market.forms.goods import BackOutForm, TradeForm
from campaign.market.selectors import trades
from campaign.market.services import trades as services
from campaign.market.views.offers import back_to_market
from campaign.models import Army, Membership, Site, Trade
from campaign.web.access import Gone, asked_for, commanded_army, find, gm_view, member_view, require_command
from campaign.web.pages import Link, back_to, live_page, page, paged
from campaign.web.submitting import form_page, perform, posted


def _trade(member: Membership, trade_id: int) -> Trade:
    return find(member, trades.trades(member.campaign), trade_id)


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    rows = paged(request, trades.trades(member.campaign))
    return live_page(
        request, member, "campaign/market/trades.html", title="Trades", back=back_to_market(member), rows=rows
    )


@member_view
def propose(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = commanded_army(member, army_id)
    if army.is_opposition:
        raise Gone("The opposition does not trade.", instead=army.get_absolute_url())
    partner = asked_for(request, "with", trades.partners_for(army))
    site = asked_for(request, "at", armies.sites(member.campaign))
    if partner and site:
        return _terms_page(request, member, army, partner, site)
    return page(
        request,
        member,
        "campaign/market/choose_partner.html",
        title="Choose an army to trade with",
        intro=(
            "You can trade at Outreach, or at any site where both armies have a unit, a pilot or spare parts."
        ),
        back=back_to(army),
        places=trades.meeting_places(army),
    )


@member_view
def counter(request: HttpRequest, member: Membership, trade_id: int, army_id: int) -> HttpResponse:
    trade, army = _trade(member, trade_id), commanded_army(member, army_id)
    if army not in (trade.proposer, trade.partner):
        raise Gone(f"{army} is not part of this trade.", instead=trade.get_absolute_url())
    if request.method == "GET" and not trade.is_open:
        raise Gone("This trade is no longer open.", instead=trade.get_absolute_url())
    partner = trade.partner if army == trade.proposer else trade.proposer
    return _terms_page(request, member, army, partner, trade.site, replaces=trade)


def _terms_page(
    request: HttpRequest,
    member: Membership,
    army: Army,
    partner: Army,
    site: Site,
    replaces: Trade | None = None,
) -> HttpResponse:
    form = TradeForm(posted(request), army=army, partner=partner, site=site)
    if replaces:
        form.start_from(replaces)
    approval = " and a GM approves" if member.campaign.gm_approves_trades else ""
    return form_page(
        request,
        member,
        form,
        services.propose.given(site=site, replaces=replaces),
        then=Trade.get_absolute_url,
        template="campaign/market/propose_trade.html",
        title=f"Trade with {partner}",
        intro=(
            f"This trade is at {site}. Nothing changes hands until {partner} accepts{approval}. "
            "Pilots and crews stay with their own army."
        ),
        button="Make the offer",
        back=Link("The offer so far", replaces.get_absolute_url()) if replaces else back_to(army),
        site=site,
    )


@member_view
def detail(request: HttpRequest, member: Membership, trade_id: int) -> HttpResponse:
    trade = _trade(member, trade_id)
    parties, items = (trade.proposer, trade.partner), list(trades.items(trade))
    return live_page(
        request,
        member,
        "campaign/market/trade.html",
        trade=trade,
        sides=[(a, trade.paid_by(a), [item for item in items if item.giver_id == a.pk]) for a in parties],
        obstacle=trades.obstacle(member.campaign, trade) if trade.is_open else None,
        warnings=list(trades.warnings(trade)) if trade.is_open else [],
    )


@member_view
def accept(request: HttpRequest, member: Membership, trade_id: int) -> HttpResponse:
    trade = _trade(member, trade_id)
    require_command(member, trade.partner)
    return perform(request, member, services.accept.given(trade=trade), then=trade.get_absolute_url())


@member_view
def back_out(request: HttpRequest, member: Membership, trade_id: int) -> HttpResponse:
    trade = _trade(member, trade_id)
    form = BackOutForm(request.POST, trade=trade)
    return perform(
        request,
        member,
        services.back_out.given(trade=trade),
        then=trade.get_absolute_url(),
        form=form,
    )


@gm_view
def approve(request: HttpRequest, member: Membership, trade_id: int) -> HttpResponse:
    trade = _trade(member, trade_id)
    return perform(request, member, services.approve.given(trade=trade), then=trade.get_absolute_url())


@gm_view
def veto(request: HttpRequest, member: Membership, trade_id: int) -> HttpResponse:
    trade, form = _trade(member, trade_id), ReasonForm(posted(request))
    return form_page(
        request,
        member,
        form,
        services.veto.given(trade=trade),
        then=trade.get_absolute_url(),
        title=f"Veto the {trade}",
        button="Veto the trade",
        back=Link("The trade", trade.get_absolute_url()),
    )

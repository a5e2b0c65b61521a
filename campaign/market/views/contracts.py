from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.market.forms.contracts import ContractForm, ForecastForm, PayForm, TakeForm
from campaign.market.selectors import contracts, forecasts
from campaign.market.services import contracts as services
from campaign.models import Army, Contract, Engagement, Membership
from campaign.web.access import commanded_army, find, gm_view, member_view, require_command
from campaign.web.pages import Link, back_to, live_page, page, paged, url
from campaign.web.submitting import form_page, perform, posted, quote_page


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    everything = contracts.contracts(member.campaign)
    return live_page(
        request,
        member,
        "campaign/market/contracts.html",
        open_contracts=everything.filter(closed_week=None),
        rows=paged(request, everything.exclude(closed_week=None)),
    )


@member_view
def detail(request: HttpRequest, member: Membership, contract_id: int) -> HttpResponse:
    contract = find(member, Contract.objects.select_related("site"), contract_id)
    accounts = contracts.accounts(contract)
    engaged = [account.army for account in accounts]
    led = [army for army in armies.own_first(member) if contract.is_open and not army.is_opposition]
    # A GM is led to shipping for the armies that nobody else runs.
    own = [army for army in led if army.player_id is None or member.plays(army)]
    takers = [army for army in led if army not in engaged]
    return live_page(
        request,
        member,
        "campaign/market/contract.html",
        contract=contract,
        bonuses=contract.bonuses.all(),
        accounts=[
            (account, contracts.deployment(account.army, contract.site) if account.army in own else None)
            for account in accounts
        ],
        other_takers=[army for army in takers if army not in own],
        forecasts=[(army, _usual_forecast(member, contract, army)) for army in takers if army in own],
        engaged=engaged,
    )


def _usual_forecast(member: Membership, contract: Contract, army: Army) -> dict[str, Any]:
    units, guess = list(forecasts.fit_to_fight(army)), forecasts.usual_guess(contract)
    quote = forecasts.forecast_for(member.campaign, contract, army, units=units, **guess)
    return {"quote": quote, "units": units, **guess}


@member_view
def forecast(request: HttpRequest, member: Membership, contract_id: int, army_id: int) -> HttpResponse:
    contract, army = find(member, Contract, contract_id), commanded_army(member, army_id)
    form = ForecastForm(request.GET or None, contract=contract, army=army)
    guess = form.cleaned_data if form.is_valid() else form.initial
    quote = forecasts.forecast_for(member.campaign, contract, army, **guess)
    return page(
        request,
        member,
        "campaign/market/forecast.html",
        title=f"An estimate for {army}",
        back=back_to(contract),
        contract=contract,
        form=form,
        forecast=None if form.errors else {"quote": quote, **guess},
    )


@gm_view
def post(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ContractForm(posted(request), campaign=member.campaign)
    return form_page(
        request,
        member,
        form,
        services.post,
        then=Contract.get_absolute_url,
        template="campaign/market/edit_contract.html",
        title="Post a contract",
        intro=(
            "A contract pays armies for the battles that they fight at one site. "
            "They are paid when you close it."
        ),
        button="Post the contract",
        back=Link("Contracts", url(member, "campaign:contracts")),
    )


@gm_view
def amend(request: HttpRequest, member: Membership, contract_id: int) -> HttpResponse:
    contract = find(member, Contract, contract_id)
    form = ContractForm(posted(request), campaign=member.campaign, row=contract)
    return form_page(
        request,
        member,
        form,
        services.amend.given(contract=contract),
        then=contract.get_absolute_url(),
        template="campaign/market/edit_contract.html",
        title="Change the terms",
        intro="New pay rates also apply to battles already fought. "
        "A new share of freight or repairs applies only from now on. "
        "The log shows what you change.",
        button="Save",
        back=back_to(contract),
    )


@member_view
def take(request: HttpRequest, member: Membership, contract_id: int) -> HttpResponse:
    contract, form = find(member, Contract, contract_id), TakeForm(request.POST, member=member)
    return perform(
        request,
        member,
        services.take.given(contract=contract),
        then=contract.get_absolute_url(),
        form=form,
    )


@member_view
def give_up(request: HttpRequest, member: Membership, engagement_id: int) -> HttpResponse:
    engagement = find(member, Engagement.objects.select_related("army", "contract"), engagement_id)
    require_command(member, engagement.army)
    return perform(
        request,
        member,
        services.give_up.given(engagement=engagement),
        then=engagement.contract.get_absolute_url(),
    )


@gm_view
def close(request: HttpRequest, member: Membership, contract_id: int) -> HttpResponse:
    contract = find(member, Contract, contract_id)
    form = PayForm(posted(request), contract=contract)
    return quote_page(
        request,
        member,
        form,
        payer=lambda values: None,
        price=lambda arguments: contracts.quote_pay(contract, **arguments),
        commit=services.close.given(contract=contract),
        then=contract.get_absolute_url(),
        template="campaign/market/close_contract.html",
        title=f"Close {contract}",
        intro="Closing the contract pays the armies now. Later battles will not count.",
        button="Close and pay",
        back=back_to(contract),
    )

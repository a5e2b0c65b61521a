"""W7, and the preset that switches it on."""

import pytest

from campaign.armies.selectors.pilots import quote_skills
from campaign.armies.services import armies, pilots, retirement, running_costs
from campaign.battles.services import stories
from campaign.designs.condition import Condition
from campaign.gm.selectors.week_preview import preview_week
from campaign.gm.services import corrections
from campaign.market.selectors.forecasts import fit_to_fight, forecast_for, usual_guess
from campaign.models import Campaign, LedgerEntry
from campaign.rules.economy.running_costs import Salary
from campaign.rules.presets import MERCENARY_CONTRACT, MERCENARY_HOUSE_RULES
from campaign.rules.refusal import Refusal
from campaign.rules.weeks import Stage
from tests.support.campaigns import economy
from tests.support.campaigns.factory import fabricate
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import Visitor


def weekly_entries():
    entries = LedgerEntry.objects.filter(kind__in=["upkeep", "salaries"]).order_by("pk")
    return [(each.army.name, each.memo, each.amount) for each in entries]


def previewed(game):
    return [item.text for item in preview_week(game.campaign).stages.get(Stage.RUNNING_COSTS, [])]


def test_w7_upkeep_and_salaries_are_previewed_and_paid_as_one_entry_each(game):
    game.house_rules(upkeep_per_ton=100, salary=1_500)
    _, star, dead, retired = (game.unit() for _ in range(4))
    game.unit(game.army("Pirates", is_opposition=True))
    game.by_gm(running_costs.set_salary, pilot=star.pilot, salary=9_000)
    game.by_gm(corrections.set_wounds, pilot=dead.pilot, wounds=6, reason="Killed")
    game.by_gm(pilots.assign, unit=retired, pilot=None)
    game.by_gm(retirement.retire, row=retired.pilot)
    game.by_gm(corrections.remove_unit, unit=retired, reason="Scrapped")
    game.ship(star, to=game.ridge)
    assert previewed(game) == ["Ravens will pay 15,000 C-bills in upkeep and 10,500 C-bills in salaries."]
    game.advance()
    assert weekly_entries() == [
        ("Ravens", "Upkeep for week 1", -15_000),
        ("Ravens", "Salaries for week 1", -10_500),
    ]


def test_w7_a_unit_pays_nothing_at_the_advance_that_delivers_it(game):
    game.house_rules(upkeep_per_ton=100)
    fabricate(game, game.design())
    assert previewed(game) == []
    game.advance(2)
    assert weekly_entries() == [("Ravens", "Upkeep for week 2", -5_000)]


def test_w7_they_can_lead_into_debt_and_the_preview_says_so(game):
    game.house_rules(salary=1_500)
    game.unit()
    game.by_gm(armies.deduct, army=game.ravens, amount=game.funds(), reason="Ransom")
    game.by_gm(armies.edit, army=game.ravens, weekly_grant=1_000)
    assert previewed(game)[0].endswith("It will then be 500 C-bills in debt.")
    game.advance()
    assert game.funds() == -500


def test_w7_only_a_gm_sets_a_salary_and_only_sees_it_once_there_are_running_costs(game):
    pilot, gm, alice = game.unit().pilot, game.visitor(game.gm), game.visitor(game.alice)
    assert "salary" not in gm.read("campaign:train", pilot) + alice.read("campaign:rules")
    game.house_rules(salary=1_500)
    assert "salary" not in alice.read("campaign:train", pilot)
    quote = quote_skills(game.campaign, army=game.ravens, now=pilot.skills, wanted=pilot.skills)
    own = {"name": "Rich", "skills": pilot.skills, "agreed": quote.seal}
    with pytest.raises(Refusal, match="GM"):
        game.by(game.alice, pilots.train, pilot=pilot, salary=Salary(0), **own)

    def save(visitor, **changes):
        visitor.agree(form_on(visitor.get("campaign:train", pilot), "campaign:train"), commit="", **changes)
        return fresh(pilot).salary

    assert save(gm, salary="0") == 0
    assert save(alice, name="Volunteer") == 0
    assert previewed(game) == []
    assert save(gm, salary="") is None
    assert "1,500 C-bills a week" in alice.read("campaign:pilots", game.ravens)


@pytest.mark.parametrize(
    ("choice", "salary", "base_pay"), [("battletech", 0, "0"), ("mercenary", 1_500, "200,000")]
)
def test_w7_the_battletech_preset_comes_in_two_flavours(game, choice, salary, base_pay):
    Visitor(game.gm).post("/start/", name="New", preset=choice)
    campaign = Campaign.objects.get(name="New")
    assert (campaign.preset, campaign.salary) == ("battletech", salary)
    form = form_on(Visitor(game.gm, campaign.pk).get("campaign:post_contract"), "campaign:post_contract")
    assert form.fields["base_pay"] == [base_pay]


def test_w4_w7_a_mercenary_lance_earns_just_what_its_estimate_and_the_manual_say(game):
    game.house_rules(**MERCENARY_HOUSE_RULES)
    lance = [
        game.unit(design=name)
        for name in ("Gleaner GLN-4", "Tollkeeper TLK-5A", "Drayhorse DRH-2", "Lamplighter LMP-6")
    ]
    assert [unit.design.tons for unit in lance] == [35, 50, 55, 60]
    posted, funds = economy.contract(game, game.ravens, **MERCENARY_CONTRACT), game.funds()
    units = fit_to_fight(game.ravens)
    estimate = forecast_for(game.campaign, posted, game.ravens, units=units, **usual_guess(posted))

    game.ship(*lance, to=game.ridge)
    for winner in (1, 2, 2):
        game.advance()
        game.by_gm(stories.give_result, battle=game.fight(dict.fromkeys(lance, Condition())), winner=winner)
    game.ship(*lance, to=game.outreach)
    game.advance(2)
    economy.pay(game, posted)
    assert game.funds() - funds == estimate.total == 670_000


def test_w7_an_upkeep_that_no_treasury_could_hold_is_refused(game):
    with pytest.raises(Refusal, match="less than or equal to 1000000"):
        game.house_rules(upkeep_per_ton=10**12)


def test_w7_a_player_sees_what_the_week_will_cost_once_it_costs_anything(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    assert "will pay" not in alice.read("campaign:ledger", game.ravens)
    assert "salary" not in alice.read("campaign:pilot", unit.pilot)
    Campaign.objects.update(upkeep_per_ton=100, salary=1500)
    costs = f"will pay {100 * int(unit.tons):,} C-bills in upkeep and 1,500 C-bills in salaries"
    assert costs in alice.read("campaign:ledger", game.ravens)
    assert "Weekly salary 1,500" in alice.read("campaign:pilot", unit.pilot)

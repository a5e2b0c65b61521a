from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.armies.selectors.readiness import readiness
from campaign.gm.selectors import weeks
from campaign.home.selectors import this_week, waiting
from campaign.home.selectors.first_steps import first_steps
from campaign.models import Faction, Membership
from campaign.web.access import member_view
from campaign.web.kept_pages import kept_page
from campaign.web.pages import live_page, page


@member_view
@kept_page(coming=weeks.next_advance)
def home(request: HttpRequest, member: Membership, coming: weeks.NextAdvance | None) -> HttpResponse:
    own = readiness(filter(member.plays, armies.in_sight_of(member)))
    items = waiting.everything(member.campaign)
    on_you = [item for item in items if waiting.is_for(member, item)]
    contracts = this_week.contract(member)
    return live_page(
        request,
        member,
        "campaign/home/home.html",
        on_you=[*on_you, *first_steps(member, own), *this_week.shipping_steps(member, contracts)],
        waiting_count=len(on_you),
        on_others=[item for item in items if waiting.holds_up(member, item)],
        cards=own,
        next_advance=coming,
        units=armies.roster_opening(own[0].army) if own else [],
        games=this_week.next_game(member),
        contracts=contracts,
    )


@member_view
def more(request: HttpRequest, member: Membership) -> HttpResponse:
    has_factions = Faction.objects.filter(campaign=member.campaign_id).exists()
    return page(request, member, "campaign/home/more.html", has_factions=has_factions)

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse

from campaign.models import Army, Membership
from campaign.selectors import armies, fortunes
from campaign.views.access import asked_for, member_view
from campaign.views.pages import live_page
from campaign.views.plotting import LineChart, bars, line_chart


@member_view
def charts(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign, everyone = member.campaign, list(armies.visible_to(member))
    chosen = asked_for(request, "army", everyone)
    shown = [chosen] if chosen else everyone
    paying = [army for army in shown if chosen or not army.is_opposition]
    flows = fortunes.flows(paying)

    def chart(series: Mapping[Army, fortunes.ByWeek]) -> LineChart | None:
        by_name = {army.name: amounts for army, amounts in series.items()}
        return line_chart(by_name, names=[army.name for army in everyone])

    return live_page(
        request,
        member,
        "campaign/charts.html",
        armies=everyone,
        chosen=chosen,
        treasuries=chart(fortunes.treasuries_by_week(campaign, paying)),
        forces=chart(fortunes.forces_by_week(campaign, shown)),
        went_out=bars(flows.went_out),
        came_in=bars(flows.came_in),
    )

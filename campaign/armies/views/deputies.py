from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.deputies import DeputyForm
from campaign.armies.selectors import armies
from campaign.armies.services import deputies
from campaign.models import Deputy, Membership
from campaign.web.access import commanded_army, find, member_view
from campaign.web.pages import back_to, url
from campaign.web.submitting import form_page, perform, posted


@member_view
def index(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = commanded_army(member, army_id)
    return form_page(
        request,
        member,
        DeputyForm(posted(request), army=army),
        deputies.appoint.given(army=army),
        then=request.path,
        template="campaign/armies/deputies.html",
        title="Deputies",
        intro=(
            f"A deputy is another player who can act for {army}, such as by bidding or filing battle "
            "reports. "
            "They are notified when it is the army’s turn. The log shows who did what."
        ),
        back=back_to(army),
        army=army,
        deputies=[(each, each.may_be_ended_by(member)) for each in armies.deputies(army)],
    )


@member_view
def dismiss(request: HttpRequest, member: Membership, deputy_id: int) -> HttpResponse:
    deputy = find(member, Deputy, deputy_id)
    if not deputy.may_be_ended_by(member):
        raise PermissionDenied("Only the army’s player, the deputy or a GM can do that.")
    is_stepping_down = deputy.member_id == member.pk
    then = url(member, "campaign:army" if is_stepping_down else "campaign:deputies", deputy.army_id)
    return perform(request, member, deputies.dismiss.given(deputy=deputy), then=then)

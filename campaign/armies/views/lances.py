from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.lances import LanceForm
from campaign.armies.services import lances
from campaign.models import Membership
from campaign.web.access import commanded_army, member_view
from campaign.web.pages import back_to
from campaign.web.submitting import form_page, posted


@member_view
def arrange(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army, lance = commanded_army(member, army_id), request.GET.get("lance", "")
    return form_page(
        request,
        member,
        LanceForm(posted(request), army=army, lance=lance),
        lances.arrange.given(army=army, replaces=lance),
        then=army.get_absolute_url(),
        title="Edit the lance" if lance else "Form a lance",
        intro=(
            "Ticking a unit moves it here from any other lance. To disband this lance, untick every unit."
            if lance
            else (
                "A lance is a named group of units, of any size. "
                "You can ship it or pick it for a battle in one step."
            )
        ),
        button="Save the lance",
        back=back_to(army),
    )

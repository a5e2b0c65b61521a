"""Rolling the opposition, and lending it."""

from django.http import HttpRequest, HttpResponse

from campaign.battles.forms.opposition import AcceptOppositionForm, LendForm, RollOppositionForm
from campaign.battles.services import opposition as services
from campaign.battles.views.battles import commanded_combatant
from campaign.models import Membership
from campaign.rules.battles.limits import totals_to_show
from campaign.rules.refusal import Refusal
from campaign.web import archived
from campaign.web.access import Gone, gm_view
from campaign.web.pages import back_to, page, url
from campaign.web.submitting import form_page, perform, posted


@gm_view
def roll(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    battle = combatant.battle
    if turned_away := archived.turn_away(request, member):
        return turned_away
    if not combatant.army.is_opposition or not battle.is_planned:
        raise Gone(
            "You can roll a random force only before the battle starts.", instead=battle.get_absolute_url()
        )
    form, proposal = RollOppositionForm(request.GET, combatant=combatant), None
    try:
        proposal = form.proposal() if form.is_valid() else None
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return page(
        request,
        member,
        "campaign/battles/roll_opposition.html",
        title=f"Roll a force for {combatant.army}",
        intro=(
            "Stormcrow chooses random units from the library. "
            "Players cannot see them until the battle starts."
        ),
        back=back_to(battle),
        form=form,
        combatant=combatant,
        proposal=proposal,
        totals=proposal and totals_to_show(proposal.units),
    )


@gm_view
def accept(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    return perform(
        request,
        member,
        services.accept.given(combatant=combatant),
        then=f"{combatant.battle.get_absolute_url()}#force-{combatant.pk}",
        refused=url(member, "campaign:roll_opposition", combatant.pk),
        form=AcceptOppositionForm(request.POST, campaign=member.campaign),
    )


@gm_view
def lend(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    return form_page(
        request,
        member,
        LendForm(posted(request), combatant=combatant),
        services.lend.given(combatant=combatant),
        then=combatant.battle.get_absolute_url(),
        title=f"Lend {combatant.army} to a player",
        intro=(
            "Until this battle is closed, the player can see its units, download them for MegaMek and "
            "report their damage."
        ),
        button="Save",
        back=back_to(combatant.battle),
    )

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.core.commands import run
from campaign.gm.services import archive as services
from campaign.models import Membership
from campaign.rules.refusal import Refusal
from campaign.web.access import gm_view, needs_account
from campaign.web.pages import Link, url
from campaign.web.submitting import form_page, posted


@gm_view
@needs_account
def archive(request: HttpRequest, member: Membership) -> HttpResponse:
    if member.campaign.is_archived:
        return redirect(member.campaign)
    return form_page(
        request,
        member,
        forms.Form(posted(request)),
        services.archive,
        then=member.campaign.get_absolute_url(),
        template="campaign/gm/archive.html",
        title=f"Archive {member.campaign}",
        button="Archive the campaign",
        back=Link("GM dashboard", url(member, "campaign:dashboard")),
    )


@require_POST
@gm_view
def bring_back(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        run(member, services.bring_back, key=None)
    except Refusal as refusal:
        messages.info(request, str(refusal))
    else:
        messages.success(request, f"{member.campaign} is back in play.")
    return redirect(url(member, "campaign:dashboard"))

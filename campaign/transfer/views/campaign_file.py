from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.models import Membership
from campaign.rules.refusal import Refusal
from campaign.transfer import file_format
from campaign.transfer.services.download import file_for
from campaign.web.access import gm_view
from campaign.web.downloads import download
from campaign.web.pages import Link, page, url
from campaign.web.submitting import posted


@gm_view
def download_campaign(request: HttpRequest, member: Membership) -> HttpResponse:
    """A post, since it reveals the seed. With no one-time key, for asking again should give the file."""
    form = forms.Form(posted(request))
    if form.is_valid():
        try:
            content = file_for(member)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            name = f"{member.campaign} week {member.campaign.week}"
            return download(content, name, file_format.EXTENSION, content_type="application/octet-stream")
    return page(
        request,
        member,
        "campaign/transfer/download_campaign.html",
        form=form,
        title="Download the campaign",
        button="Download the campaign",
        back=Link("GM dashboard", url(member, "campaign:dashboard")),
    )

from typing import Any

from django import forms

from campaign.models import Outlet
from campaign.notices.discord_markup import Webhook
from campaign.rules.notices import NoticeKind
from campaign.web.edit_form import EditForm
from campaign.web.fields import refusal_as_error

_MAIL_KINDS = {
    NoticeKind.TURN: "Your turn",
    NoticeKind.NEARLY_UP: "Your turn is about to run out",
    NoticeKind.RESULTS: "Results of battles and auctions",
    NoticeKind.DELIVERIES: "Your deliveries and arrivals",
    NoticeKind.DIGEST: "The weekly digest",
}
_DISCORD_KINDS = _MAIL_KINDS | {
    NoticeKind.TURN: "Whose turn it is, with a mention",
    NoticeKind.DELIVERIES: "Deliveries and arrivals",
}


def _kinds_field(label: str, labels: dict[NoticeKind, str], **options: Any) -> forms.MultipleChoiceField:
    choices = [(kind.value, text) for kind, text in labels.items()]
    return forms.MultipleChoiceField(
        label=label, choices=choices, widget=forms.CheckboxSelectMultiple, **options
    )


class MailForm(EditForm, forms.Form):
    kinds = _kinds_field("Email me about", _MAIL_KINDS, required=False)


class WebhookForm(EditForm, forms.Form):
    address = forms.CharField(
        label="Webhook URL",
        help_text=(
            "A webhook is an address that lets Stormcrow post in your channel. "
            "To get one in Discord, choose Edit Channel, Integrations, Webhooks, New Webhook and then Copy "
            "Webhook URL."
        ),
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )
    kinds = _kinds_field(
        "What to post", _DISCORD_KINDS, error_messages={"required": "Choose at least one, or stop posting."}
    )

    def __init__(self, data: Any, *, outlet: Outlet | None) -> None:
        super().__init__(data, initial={"kinds": outlet.kinds if outlet else list(map(str, _DISCORD_KINDS))})
        if outlet:
            address = self.fields["address"]
            address.label, address.required = "New webhook URL", False
            address.help_text = (
                "Leave this empty to keep the saved webhook. It is secret, so it is not shown here."
            )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address:
            with refusal_as_error():
                Webhook.parse(address)
        return address

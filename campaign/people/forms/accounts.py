from typing import Any

from allauth.account import forms as allauth_forms
from allauth.socialaccount.forms import SignupForm
from django import forms
from django.http import HttpRequest

from campaign.models import User
from campaign.notices.discord_markup import SNOWFLAKE
from campaign.notices.services import account_mail
from campaign.people.selectors import accounts
from campaign.web.edit_form import EditForm


class DiscordIdForm(EditForm, forms.Form):
    discord_id = forms.RegexField(
        rf"\A{SNOWFLAKE}\Z",
        label="Discord user ID",
        required=False,
        strip=True,
        help_text=(
            "Stormcrow uses this to mention you in your campaign’s channel. "
            "To find it in Discord, turn on Developer Mode under Settings, Advanced. "
            "Then open your profile and choose Copy User ID."
        ),
        error_messages={"invalid": "A user ID is a number of 17 to 20 digits, not your Discord name."},
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    def __init__(self, data: Any, *, user: User, signs_in_by_discord: bool) -> None:
        super().__init__(data, initial={"discord_id": user.discord_id})
        if signs_in_by_discord:
            self.fields["discord_id"].help_text = "Leave it empty to use the account that you sign in with."


class DiscordSignupForm(SignupForm):  # type: ignore[misc]
    def _get_signup_fields(self, options: dict[str, Any]) -> Any:
        del options["email_required"]  # Even as False, allauth refuses it where sign-up has no email field.
        return super()._get_signup_fields(options)


def _address_field(help_text: str) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label="Email address", max_length=254, help_text=help_text, widget=widget)


class AddEmailForm(allauth_forms.AddEmailForm):  # type: ignore[misc]
    email = _address_field("We will send you a link to confirm it. Other players never see your address.")


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    email = _address_field("Enter the address that you confirmed on your account.")

    def clean_email(self) -> str:
        """allauth would fall back to unconfirmed addresses, where a typo hands the account to a stranger."""
        address: str = self.cleaned_data["email"].lower()
        self.users = list(accounts.with_confirmed_address(address))
        return address

    def save(self, request: HttpRequest, **options: Any) -> str:
        account_mail.require_mail_server()  # For any address, so that a refusal gives nobody away.
        return str(super().save(request, **options))

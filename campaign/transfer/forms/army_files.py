from typing import Any

from django import forms

from campaign.armies.forms.armies import AnyArmyForm
from campaign.armies.selectors import armies
from campaign.designs.errors import UnreadableFile
from campaign.designs.mul import MAX_MUL_BYTES
from campaign.models import Membership, Site
from campaign.rules.money import MAX_AMOUNT
from campaign.transfer.army_files import SUFFIXES, is_army_file, read_army_file
from campaign.transfer.army_files.contents import ArmyFile
from campaign.transfer.army_files.mekhq.markup import MAX_PACKED_BYTES, MAX_SAVE_BYTES, MB, VERSIONS
from campaign.web.fields import AmountField, set_choices
from campaign.web.spreadsheet_forms import SpreadsheetForm, carried_data, carry


class AnyArmyFileForm(SpreadsheetForm):
    """Takes a MUL or a MekHQ save as well as a spreadsheet."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field = self.fields["file"]
        field.label = "MUL, MekHQ save, CSV or XLSX file"
        field.widget.attrs["accept"] += "," + ",".join(SUFFIXES)
        field.help_text = (
            f"A MUL can be {MAX_MUL_BYTES // MB} MB. A save from MekHQ {VERSIONS} can be "
            f"{MAX_PACKED_BYTES // MB} MB gzipped, and {MAX_SAVE_BYTES // MB} MB unpacked. "
            f"A spreadsheet can hold several armies: {field.help_text[0].lower()}{field.help_text[1:]}"
        )

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        if not is_army_file(upload, upload.name):
            return super().clean_file()
        try:
            return carry(read_army_file(upload, upload.name).to_data(), purpose=_for_an_army(self._purpose))
        except UnreadableFile as error:
            raise forms.ValidationError(str(error)) from error


def carried_army(carried: str, *, purpose: str) -> ArmyFile | None:
    data = carried_data(carried, purpose=_for_an_army(purpose))
    return ArmyFile.from_data(data) if data else None


def _for_an_army(purpose: str) -> str:
    return f"army:{purpose}"


class ArrivingArmyForm(AnyArmyForm):
    """What a file does not say, or what the GM may want otherwise."""

    treasury = AmountField(min_value=-MAX_AMOUNT, required=False)
    site = forms.ModelChoiceField(
        Site.objects.none(), label="Where the army is", required=False, empty_label=None
    )

    def __init__(self, data: Any, *, member: Membership, file: ArmyFile) -> None:
        super().__init__(data, member=member)
        campaign, sites = member.campaign, armies.sites(member.campaign)
        outreach = next(site for site in sites if site.is_outreach)
        self.initial = {"name": file.name, "run_by": "", "treasury": file.balance, "site": outreach}
        self.fields["run_by"].help_text = "If its player has not joined, choose the GM and invite them later."
        starting_funds = campaign.money(campaign.starting_funds)
        self.fields["treasury"].help_text = f"If this is empty, a player’s army starts with {starting_funds}."
        set_choices(self, "site", sites)
        if len(sites) == 1:
            del self.fields["site"]

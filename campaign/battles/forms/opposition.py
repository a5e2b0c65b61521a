import re
import secrets
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.battles.selectors.opposition import OppositionRecipe, OtherSide, ProposedForce, propose
from campaign.library.forms.search import SearchForm
from campaign.library.selectors import library
from campaign.models import Campaign, Combatant, Membership
from campaign.rules.battles.limits import HIGHEST_LIMIT, ForceMeasure
from campaign.rules.battles.opposition import MOST_ROLLED_UNITS
from campaign.rules.economy.pilots import REGULAR, WORST_SKILL, Skills
from campaign.rules.presets import Preset
from campaign.web.edit_form import EditForm
from campaign.web.fields import OneOffsField, set_choices
from campaign.web.submitting import AdaptedForm, Values

_USUAL_COUNT = 4


def _skill(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=WORST_SKILL)


class DesignIdsField(forms.Field):
    """In their order, and the same one may come twice."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        if len(value) > MOST_ROLLED_UNITS or not all(re.fullmatch(r"[0-9]{1,15}", each) for each in value):
            raise forms.ValidationError("This page is out of date. Roll again.", code="invalid")
        return [int(each) for each in value]


class RollOppositionForm(SearchForm):
    """It is sent in the address, with a seed, so that reloading or going back shows the same force."""

    target = forms.CharField(
        max_length=12,
        error_messages={"required": "Enter how strong the force should be."},
        help_text=(
            "How strong the force should be. Enter a total, such as 6,000, or a percentage of the other "
            "side, such as 100%."
        ),
    )
    measure = forms.TypedChoiceField(
        label="Measured in",
        choices=[(ForceMeasure.BV.value, "Battle Value"), (ForceMeasure.TONS.value, "Tons")],
        coerce=ForceMeasure,
    )
    count = forms.IntegerField(label="Number of units", min_value=1, max_value=MOST_ROLLED_UNITS)
    gunnery, piloting = _skill("Gunnery"), _skill("Piloting")
    without_one_offs = OneOffsField()
    seed = forms.CharField(widget=forms.HiddenInput, required=False)
    shown = DesignIdsField(required=False)
    reroll = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict, *, combatant: Combatant) -> None:
        sent = data.copy()
        super().__init__(sent, campaign=combatant.campaign)
        del self.fields["order"]
        if combatant.campaign.preset != Preset.BATTLETECH:
            del self.fields["without_one_offs"]
        self._combatant, self.other_side = combatant, OtherSide(combatant)
        if not data:
            sent.update(self._an_even_fight())

    def _an_even_fight(self) -> dict[str, Any]:
        other_side, limits = self.other_side, self._combatant.battle.limits
        by_weight = "bv" not in self.figures or (limits.tons and not limits.bv)
        measure = ForceMeasure.TONS if by_weight else ForceMeasure.BV
        kinds = dict(self.fields["kind"].choices) if "kind" in self.fields else {}  # type: ignore[attr-defined]
        return {
            "target": "100%" if other_side.total(measure) else limits.on(measure) or "",
            "measure": measure.value,
            "count": min(other_side.total(ForceMeasure.UNITS) or _USUAL_COUNT, MOST_ROLLED_UNITS),
            "gunnery": REGULAR.gunnery,
            "piloting": REGULAR.piloting,
            "kind": other_side.usual_kind if other_side.usual_kind in kinds else "",
            "latest_year": self._combatant.campaign.latest_year or "",
            "without_one_offs": "on",
            "seed": self.next_seed(),
        }

    def filter_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in SearchForm.base_fields]

    def filters_in_use(self) -> list[str]:
        return [str(field.label).lower() for field in self.filter_fields() if field.value()]

    def next_seed(self) -> str:
        return secrets.token_hex(4)

    def clean(self) -> None:
        values = self.cleaned_data
        if "target" not in values or "measure" not in values:
            return
        typed = re.fullmatch(r"([0-9]+)(%?)", re.sub(r"[\s,]", "", values["target"]))
        if not typed or not 0 < int(typed[1]) <= HIGHEST_LIMIT:
            self.add_error("target", f"Give a whole number from 1 to {HIGHEST_LIMIT:,}, or a percentage.")
            return
        whole = self.other_side.total(values["measure"]) if typed[2] else 100
        values["target"] = round(whole * int(typed[1]) / 100)
        if not values["target"]:
            self.add_error(
                "target",
                "The other side has no units to compare with yet. Enter a number instead of a percentage.",
            )

    def proposal(self) -> ProposedForce:
        """For a valid form."""
        values = self.cleaned_data
        filters = {name: value for name, value in values.items() if name in SearchForm.base_fields}
        skills = Skills(values["gunnery"], values["piloting"])
        recipe = OppositionRecipe(
            values["measure"],
            values["target"],
            values["count"],
            skills,
            library.Search(**filters),
            without_one_offs=values.get("without_one_offs", False),
        )
        return propose(
            self._combatant,
            recipe,
            random=Random(values["seed"]),
            shown=values["shown"],
            reroll=values["reroll"],
        )


class AcceptOppositionForm(AdaptedForm, forms.Form):
    designs = DesignIdsField()
    gunnery, piloting = _skill("Gunnery"), _skill("Piloting")

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        self._library = library.designs(campaign)

    def clean_designs(self) -> list[Any]:
        ids = self.cleaned_data["designs"]
        found = self._library.in_bulk(ids)
        if found.keys() != set(ids):
            raise forms.ValidationError("One of those designs is no longer in the library. Roll again.")
        return [found[pk] for pk in ids]

    def arguments(self, values: Values) -> Values:
        return {"designs": values["designs"], "skills": Skills(values["gunnery"], values["piloting"])}


class LendForm(EditForm, forms.Form):
    borrower = forms.ModelChoiceField(
        Membership.objects.none(), label="Played by", required=False, empty_label="The GM"
    )

    def __init__(self, data: Any, *, combatant: Combatant) -> None:
        super().__init__(data, initial={"borrower": combatant.lent_to_id})
        players = Membership.objects.filter(campaign=combatant.campaign_id, is_gm=False)
        set_choices(self, "borrower", players.select_related("user").order_by("user__username"))

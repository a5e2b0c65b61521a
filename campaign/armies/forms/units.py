from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.designs.kinds import USUAL_CREW_KIND
from campaign.designs.machine import State
from campaign.models import Army, Pilot, Unit
from campaign.models.units import crew_choices
from campaign.rules.economy.pilots import RECRUIT_SKILL, WORST_SKILL, Skills
from campaign.rules.economy.running_costs import Salary
from campaign.rules.inputs import NAME_LENGTH
from campaign.rules.words import listed
from campaign.web.edit_form import EditForm
from campaign.web.fields import AmountField, set_choices
from campaign.web.submitting import AdaptedForm, Values


class PilotChoice(forms.ModelChoiceField[Pilot]):
    def label_from_instance(self, obj: Pilot) -> str:
        seat = f", in {obj.unit}" if hasattr(obj, "unit") else ""
        return f"{obj} ({obj.skills}){seat}"


class UnitForm(EditForm, forms.Form):
    name = forms.CharField(max_length=200)
    pilot = PilotChoice(
        Pilot.objects.none(),
        required=False,
        empty_label="Nobody",
        help_text="You can choose anyone at the same site who is trained for this kind of unit.",
    )
    quality = forms.ChoiceField(
        choices=Unit.Quality.choices,
        help_text="This affects repair rolls if the house rules use the quality table.",
    )

    def __init__(self, data: Any, *, unit: Unit, is_gm: bool) -> None:
        super().__init__(data, initial={"name": unit.name, "pilot": unit.pilot, "quality": unit.quality})
        own = armies.pilots(unit.army).filter(unit=unit)
        set_choices(self, "pilot", armies.possible_crews(unit) | own)
        self.fields["pilot"].label = unit.design.unit_kind.crew.noun.capitalize()
        if not is_gm:
            del self.fields["quality"]


def _skill_field() -> forms.TypedChoiceField:
    skills = [(skill, str(skill)) for skill in range(WORST_SKILL, -1, -1)]
    return forms.TypedChoiceField(coerce=int, choices=skills, initial=RECRUIT_SKILL)


class PilotForm(AdaptedForm, EditForm, forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    gunnery = _skill_field()
    piloting = _skill_field()
    waived = forms.BooleanField(
        label="Set these skills as the GM, at no charge", required=False, initial=False
    )

    def __init__(self, data: Any, *, is_gm: bool, initial: dict[str, Any], second_skill: str) -> None:
        super().__init__(data, initial=initial)
        self.fields["piloting"].label = second_skill
        if not is_gm:
            del self.fields["waived"]
        elif "salary" in initial:
            self.fields["salary"] = AmountField(
                label="Weekly salary",
                required=False,
                help_text="Leave empty to pay the campaign’s usual salary.",
            )

    def arguments(self, values: Values) -> Values:
        others = dict(values)
        if "salary" in others:
            others["salary"] = Salary(others["salary"])
        return {"skills": Skills(others.pop("gunnery"), others.pop("piloting")), **others}


class HireForm(PilotForm):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        required=False,
        empty_value=None,
        help_text="Leave this empty, and Stormcrow makes up a name.",
    )
    unit = forms.ModelChoiceField(
        Unit.objects.none(),
        label="Assign to",
        required=False,
        empty_label="No unit yet (wait at Outreach)",
        help_text="The recruit starts at the same site as the unit.",
    )
    kind = forms.TypedChoiceField(
        label="Trained as",
        help_text="They can only be assigned to this kind of unit.",
        choices=crew_choices,
        required=False,
        empty_value=USUAL_CREW_KIND,
    )
    field_order = ["name", "unit", "kind"]

    def __init__(self, data: Any, *, army: Army, is_gm: bool, unit_id: str) -> None:
        seats = army.units.filter(pilot=None, trip=None).exclude(state=State.WRECK).select_related("design")
        asked_for = [unit for unit in seats if str(unit.pk) == unit_id]
        words = armies.crews_needed(army.campaign)
        super().__init__(
            data,
            is_gm=is_gm,
            initial={"unit": next(iter(asked_for or seats), None)},
            second_skill=listed(dict.fromkeys(each.second_skill for each in words.values()), "or"),
        )
        set_choices(self, "unit", seats)
        if len(words) == 1:
            del self.fields["kind"]

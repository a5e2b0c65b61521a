from typing import Any

from django import forms
from django.http import QueryDict

from campaign.armies.selectors import armies, lances
from campaign.battles.selectors import battles
from campaign.library.selectors.contents import contents_of
from campaign.models import Army, Battle, Campaign, Combatant, Membership, Site, Unit
from campaign.rules.battles.limits import HIGHEST_LIMIT, BattleLimits, Gauge, excess, gauges
from campaign.rules.battles.story import MOST_SIDES
from campaign.rules.inputs import NAME_LENGTH
from campaign.web.edit_form import EditForm
from campaign.web.fields import AmountField, ProseField, RealTimeField, set_choices
from campaign.web.submitting import AdaptedForm, Values


def _limit(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=HIGHEST_LIMIT)


def _armies_by_field(member: Membership) -> dict[str, Army]:
    return {f"side-{army.pk}": army for army in armies.visible_to(member)}


def _side_field(army: Army, *, side_count: int, initial: int | None) -> forms.TypedChoiceField:
    sides = range(1, min(max(side_count, 2), MOST_SIDES) + 1)
    choices = [("", "Not in this battle"), *((side, f"Side {side}") for side in sides)]
    return forms.TypedChoiceField(
        label=army.name, choices=choices, coerce=int, required=False, initial=initial
    )


def _chosen_sides(by_field: dict[str, Army], values: Values) -> dict[Army, int]:
    return {army: side for name, army in by_field.items() if (side := values[name])}


class BattleTermsForm(AdaptedForm, forms.Form):
    """What can still be changed once a battle is set up."""

    briefing = ProseField(label="Briefing")
    most_bv, most_tons, most_units = _limit("Battle Value"), _limit("Tons"), _limit("Units")

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["starts_at"] = RealTimeField(label="Time of the game", zone=campaign.time_zone)
        self._figures = contents_of(campaign).figures

    def offers_a_bv_limit(self) -> bool:
        return "bv" in self._figures or bool(self["most_bv"].value())

    def arguments(self, values: Values) -> Values:
        limits = BattleLimits(values["most_bv"], values["most_tons"], values["most_units"])
        return {"briefing": values["briefing"], "starts_at": values["starts_at"], "limits": limits}


class AmendBattleForm(BattleTermsForm, EditForm):
    def __init__(self, data: Any, *, battle: Battle) -> None:
        super().__init__(data, campaign=battle.campaign)
        self.initial = {name: getattr(battle, name) for name in self.fields}


class BattleForm(BattleTermsForm):
    name = forms.CharField(label="Name of the battle", max_length=NAME_LENGTH)
    site = forms.ModelChoiceField(Site.objects.none(), empty_label=None)
    grant = AmountField(
        label="Money to give each army",
        required=False,
        help_text="Optional. Each army receives this now, for example as its build points for this game.",
    )

    def __init__(self, data: Any, *, member: Membership, is_rolled: bool = False) -> None:
        """`is_rolled` is for a battle against an opposition that the GM goes on to roll."""
        super().__init__(data, campaign=member.campaign)
        set_choices(self, "site", armies.sites(member.campaign))
        self.fields["site"].initial = battles.likeliest_site_id(member.campaign)
        self._is_rolled = is_rolled
        self._armies = _armies_by_field(member)
        self._opposition = next((army for army in self._armies.values() if army.is_opposition), None)
        for place, (name, army) in enumerate(self._armies.items(), start=1):
            side = place if len(self._armies) == 2 and not is_rolled else None
            self.fields[name] = _side_field(army, side_count=len(self._armies), initial=side)
        if is_rolled and not self._opposition:
            self.fields["new_opposition"] = forms.CharField(
                label="Name of the opposition",
                max_length=NAME_LENGTH,
                initial="Opposition",
                help_text=(
                    "This creates an enemy army for you to run, on its own side. "
                    "Players cannot see it until the battle starts."
                ),
            )

    def can_roll(self) -> bool:
        """A roll needs designs that it can measure."""
        return self._is_rolled or not self._figures.isdisjoint({"bv", "tons"})

    def side_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._armies]

    def suggest(self, *, site_id: str, ally_ids: list[str]) -> None:
        """Coming from a contract: its site, with the armies that hold it against the opposition."""
        if site_id.isdecimal():
            self.initial["site"] = site_id
        for name, army in self._armies.items():
            if str(army.pk) in ally_ids or (self._is_rolled and not ally_ids and not army.is_opposition):
                self.initial[name] = 1
            elif self._is_rolled:
                self.initial[name] = 2 if army == self._opposition else None
            elif ally_ids and (len(self._armies) == 2 or (army.is_opposition and not army.is_hidden)):
                self.initial[name] = 2

    def arguments(self, values: Values) -> Values:
        return {
            **super().arguments(values),
            "name": values["name"],
            "site": values["site"],
            "sides": _chosen_sides(self._armies, values),
            "grant": values["grant"] or 0,
            "new_opposition": values.get("new_opposition", ""),
        }


class SidesForm(AdaptedForm, EditForm, forms.Form):
    def __init__(self, data: Any, *, member: Membership, battle: Battle) -> None:
        super().__init__(data)
        self._armies = _armies_by_field(member)
        now = dict(battle.combatants.values_list("army", "side"))
        side_count = max(len(self._armies), *now.values())
        for name, army in self._armies.items():
            self.fields[name] = _side_field(army, side_count=side_count, initial=now.get(army.pk))

    def arguments(self, values: Values) -> Values:
        return {"sides": _chosen_sides(self._armies, values)}


class PickForm(AdaptedForm, EditForm, forms.Form):
    units = forms.ModelMultipleChoiceField(Unit.objects.none(), required=False)

    def __init__(self, data: Any, *, combatant: Combatant) -> None:
        super().__init__(data)
        self.candidates = sorted(
            battles.candidates(combatant), key=lambda each: (not each.unit.lance, each.unit.lance)
        )
        self.able = [each for each in self.candidates if not each.obstacle]
        self._limits = combatant.battle.limits
        units = [each.unit for each in self.able]
        self.lances = list(lances.among(units).values())
        # An army with several lances starts with none ticked, so that picking one is a single tap.
        offers_all = not combatant.has_picked and len(self.lances) < 2 and not excess(units, self._limits)
        self.initial["units"] = [str(each.unit.pk) for each in self.able if each.is_picked or offers_all]
        set_choices(self, "units", combatant.army.units.all())
        if data is not None:
            self.data = self._with_whole_lances(data)

    def _with_whole_lances(self, data: QueryDict) -> QueryDict:
        """Without JavaScript, ticking a lance has not ticked its units."""
        whole = (lance for lance in self.lances if lance.name in data.getlist("lances"))
        ticked = {*data.getlist("units"), *(str(unit.pk) for lance in whole for unit in lance.units)}
        completed = data.copy()
        completed.setlist("units", sorted(ticked))
        return completed

    def totals(self) -> list[Gauge]:
        """Of what is ticked. A figure that none of the units has is left out, unless it is limited."""
        units = [each.unit for each in self.able]
        ticked = [unit for unit in units if str(unit.pk) in self["units"].value()]
        return [
            each for each in gauges(ticked, self._limits) if each.limit or any(map(each.measure.of, units))
        ]

    def arguments(self, values: Values) -> Values:
        return {"chosen": list(values["units"])}


class NoRecoveryForm(forms.Form):
    barred = forms.BooleanField(required=False)

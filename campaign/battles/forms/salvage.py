from typing import Any

from django import forms

from campaign.battles.selectors import salvage
from campaign.battles.selectors.results import Reading
from campaign.battles.selectors.salvage import Loss, Verdict
from campaign.battles.selectors.unlisted_enemies import Stray, fallen
from campaign.models import Army, Battle, Casualty
from campaign.rules.battles.salvage import Outcome


class ClosingForm(forms.Form):
    """One choice for each casualty, starting from the one that the salvage rights suggest."""

    def __init__(self, data: Any, *, battle: Battle) -> None:
        super().__init__(data)
        armies = salvage.armies_in(battle)
        self._losses = {f"casualty-{loss.casualty.pk}": loss for loss in salvage.losses(battle)}
        self._strays = {f"stray-{each.sighting.key}": each for each in fallen(Reading(battle))}
        self._verdicts = {_key(verdict): verdict for verdict in (*armies, *Outcome)}
        suggested = salvage.suggestions(battle, [*self._losses.values(), *self._strays.values()])

        def choice(subject: Casualty | Stray, owner: Army, *, if_kept: str) -> forms.ChoiceField:
            return forms.ChoiceField(
                label=f"What becomes of {subject}",
                choices=[
                    (_key(Outcome.KEPT), if_kept),
                    *((_key(army), f"Awarded to {army}") for army in armies if army != owner),
                    (_key(Outcome.FIXERS), "Left to the Fixers"),
                ],
                initial=_key(suggested[subject]),
                widget=forms.RadioSelect,
            )

        for name, loss in self._losses.items():
            owner = loss.casualty.owner
            self.fields[name] = choice(loss.casualty, owner, if_kept=f"Stays with {owner}")
        for name, stray in self._strays.items():
            self.fields[name] = choice(stray, stray.owner.army, if_kept="Nobody gets it")

    def stray_rows(self) -> list[tuple[Stray, forms.BoundField]]:
        return [(stray, self[name]) for name, stray in self._strays.items()]

    def stray_verdicts(self) -> dict[str, Verdict]:
        chosen = self.cleaned_data
        return {stray.sighting.key: self._verdicts[chosen[name]] for name, stray in self._strays.items()}

    def rows(self) -> list[tuple[Loss, forms.BoundField]]:
        return [(loss, self[name]) for name, loss in self._losses.items()]

    def verdicts(self) -> dict[Casualty, Verdict]:
        return {loss.casualty: self._verdicts[self.cleaned_data[name]] for name, loss in self._losses.items()}


def _key(verdict: Verdict) -> str:
    return verdict.value if isinstance(verdict, Outcome) else str(verdict.pk)


class AddToSalvageForm(forms.Form):
    def __init__(self, data: Any, *, battle: Battle) -> None:
        super().__init__(data)
        self.choices = [
            (key, f"{unit} ({'only in the files' if isinstance(unit, Stray) else unit.unit.army})")
            for key, unit in salvage.listable(battle).items()
        ]
        self.fields["key"] = forms.ChoiceField(
            label="Unit",
            choices=self.choices,
            widget=forms.RadioSelect,
            error_messages={
                "required": "Choose a unit.",
                "invalid_choice": "That unit is on the list already, or can no longer be taken.",
            },
        )

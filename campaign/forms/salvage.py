from typing import Any

from django import forms

from campaign.models import Battle, Casualty
from campaign.rules.salvage import Outcome
from campaign.selectors import salvage
from campaign.selectors.salvage import Loss, Verdict


class ClosingForm(forms.Form):
    """One choice for each casualty, starting from the one that the salvage rights suggest."""

    def __init__(self, data: Any, *, battle: Battle) -> None:
        super().__init__(data)
        armies = salvage.armies_in(battle)
        self._losses = {f"casualty-{loss.casualty.pk}": loss for loss in salvage.losses(battle)}
        self._verdicts = {_key(verdict): verdict for verdict in (*armies, *Outcome)}
        suggested = salvage.suggestions(battle, self._losses.values())
        for name, loss in self._losses.items():
            owner = loss.casualty.owner
            self.fields[name] = forms.ChoiceField(
                label=f"What becomes of {loss.unit}",
                choices=[
                    (_key(Outcome.KEPT), f"Stays with {owner}"),
                    *((_key(army), f"Awarded to {army}") for army in armies if army != owner),
                    (_key(Outcome.FIXERS), "Left to the Fixers"),
                ],
                initial=_key(suggested[loss.casualty]),
                widget=forms.RadioSelect,
            )

    def rows(self) -> list[tuple[Loss, forms.BoundField]]:
        return [(loss, self[name]) for name, loss in self._losses.items()]

    def verdicts(self) -> dict[Casualty, Verdict]:
        return {loss.casualty: self._verdicts[self.cleaned_data[name]] for name, loss in self._losses.items()}


def _key(verdict: Verdict) -> str:
    return verdict.value if isinstance(verdict, Outcome) else str(verdict.pk)

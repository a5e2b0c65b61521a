from typing import Any

from django import forms

from campaign.battles.forms.stories import WinnerField
from campaign.battles.selectors import salvage
from campaign.battles.selectors.results import BattleResults
from campaign.battles.selectors.salvage import Loss, Verdict
from campaign.battles.selectors.unlisted_enemies import UnlistedEnemy, fallen
from campaign.models import Army, Battle, Casualty
from campaign.rules.battles.salvage import SalvageOutcome
from campaign.web.submitting import AdaptedForm, Values


class ClosingForm(AdaptedForm, forms.Form):
    """One choice for each casualty, starting from the one that the salvage rights suggest."""

    def __init__(self, data: Any, *, battle: Battle) -> None:
        super().__init__(data)
        armies = salvage.armies_in(battle)
        self._losses = {f"casualty-{loss.casualty.pk}": loss for loss in salvage.losses(battle)}
        self._enemies = {f"enemy-{each.reported_unit.key}": each for each in fallen(BattleResults(battle))}
        self._verdicts = {_key(verdict): verdict for verdict in (*armies, *SalvageOutcome)}
        suggested = salvage.suggestions(battle, [*self._losses.values(), *self._enemies.values()])

        def choice(subject: Casualty | UnlistedEnemy, owner: Army, *, if_kept: str) -> forms.ChoiceField:
            return forms.ChoiceField(
                label=f"Who gets {subject}?",
                choices=[
                    (_key(SalvageOutcome.KEPT), if_kept),
                    *((_key(army), f"Awarded to {army}") for army in armies if army != owner),
                    (_key(SalvageOutcome.FIXERS), "Left to the Fixers"),
                ],
                initial=_key(suggested[subject]),
                widget=forms.RadioSelect,
            )

        self.fields["winner"] = WinnerField(battle, required=False)
        for name, loss in self._losses.items():
            owner = loss.casualty.owner
            self.fields[name] = choice(loss.casualty, owner, if_kept=f"Stays with {owner}")
        for name, enemy in self._enemies.items():
            self.fields[name] = choice(enemy, enemy.owner.army, if_kept="Nobody gets it")

    def enemy_rows(self) -> list[tuple[UnlistedEnemy, forms.BoundField]]:
        return [(enemy, self[name]) for name, enemy in self._enemies.items()]

    def rows(self) -> list[tuple[Loss, forms.BoundField]]:
        return [(loss, self[name]) for name, loss in self._losses.items()]

    def arguments(self, values: Values) -> Values:
        chosen = {name: self._verdicts[key] for name, key in values.items() if name != "winner"}
        return {
            "winner": values["winner"],
            "verdicts": {loss.casualty: chosen[name] for name, loss in self._losses.items()},
            "unlisted_enemies": {
                each.reported_unit.key: chosen[name] for name, each in self._enemies.items()
            },
        }


def _key(verdict: Verdict) -> str:
    return verdict.value if isinstance(verdict, SalvageOutcome) else str(verdict.pk)


class AddToSalvageForm(forms.Form):
    def __init__(self, data: Any, *, battle: Battle) -> None:
        super().__init__(data)
        self.choices = [
            (
                key,
                f"{unit} "
                f"({'enemy from the uploaded files' if isinstance(unit, UnlistedEnemy) else unit.unit.army})",
            )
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

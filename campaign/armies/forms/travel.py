from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.armies.selectors.travel import Shipment
from campaign.models import Army, Pilot, Site, Stock, Unit
from campaign.rules.jobs import Job
from campaign.web.fields import CountField, set_choices
from campaign.web.submitting import AdaptedForm, Values


class ShipForm(AdaptedForm, forms.Form):
    destination = forms.ModelChoiceField(Site.objects.none(), label="Destination", empty_label=None)
    units = forms.ModelMultipleChoiceField(
        Unit.objects.none(),
        label="Units (their crews go with them)",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    pilots = forms.ModelMultipleChoiceField(
        Pilot.objects.none(),
        label="Pilots without a unit",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, *, army: Army, origin: Site, asked: Mapping[str, Any]) -> None:
        """`asked` is from the link that led here, which may name a `unit`, a `lance`, a `pilot` and `to`."""
        unit_id, lance = asked.get("unit", ""), asked.get("lance", "")
        elsewhere = armies.sites(army.campaign).exclude(pk=origin.pk)
        here = army.units.filter(site=origin)
        self.busy_units = list(here.exclude(job=Job.NONE))
        free = here.filter(job=Job.NONE).select_related("design")
        self.has_destinations = bool(elsewhere)
        ticked = [unit for unit in free if unit_id in ("", str(unit.pk)) and lance in ("", unit.lance)]
        asked_for = [site for site in elsewhere if str(site.pk) == asked.get("to")]
        destination = next(iter(asked_for or elsewhere), None)
        unseated = armies.living_pilots_at(army, origin).filter(unit=None).select_related(None)
        passengers = [pilot for pilot in unseated if str(pilot.pk) == asked.get("pilot")]
        initial = {"destination": destination, "units": [] if passengers else ticked, "pilots": passengers}
        super().__init__(data, initial=initial)
        set_choices(self, "destination", elsewhere)
        set_choices(self, "units", free)
        set_choices(self, "pilots", unseated)
        self._piles: dict[str, Stock] = {f"stock-{pile.pk}": pile for pile in army.stock.filter(site=origin)}
        for name, pile in self._piles.items():
            self.fields[name] = CountField(label=pile.name, max_value=pile.count)

    def piles(self) -> list[tuple[Stock, forms.BoundField]]:
        return [(pile, self[name]) for name, pile in self._piles.items()]

    def arguments(self, values: Values) -> Values:
        stock = {pile: values[name] for name, pile in self._piles.items() if values.get(name)}
        load = Shipment(list(values["units"] or ()), list(values["pilots"] or ()), stock)
        return {"destination": values["destination"], "load": load}

"""R7: what each of a unit's bins could be loaded with where it stands."""

from dataclasses import dataclass

from campaign.designs.catalogue.munitions import other_munitions
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component
from campaign.rules.words import counted
from workshop.rules.repairs.inspection import Inspection
from workshop.rules.repairs.tasks import ComponentTask, loading_task


@dataclass(frozen=True)
class MunitionOption:
    munition: Component  # The bin, holding it.
    in_stores: int
    price: int | None

    def __str__(self) -> str:
        if self.in_stores:
            source = f"{self.in_stores} t in your stores"
        else:
            source = "only if you unload it from another bin" if self.price is None else f"{self.price:,}"
        return f"{self.munition.part.name}: {counted(self.munition.shots, 'shot')}, {source}"


@dataclass(frozen=True)
class BinOptions:
    component: Component
    name: str
    contents: str
    options: list[MunitionOption]
    obstacle: str  # If it has no options.


def changeable_bins(machine: Machine) -> list[Component]:
    """F9: a bin that the Fixers left bare is armed first."""
    return [each for each in machine.sheet.components if other_munitions(each) and not machine.is_bare(each)]


def describe_contents(machine: Machine, component: Component) -> str:
    if machine.is_absent(component):
        return "not fitted"
    shots = f"{machine.shots_left(component)} of {counted(component.shots, 'shot')}"
    return f"hit, {shots}" if machine.hits_on(component) else shots


def options_for(inspection: Inspection) -> list[BinOptions]:
    return (
        [] if inspection.bar else [_options(inspection, each) for each in changeable_bins(inspection.machine)]
    )


def _options(inspection: Inspection, component: Component) -> BinOptions:
    machine, supply = inspection.machine, inspection.repair_site.supply
    aboard = {each.part.key for each in changeable_bins(machine) if machine.is_as_new(each)}
    tasks = [loading_task(machine, component, item.key) for item in other_munitions(component)]

    def why_not(task: ComponentTask) -> str | None:
        part = task.component.part
        obstacle = inspection.obstacle_to_loading(task)
        return obstacle.reason if obstacle else None if part.key in aboard else supply.why_short(part)

    options = [
        MunitionOption(
            task.component, supply.in_stores(task.component.part), supply.price(task.component.part)
        )
        for task in tasks
        if not why_not(task)
    ]
    return BinOptions(
        component,
        machine.sheet.name_in_place(component),
        describe_contents(machine, component),
        options,
        obstacle="" if options else why_not(tasks[0]) or "",
    )

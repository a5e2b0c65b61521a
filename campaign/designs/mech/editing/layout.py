"""The slots of a design while one edit is made, and the chores that follow every edit.

No section is ever left overfull, so every draft can be written as an MTF. A draft that is short of
slots has filler or heat sinks with no place, which `construction.problems` reports.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.catalogue.traits import Trait
from campaign.designs.errors import EditRefused
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import FILLERS, BuiltIn, section_name, slot_count
from campaign.designs.mech.design import Fitting, MechDesign
from campaign.designs.mech.editing.derived import with_derived_facts
from campaign.designs.sheet import Role, Slot

_FREE_HEAD_SLOT = 3


class SlotLayout:
    """`design` holds everything but the slots, and may be replaced as the edit goes on."""

    def __init__(self, design: MechDesign, *, without: Iterable[Slot] = ()) -> None:
        self.design = self._before = design
        self._codes, gone = design.section_codes, set(without)
        left = (s.refilled(lambda slot, held: None if slot in gone else held)[0] for s in design.sections)
        self.slots = {section.code: [fitting for fitting in section.slots if fitting] for section in left}
        items = filter(None, (catalogue().get(f.item) for held in self.slots.values() for f in held))
        self._has_rare_sinks = any(
            i.role is Role.HEAT_SINK and Trait.BUILDABLE not in i.traits for i in items
        )

    def count(self, item: str, codes: Iterable[str] | None = None) -> int:
        held = (fitting for code in codes or self._codes for fitting in self.slots[code])
        return sum((fitting.item == item) + (fitting.second == item) for fitting in held)

    def room(self, code: str, item: str = "") -> int:
        """The slots that `item` could have. Filler makes way, and so do heat sinks, but not for their kin."""
        yielding = {*self._flowing, self._sink} - {item}
        return self._capacity(code) - sum(fitting.item not in yielding for fitting in self.slots[code])

    def put(self, code: str, fittings: Sequence[Fitting], *, name: str, at: int | None = None) -> None:
        if fittings and len(fittings) > (room := self.room(code, fittings[0].item)):
            where = section_name(code, quad=self.design.is_quad).lower()
            raise EditRefused(
                f"The {where} has too few slots for the {name}: it needs {len(fittings)}, with only "
                f"{max(room, 0)} free. Move or remove something there first."
            )
        held = self.slots[code]
        if at is None:
            at = max((i + 1 for i, fitting in enumerate(held) if fitting.item not in FILLERS), default=0)
        held[at:at] = fittings

    def drop(self, item: str, code: str, count: int) -> None:
        """Clear the last `count` slots that the item has in a section."""
        held = self.slots[code]
        for index in [i for i in reversed(range(len(held))) if held[i].item == item][: max(count, 0)]:
            del held[index]

    def clear(self, items: Collection[str]) -> None:
        for held in self.slots.values():
            held[:] = [fitting for fitting in held if fitting.item not in items]

    def install(
        self, plan: Mapping[str, Sequence[BuiltIn]], *, name: str, below: Collection[str] = ()
    ) -> None:
        """Put a system at the top of its sections, or just under the items in `below`."""
        for code, items in plan.items():
            at = max(
                (i + 1 for i, fitting in enumerate(self.slots[code]) if fitting.item in below), default=0
            )
            self.put(code, [Fitting(item) for item in items], name=name, at=at)

    def drop_heat_sinks(self, count: int) -> None:
        """Take them from where the latest would have gone, so that adding one and removing one is no move."""
        for _ in range(count if self._sink else 0):
            if holders := [code for code in self._codes if self.count(self._sink, [code])]:
                code = max(holders, key=lambda code: (self._ends_in_sink(code), self._free(code)))
                self.drop(self._sink, code, self._sink_size)

    def finish(self) -> MechDesign:
        if self.design.armor == placement.STEALTH:
            self._settle_stealth()
        if self._sink:
            self._settle_heat_sinks()
        self._settle_filler()
        sections = tuple(
            replace(section, slots=self._laid_out(section.code)) for section in self.design.sections
        )
        return with_derived_facts(replace(self.design, sections=sections), before=self._before)

    @property
    def places_heat_sinks(self) -> bool:
        return bool(self._sink)

    @property
    def _sink(self) -> str:
        """The catalogue key of its heat sinks. Rare types have none, and are left where they are."""
        item = catalogue().get(systems.HEAT_SINKS.get(self.design.heat_sink_type, ""))
        if item is None or Trait.BUILDABLE not in item.traits:
            return ""
        return "" if self._has_rare_sinks else item.key

    @property
    def _sink_size(self) -> int:
        return self.design.slots_for(catalogue()[self._sink].slots)

    @property
    def _flowing(self) -> list[BuiltIn]:
        armor_stays = self.design.armor == placement.STEALTH or self.design.is_patchwork
        return [filler for filler in FILLERS if not (armor_stays and filler is BuiltIn.ARMOR)]

    def _capacity(self, code: str) -> int:
        return slot_count(code, quad=self.design.is_quad)

    def _free(self, code: str) -> int:
        return self._capacity(code) - len(self.slots[code])

    def _ends_in_sink(self, code: str) -> bool:
        return [fitting.item for fitting in self.slots[code] if fitting.item not in FILLERS][-1] == self._sink

    def _settle_stealth(self) -> None:
        for code in self._codes:
            lacking = placement.stealth_slots(self.design).get(code, 0) - self.count(BuiltIn.ARMOR, [code])
            self.drop(BuiltIn.ARMOR, code, -lacking)
            self.slots[code] += [Fitting(BuiltIn.ARMOR)] * min(lacking, self.room(code))

    def _settle_heat_sinks(self) -> None:
        design, sink, size = self.design, self._sink, self._sink_size
        placed, wanted = self.count(sink) // size, placement.heat_sinks_outside(design)
        if design.is_omni:  # It may keep more of them in slots than it has to.
            wanted = min(max(placed, wanted), design.heat_sinks)
        for code in self._codes:
            while self.room(code, sink) < 0 and self.count(sink, [code]):
                self.drop(sink, code, size)
        self.drop_heat_sinks(self.count(sink) // size - wanted)
        for lacking in range(wanted - self.count(sink) // size, 0, -1):
            if not (roomy := [code for code in self._codes if self.room(code, sink) >= size]):
                return
            pod = design.is_omni and design.heat_sinks - lacking >= placement.free_heat_sinks(design)
            self.put(max(roomy, key=self._free), [Fitting(sink, pod=pod)] * size, name="heat sink")

    def _settle_filler(self) -> None:
        known = placement.filler_slots(self.design)
        wanted = {filler: known.get(filler, self.count(filler)) for filler in self._flowing}
        for filler in wanted:
            for code in [code for code in self._codes if self.count(filler, [code])]:
                self.drop(filler, code, max(-self._free(code), self.count(filler) - wanted[filler]))
        for filler in wanted:
            for _ in range(wanted[filler] - self.count(filler)):
                if self._free(code := max(self._codes, key=self._free)) > 0:
                    self.slots[code].append(Fitting(filler))

    def _laid_out(self, code: str) -> tuple[Fitting | None, ...]:
        held, before = self.slots[code], self._before.section(code).slots
        if code != "HD":
            return tuple(held)
        # Under a standard cockpit, the head's one free slot is its fourth.
        built_in = [fitting for fitting in held if fitting.item in placement.COCKPIT_ITEMS]
        if tuple(fitting.item for fitting in built_in) != placement.COCKPIT_SLOTS[systems.STANDARD]["HD"]:
            return before if held == [fitting for fitting in before if fitting] else tuple(held)
        other = next((fitting for fitting in held if fitting.item not in placement.COCKPIT_ITEMS), None)
        return (*built_in[:_FREE_HEAD_SLOT], other, *built_in[_FREE_HEAD_SLOT:])

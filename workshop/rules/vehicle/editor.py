"""The editor's operations on a vehicle."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.designs.catalogue.equipment import Appraisals, Equipment
from campaign.designs.catalogue.unknowns import repriced
from campaign.designs.errors import EditRefused
from campaign.designs.menus import FittedItem, MenuOption
from campaign.designs.sheet import Role, Sheet, Slot
from campaign.designs.tonnage import format_tons
from campaign.designs.unit_kind import Blueprint
from campaign.designs.vehicle import construction, editing
from campaign.designs.vehicle.design import VehicleDesign, VehicleFitting
from campaign.designs.vehicle.frame import VehicleFrame, frame_of
from campaign.designs.vehicle.sizing import Sizer, VehicleMount
from campaign.designs.vehicle.state import VehicleState
from campaign.designs.vehicle.vehicle_sheet import vehicle_sheet


@dataclass(frozen=True)
class VehicleEditor:
    design: VehicleDesign
    appraisals: Appraisals

    free_slots = None  # Its item slots belong to the whole of it.
    help_with_choices = (
        "Ammunition is listed for the weapons that the design carries, and goes into the body."
    )

    @property
    def frame(self) -> VehicleFrame:
        return frame_of(self.design, self.appraisals)

    @property
    def sheet(self) -> Sheet:
        return vehicle_sheet(self.design, self.appraisals)

    @property
    def tons_left(self) -> Fraction:
        return construction.tons_left(self.design, self.appraisals)

    @property
    def slots_left(self) -> int:
        return construction.slots_left(self.design, self.appraisals)

    @property
    def cautions(self) -> list[str]:
        weapons = VehicleState(self.design).weapons
        lacking = {
            "It has no armor.": not self.design.armor_points,
            "It has no weapons.": not weapons,
            **{f"The {each.item.name} has no ammunition.": each.shots_left == 0 for each in weapons},
        }
        return [text for text, is_so in lacking.items() if is_so]

    def contents(self) -> list[FittedItem]:
        return [
            FittedItem(
                mount.item.full_name,
                (mount.slot,),
                mount.item.role,
                mount.item.tons,
                rear=False,
                pod=mount.fitting.pod,
                may_remove=True,
                may_move=editing.may_move(self.design, mount.fitting),
                may_turn=False,
            )
            for mount in self.frame.mounts
        ]

    def choices(self, section: str, chosen: Collection[str] = ()) -> list[MenuOption]:
        sizer = Sizer(self.design, self.frame.engine.tons, self.frame.mounts)

        def option(listed: Equipment) -> MenuOption:
            item = repriced(
                sizer.sized(VehicleMount(Slot(section, 0), VehicleFitting(listed.key), listed)),
                self.appraisals,
            )
            slots = 1 if item.role is Role.AMMO or not item.listing else item.listing.vehicle_slots or 0
            return MenuOption(listed.key, item.full_name, item.loose_part, slots, replace(item, slots=slots))

        return list(map(option, editing.offered(self.design, section, chosen)))

    def places_to_add(self, section: str) -> dict[str, str]:
        return {section: "All in this section"}

    def places_to_move(self, slot: Slot) -> dict[str, str]:
        mounts = (mount for mount in self.frame.mounts if mount.slot == slot)
        codes = (code for mount in mounts for code in editing.places_for(self.design, mount.item))
        return {code: self.design.section_names[code] for code in codes if code != slot.section}

    def add_all(self, keys: Sequence[str], place: str) -> VehicleDesign:
        return editing.add(self.design, keys, place)

    def with_added(self, keys: Sequence[str], place: str) -> "VehicleEditor":
        return replace(self, design=self.add_all(keys, place))

    def swap(self, slot: Slot, key: str) -> VehicleDesign:
        return editing.swap(self.design, slot, key)

    def move(self, slot: Slot, place: str) -> VehicleDesign:
        return editing.move(self.design, slot, place)

    def remove(self, slot: Slot) -> VehicleDesign:
        return editing.remove(self.design, slot)

    def turn(self, slot: Slot) -> VehicleDesign:
        raise EditRefused(
            "A vehicle’s weapon faces the way that its section does. Move it to the rear instead."
        )

    def remount(self, slot: Slot, *, pod: bool) -> VehicleDesign:
        return editing.set_pod(self.design, slot, pod=pod)

    def set_systems(self, walk: int | None, types: Mapping[str, str], sinks: int | None) -> VehicleDesign:
        if sinks is not None:
            raise EditRefused("You cannot set a vehicle’s heat sinks. It gets as many as its weapons need.")
        if types.keys() - {"engine", "turret"} or types.get("turret", "one") not in ("one", "none"):
            raise EditRefused("A vehicle’s systems are its engine, and its turret, which is “one” or “none”.")
        design = self.design if walk is None else editing.set_speed(self.design, walk)
        design = editing.set_engine(design, types.get("engine", design.engine))
        return editing.set_turret(design, has_one=types["turret"] == "one") if "turret" in types else design

    def set_armor(
        self, front: Mapping[str, int], rear: Mapping[str, int], armor: str, *, maximise: bool
    ) -> VehicleDesign:
        if rear:
            raise EditRefused("A vehicle’s rear is a section of its own. Give its points with the others.")
        design = editing.set_armor(self.design, front, armor or self.design.armor)
        return editing.maximise_armor(design, self.appraisals) if maximise else design

    def rename(self, name: str, chassis: str | None = None) -> VehicleDesign:
        return editing.rename(self.design, model=name, chassis=chassis)

    def side_effects(self, changed: Blueprint) -> list[str]:
        if not isinstance(changed, VehicleDesign):
            return []
        was, now = self.frame, frame_of(changed, self.appraisals)
        followers = {
            f"It now has {now.heat_sinks} heat sinks.": was.heat_sinks != now.heat_sinks,
            f"Its power amplifiers now weigh {format_tons(now.amplifier_tons)}.": was.amplifier_tons
            != now.amplifier_tons,
        }
        return [text for text, has_changed in followers.items() if has_changed]

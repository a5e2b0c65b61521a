"""Edits such as a player might make, at random or by naming an item."""

from campaign.designs.mech import editing
from campaign.designs.mech.anatomy import SECTION_CODES, TORSOS
from campaign.designs.vehicle import editing as vehicles


def mech(*items, **kind):
    """A 100 t 'Mech with these items, each in the right torso unless it ends in another section."""
    design = editing.blank_chassis(100, **kind)
    for item in items:
        key, _, place = item.partition(" ")
        design = editing.add(design, key, place or "RT")
    return design


def slot_of(design, name, section=None):
    """The first slot of the first item with that name."""
    placed = (item for item in editing.contents(design) if item.name.startswith(name))
    return next(item.slots[0] for item in placed if section in (None, item.slots[0].section))


def random_edit(design, random):
    """The design after one edit, or as it was if that edit is refused."""
    section, system = random.choice(SECTION_CODES), random.choice(list(editing.System))
    place = random.choice([section, section, section, "RA+RT", "LT+CT", "HD+CT"])
    slot = random.choice([item.slots[0] for item in editing.contents(design) if item.may_remove] or [None])

    def key():
        return random.choice(editing.equipment_choices(design)).key

    edits = [
        lambda: editing.add(design, key(), place),
        lambda: editing.add(
            design, random.choice(["is-ac-20", "is-targeting-computer", "hand-actuator"]), place
        ),
        lambda: editing.remove(design, slot),
        lambda: editing.swap(design, slot, key()),
        lambda: editing.move(design, slot, place),
        lambda: editing.turn(design, slot),
        lambda: editing.set_pod(design, slot, pod=random.random() < 0.5),
        lambda: editing.set_system(design, system, random.choice(list(system.types))),
        lambda: editing.set_walk(design, random.randint(0, 9)),
        lambda: editing.set_heat_sinks(design, random.randint(8, 24)),
        lambda: editing.set_armor(design, section, random.randint(0, 30), 3 * (section in TORSOS)),
        lambda: editing.maximise_armor(design),
    ]
    try:
        return random.choice(edits)()
    except editing.EditRefused:
        return design


def random_vehicle_edit(design, random):
    """The same for a vehicle."""
    code = random.choice(design.codes)
    slot = random.choice([slot for slot, _ in design.fittings()] or [None])

    def key():
        return random.choice(vehicles.offered(design, code)).key

    edits = [
        lambda: vehicles.add(design, [key()], code),
        lambda: vehicles.remove(design, slot),
        lambda: vehicles.swap(design, slot, key()),
        lambda: vehicles.move(design, slot, code),
        lambda: vehicles.set_pod(design, slot, pod=random.random() < 0.5),
        lambda: vehicles.set_engine(design, random.choice(list(vehicles.ENGINES))),
        lambda: vehicles.set_speed(design, design.cruise_mp + random.choice([-1, 1])),
        lambda: vehicles.set_turret(design, has_one=not design.turrets),
        lambda: vehicles.set_armor(design, {code: random.randint(0, 30)}, design.armor),
        lambda: vehicles.set_armor(design, {}, random.choice(list(vehicles.BUILDABLE_ARMORS))),
        lambda: vehicles.maximise_armor(design, {}),
    ]
    try:
        return random.choice(edits)()
    except editing.EditRefused:
        return design

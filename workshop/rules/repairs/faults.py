"""W4: damage counted task by task, so that a repair can be traced to the battle that made it needed."""

from collections import Counter

from campaign.designs.machine import Machine
from workshop.rules.repairs.tasks import ComponentTask, Task, Work, armor_lost, tasks_for

# Structure and a kept limb are mended free, and a roll is only another way to do a replacement's task.
_NEVER_PAID_FOR = (Work.STRUCTURE, Work.LIMB, Work.ROLL)


def faults_of(machine: Machine) -> Counter[str]:
    """By the key of the task that puts it right."""
    tasks = (task for task in tasks_for(machine) if task.work not in _NEVER_PAID_FOR)
    return Counter({task.key: _size(machine, task) for task in tasks})


def _size(machine: Machine, task: Task) -> int:
    """In points of armor, troopers or shots. Any other fault is either there or not."""
    if task.work is Work.ARMOR:
        return armor_lost(machine)
    if task.work is Work.TROOPERS:
        return machine.troopers_lost
    if isinstance(task, ComponentTask) and task.work is Work.AMMO:
        ammunition = task.component
        is_lost = machine.is_absent(ammunition) or machine.hits_on(ammunition)
        return max(ammunition.shots - (0 if is_lost else machine.shots_left(ammunition)), 1)
    return 1

"""V4: a rolled force joins its army as the battle starts. Until then no roster, chart or log can show it."""

from campaign.armies.services import pilots, units
from campaign.core.boundary import Act
from campaign.models import Battle, RolledUnit, Unit
from campaign.rules.jobs import Job


def bring_to_the_field(act: Act, battle: Battle) -> None:
    waiting = RolledUnit.objects.filter(combatant__battle=battle)
    for rolled in waiting.select_related("combatant__army", "design"):
        combatant, design = rolled.combatant, rolled.design
        unit = units.commission(
            act, combatant.army, design, site=battle.site, origin=Unit.Origin.GRANTED, paid=design.cost or 0
        )
        if rolled.pilot_name:
            pilots.enlist(unit, name=rolled.pilot_name, skills=rolled.skills)
        combatant.fieldings.create(campaign=act.campaign, unit=unit, tag=rolled.tag)
        units.set_job(unit, Job.PICKED)
    waiting.delete()

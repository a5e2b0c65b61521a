"""What the workshop hands over to the campaign."""

from campaign.registry import Extension, NavItem, SampleMoment
from campaign.rules.weeks import Stage
from workshop.selectors import repairs
from workshop.services import sample, structure
from workshop.views import panels

EXTENSION = Extension(
    nav=[NavItem("Workshop", "workshop:index", "wrench")],
    rules_template="workshop/rules.html",
    sample_steps={SampleMoment.AFTER_FIRST_BATTLE: sample.repair_the_rival},
    week_steps={Stage.STRUCTURE_REPAIR: structure.mend_at_factories},
    units_at_rest=structure.mend,
    waiting=repairs.waiting,
    dashboard_panel=panels.for_dashboard,
    army_panel=panels.for_army,
    unit_panel=panels.for_unit,
)

"""The server's CPU for the pages that search the whole equipment list."""

from django.conf import settings
from django.test.utils import override_settings

from campaign.core.boundary import acting
from campaign.gm.services.campaigns import change_house_rules
from campaign.market.selectors.market import outreach
from tests.benchmarks.figures import Figure
from tests.benchmarks.pages import EMPTY, client_for, cpu_of_each
from tests.support.campaigns.veteran import veteran
from tests.support.pages.visitor import Visitor
from tests.support.servers.installation import Installation
from workshop.services import drafts

BASKET = {"is-medium-laser": 1, "is-lrm-5": 1, "is-lrm-5-ammo": 1}


def measure(folder):
    stormcrow = Installation(folder)
    with stormcrow.serving() as site:
        with stormcrow.console() as call:
            pages = call(_pages)
        visits = {name: (client_for(site, session), url) for name, (session, url) in pages.items()}
        cpu = cpu_of_each(stormcrow.server, visits)
    yield Figure(f"{EMPTY}: CPU", empty := cpu.pop(EMPTY), "ms")
    for name, spent in cpu.items():
        yield Figure(f"{name}: CPU over the empty page's", spent / empty, "times", 8)


@override_settings(ALLOWED_HOSTS=["testserver"])
def _pages():
    """For an army of 10 units. Clan goods are sold, and every part's year has to be checked."""
    played = veteran(army_count=2, units_each=10, week_count=1)
    army, campaign = played.armies[0], played.campaign
    with acting(campaign.pk, played.gm) as act:
        change_house_rules(act, clan_goods=True, latest_year=3150)
        draft = drafts.start_refit(act, unit=army.units.earliest("pk"))
    browsing, buying = Visitor(army.player, campaign.pk), Visitor(army.player, campaign.pk)
    gm, site = Visitor(played.gm, campaign.pk), outreach(campaign)
    shop = browsing.url("campaign:buy_parts", army, site)
    picker = browsing.url("workshop:draft_add", draft, "LT")
    weapon = next(c for c in draft.unit.design.sheet.components if c.role == "weapon")
    for url in (shop, picker):
        page = buying.post(url, **BASKET)
        assert "Remove LRM 5 Ammo" in page.text
        assert "notice error" not in page.text
    pages = {
        EMPTY: (gm, "/accounts/logout/"),
        "shop": (browsing, shop),
        "shop, search and basket": (buying, f"{shop}?words=laser"),
        "picker": (browsing, picker),
        "picker, search and basket": (buying, f"{picker}?words=laser"),
        "picker, to swap": (browsing, browsing.url("workshop:draft_item", draft, *weapon.slot)),
        "GM's offer": (gm, gm.url("campaign:offer_part")),
        "GM's correction": (gm, gm.url("campaign:correct_stores", army, site)),
    }
    cookie = settings.SESSION_COOKIE_NAME
    return {name: (visitor.client.cookies[cookie].value, url) for name, (visitor, url) in pages.items()}

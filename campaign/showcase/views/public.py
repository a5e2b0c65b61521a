"""The public page: the campaign, each army and each battle, with a preview for a link to each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaign.armies.views.livery import insignia_of
from campaign.models import Army, Campaign, PublicPage
from campaign.rules.battles.story import ArmyStanding
from campaign.rules.words import counted, listed
from campaign.showcase import preview_picture, selectors
from campaign.showcase.selectors import ShownArmy, ShownBattle
from campaign.showcase.views.access import public_view
from campaign.web.pages import absolute_url, paged

BATTLES_ON_A_PAGE = 10
UNITS_ON_A_PAGE = 60


@dataclass(frozen=True)
class LinkPreview:
    eyebrow: str
    title: str
    caption: str  # One line, which is also in the picture.
    more: str
    armies: Sequence[Army]

    def as_picture(self) -> HttpResponse:
        png = preview_picture.draw(
            eyebrow=self.eyebrow, title=self.title, caption=self.caption, armies=self.armies
        )
        return HttpResponse(png, content_type="image/png")


def _show(
    request: HttpRequest, page: PublicPage, name: str, preview: LinkPreview, **context: Any
) -> HttpResponse:
    """The template is not given the request, so it cannot show the reader's account to the next reader."""
    frame = {
        "public_page": page,
        "campaign": page.campaign,
        "preview": preview,
        "address": absolute_url(request, request.path),
        "picture_size": (preview_picture.WIDTH, preview_picture.HEIGHT),
    }
    return HttpResponse(render_to_string(f"campaign/showcase/{name}.html", frame | context))


@public_view
def campaign(request: HttpRequest, page: PublicPage) -> HttpResponse:
    standings = selectors.standings(page.campaign)
    battles = paged(request, selectors.battles_fought(page.campaign), size=BATTLES_ON_A_PAGE)
    return _show(
        request,
        page,
        "campaign",
        _preview_of_campaign(page.campaign, standings),
        standings=standings,
        armies=selectors.shown_armies(selectors.active_armies(page.campaign), standings),
        rows=battles,
        battles=selectors.shown_battles(battles),
    )


@public_view
def campaign_picture(request: HttpRequest, page: PublicPage) -> HttpResponse:
    return _preview_of_campaign(page.campaign, selectors.standings(page.campaign)).as_picture()


def _preview_of_campaign(campaign: Campaign, standings: Sequence[tuple[Army, ArmyStanding]]) -> LinkPreview:
    armies = list(selectors.active_armies(campaign))
    battles = counted(selectors.battles_fought(campaign).count(), "battle")
    leaders = [army for army, row in standings if row.rank == standings[0][1].rank]
    return LinkPreview(
        eyebrow=f"Week {campaign.week}",
        title=campaign.name,
        caption=f"{counted(len(armies), 'army', 'armies')}, and {battles} fought.",
        more=f"In the lead: {listed(leaders)}." if leaders else "",
        armies=sorted(armies, key=lambda army: army not in leaders),
    )


@public_view
def army(request: HttpRequest, page: PublicPage, army_id: int) -> HttpResponse:
    shown = _find_army(page, army_id)
    units = paged(request, selectors.roster(shown.army), size=UNITS_ON_A_PAGE)
    battles = selectors.battles_fought(page.campaign).filter(combatants__army=shown.army)[:BATTLES_ON_A_PAGE]
    preview = _preview_of_army(page.campaign, shown)
    return _show(
        request, page, "army", preview, shown=shown, rows=units, battles=selectors.shown_battles(battles)
    )


@public_view
def army_picture(request: HttpRequest, page: PublicPage, army_id: int) -> HttpResponse:
    return _preview_of_army(page.campaign, _find_army(page, army_id)).as_picture()


@public_view
def insignia(request: HttpRequest, page: PublicPage, army_id: int) -> HttpResponse:
    return insignia_of(get_object_or_404(selectors.armies_in_sight(page.campaign), pk=army_id))


def _find_army(page: PublicPage, army_id: int) -> ShownArmy:
    found = selectors.active_armies(page.campaign).filter(pk=army_id)
    get_object_or_404(found)
    return selectors.shown_armies(found, selectors.standings(page.campaign))[0]


def _preview_of_army(campaign: Campaign, shown: ShownArmy) -> LinkPreview:
    caption = f"{counted(shown.unit_count, 'unit')}."
    if row := shown.standing:
        caption += f" Battles: {row.won} won, {row.drawn} drawn, {row.lost} lost."
    return LinkPreview(campaign.name, shown.army.name, caption, shown.army.story, [shown.army])


@public_view
def battle(request: HttpRequest, page: PublicPage, battle_id: int) -> HttpResponse:
    shown = _find_battle(page, battle_id)
    return _show(request, page, "battle", _preview_of_battle(page.campaign, shown), shown=shown)


@public_view
def battle_picture(request: HttpRequest, page: PublicPage, battle_id: int) -> HttpResponse:
    return _preview_of_battle(page.campaign, _find_battle(page, battle_id)).as_picture()


def _find_battle(page: PublicPage, battle_id: int) -> ShownBattle:
    found = get_object_or_404(selectors.battles_fought(page.campaign), pk=battle_id)
    return selectors.shown_battles([found])[0]


def _preview_of_battle(campaign: Campaign, shown: ShownBattle) -> LinkPreview:
    battle, story = shown.battle, shown.story
    return LinkPreview(
        eyebrow=f"{campaign} · Week {battle.week}",
        title=battle.name,
        caption=story.result or f"A battle at {battle.site}.",
        more=" ".join((*story.kills, *story.losses)),
        armies=shown.armies,
    )

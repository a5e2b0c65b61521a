"""The tags and filters that every template has without loading them."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.forms import BaseForm
from django.template import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.armies.views.damage_diagram import DamageDiagram, draw
from campaign.armies.views.emblem import Emblem
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component
from campaign.models import Army, Combatant, Design, Membership
from campaign.rules import words
from campaign.rules.dice import chance_of_at_least
from campaign.web.edit_form import EditForm
from campaign.web.markdown import to_html
from campaign.web.pages import absolute_url

register = template.Library()

_PIPS = {
    1: [(10, 10)],
    2: [(6, 14), (14, 6)],
    3: [(5.5, 14.5), (10, 10), (14.5, 5.5)],
    4: [(6, 6), (14, 6), (6, 14), (14, 14)],
    5: [(5.5, 5.5), (14.5, 5.5), (10, 10), (5.5, 14.5), (14.5, 14.5)],
    6: [(6, 5.2), (14, 5.2), (6, 10), (14, 10), (6, 14.8), (14, 14.8)],
}


@register.filter
def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


@register.filter
def decimal(value: Fraction) -> str:
    """To four places at most."""
    return f"{float(value):,.4f}".rstrip("0").rstrip(".").replace("-", "−")


@register.filter
def modifier(to_hit: str) -> str:
    """A weapon's, which may be one for each range: “+1”, or “−3/−2/−1”."""
    return "/".join(signed(int(each)) for each in to_hit.split("/"))


@register.filter
def signed(value: int) -> str:
    return f"{value:+,}".replace("-", "−") if value else "0"


@register.filter
def tons(value: Decimal | Fraction | int) -> str:
    return words.tonnage(Fraction(value))


@register.filter
def unsigned(value: Fraction | int) -> Fraction | int:
    return -value if value < 0 else value


@register.filter
def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


@register.filter
def odds(target: int) -> str:
    """The chance of that or more on 2d6."""
    return percent(chance_of_at_least(target))


@register.filter
def listed(things: Iterable[object]) -> str:
    return words.listed(things)


@register.filter
def markdown(text: str) -> SafeString:
    """Put it in an element of the class `prose`."""
    return to_html(text)


@register.filter
def options(groups: Iterable[tuple[str | None, list[dict[str, Any]], int]]) -> SafeString:
    """The contents of a `Select` widget."""

    def drawn(heading: str | None, choices: list[dict[str, Any]]) -> SafeString:
        rows = ((each["value"], " selected" if each["selected"] else "", each["label"]) for each in choices)
        listed = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        return format_html('<optgroup label="{}">{}</optgroup>', heading, listed) if heading else listed

    return SafeString("\n".join(drawn(heading, choices) for heading, choices, _ in groups))


@register.filter
def where_to_state(design: Design, component: Component) -> str:
    return design.where_to_state(component)


@register.filter
def sees(member: Membership, army: Army) -> bool:
    return member.sees(army)


@register.filter
def commands(member: Membership, army: Army) -> bool:
    return member.commands(army)


@register.filter
def plays_side(member: Membership, combatant: Combatant) -> bool:
    return combatant.is_played_by(member) and not member.campaign.is_archived


@register.simple_tag(takes_context=True)
def money(context: Context, amount: int) -> SafeString:
    return format_html('<span class="money">{}</span>', context["campaign"].money(amount))


@register.simple_tag
def bv(value: int | None, after: str = "") -> str:
    """Nothing at all for a missing one. `after` is the separator to put before one that is there."""
    return "" if value is None else format_html('{}<span class="money">BV {}</span>', after, number(value))


@register.simple_tag(takes_context=True)
def when(context: Context, moment: datetime) -> SafeString:
    """In the campaign's zone, until the browser rewrites it in the reader's."""
    local = moment.astimezone(ZoneInfo(context["campaign"].time_zone))
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), f"{local:%a %d %b, %H:%M %Z}")


@register.simple_tag(takes_context=True)
def rule(context: Context, code: str) -> SafeString:
    return _rule(context["campaign"].pk, code)


@lru_cache(maxsize=1024)  # A ledger has one on each line.
def _rule(campaign_id: int, code: str) -> SafeString:
    page = reverse("campaign:rules", args=[campaign_id])
    return format_html('<a class="rule" href="{0}#{1}" aria-label="Rule {1}">{1}</a>', page, code)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.inclusion_tag("parts/form_keys.html", takes_context=True)
def form_keys(context: Context, confirm: str = "", form: BaseForm | None = None) -> dict[str, Any]:
    """Goes in every form that posts: the CSRF token, the one-time key and any question to ask first.

    An `EditForm` adds what it is based on. Name it if it is not the page's `form`.
    """
    form = form or context.get("form")
    return {
        "key": secrets.token_urlsafe(12),
        "confirm": confirm,
        "edited": form if isinstance(form, EditForm) else None,
        "edited_name": type(form).__name__,
    }


@register.inclusion_tag("parts/button.html")
def button(
    label: str, route: str, *ids: Any, style: str = "", confirm: str = "", **fields: Any
) -> dict[str, Any]:
    """A form that is one button. Further keywords become hidden fields."""
    return {
        "label": label,
        "url": reverse(route, args=ids),
        "style": style,
        "confirm": confirm,
        "fields": fields,
    }


@register.simple_tag
def dice(faces: Sequence[int], sides: int = 6, size: str = "") -> SafeString:
    return _dice(tuple(faces), sides, size)


@lru_cache(maxsize=256)
def _dice(faces: tuple[int, ...], sides: int, size: str) -> SafeString:
    drawn = [{"face": face, "pips": _PIPS[face] if sides == 6 else None} for face in faces]
    return render_to_string(
        "parts/dice.html", {"label": f"Rolled {words.listed(faces)}", "dice": drawn, "size": size}
    )


@register.simple_tag(takes_context=True)
def absolute(context: Context, path: str) -> str:
    return absolute_url(context["request"], path)


@register.simple_tag(takes_context=True)
def emblem(context: Context, army: Army, size: str = "") -> SafeString:
    """Put the army's name beside it, since a screen reader skips it."""
    return _emblem(Emblem.of(army, context.get("public_page")), size)


@lru_cache(maxsize=256)
def _emblem(drawn: Emblem, size: str) -> SafeString:
    return render_to_string("parts/emblem.html", {"emblem": drawn, "size": size})


@register.simple_tag(takes_context=True)
def figure(
    context: Context, machine: Machine, size: str = "", linked: bool = False, army: Army | None = None
) -> SafeString:
    """`size="thumb"` leaves the numbers out; `linked` makes each section lead to its place on the sheet.

    With an `army`, it stands on that army's colour, under its emblem.
    """
    return _figure(draw(machine), size, linked, Emblem.of(army, context.get("public_page")) if army else None)


@lru_cache(maxsize=512)
def _figure(drawn: DamageDiagram, size: str, linked: bool, owner: Emblem | None) -> SafeString:
    context = {"figure": drawn, "size": size, "linked": linked, "emblem": owner}
    return render_to_string("parts/damage_diagram.html", context)

"""The GM's forms for one design, most of them for typing in a plain design."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaign.designs.catalogue.equipment import UnknownKind
from campaign.designs.plain.design import CORE_NUMBER, PlainComponent, PlainDesign, PlainSection
from campaign.designs.sheet import Category
from campaign.library.forms.designs import (
    ComponentForm,
    DesignTermsForm,
    ItemPriceForm,
    PlainDesignForm,
    SectionForm,
)
from campaign.library.selectors import library
from campaign.library.selectors.plain_designs import plain_of, plain_rows
from campaign.library.services import library as services
from campaign.library.services import plain_designs
from campaign.library.services.refresh import prices
from campaign.library.views.library import back_to_library
from campaign.models import Design, Membership
from campaign.web.access import find, gm_view
from campaign.web.pages import Link, back_to, url
from campaign.web.submitting import form_page, perform, posted


def _plain_design(member: Membership, design_id: int) -> Design:
    return find(member, plain_rows(), design_id)


def _values_of(pieces: Iterable[PlainSection | PlainComponent], number: int | None) -> dict[str, Any]:
    found = [asdict(piece) for piece in pieces if piece.number == number]
    if number is not None and not found:
        raise Http404
    return found[0] if found else {}


@gm_view
def create(request: HttpRequest, member: Membership) -> HttpResponse:
    form = PlainDesignForm(posted(request), campaign=member.campaign)
    form.initial["faction"] = request.GET.get("faction")
    return form_page(
        request,
        member,
        form,
        plain_designs.create,
        then=Design.get_absolute_url,
        title="Add a plain design",
        intro=(
            "A plain design is a unit that you type in by hand, such as a StarMarines tank. "
            "Only the name is required. You can add its sections and weapons on the next page."
        ),
        button="Add the design",
        back=back_to_library(member),
    )


@gm_view
def edit(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, Design, design_id)
    is_plain = isinstance(design.blueprint, PlainDesign)
    form_class = PlainDesignForm if is_plain else DesignTermsForm
    form = form_class(posted(request), campaign=member.campaign, row=design)
    command = plain_designs.edit if is_plain else services.set_terms
    back = back_to(design)
    return form_page(
        request,
        member,
        form,
        command.given(design=design),
        then=back.url,
        title=f"Edit {design}",
        button="Save",
        back=back,
    )


@gm_view
def remove(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, Design, design_id)
    return perform(
        request,
        member,
        services.remove.given(design=design),
        then=back_to_library(member).url,
        refused=design.get_absolute_url(),
    )


@gm_view
def price_item(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, Design, design_id)
    item = next((item for item in design.unlisted if item["key"] == request.GET.get("item")), None)
    if item is None:
        raise Http404
    row = library.item_price(member.campaign, item["key"])
    form = ItemPriceForm(posted(request), kind=UnknownKind(item["kind"]), row=row)
    the_list = Link("Items without a price", url(member, "campaign:unpriced"))
    back = the_list if request.GET.get("from") == "list" else back_to(design)
    return form_page(
        request,
        member,
        form,
        services.price_item.given(key=item["key"], name=item["name"]),
        then=back.url,
        title=f"Set a price for {item['name']}",
        intro="This price applies to every design that carries the item, and to repairs.",
        button="Save the price",
        back=back,
    )


@gm_view
def use_list_price(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design, key = find(member, Design, design_id), request.POST.get("item", "")
    return perform(
        request,
        member,
        prices.use_list_price.given(design=design, key=key),
        then=design.get_absolute_url(),
    )


@gm_view
def section(
    request: HttpRequest, member: Membership, design_id: int, number: int | None = None
) -> HttpResponse:
    design = _plain_design(member, design_id)
    form = SectionForm(posted(request), initial=_values_of(plain_of(design).sections, number))
    if number == CORE_NUMBER:
        del form.fields["price"]  # A lost core cannot be replaced.
    return form_page(
        request,
        member,
        form,
        plain_designs.save_section.given(design=design, number=number),
        then=design.get_absolute_url(),
        template="campaign/library/design_piece.html",
        title="Edit a section" if number else "Add a section",
        button="Save the section",
        back=back_to(design),
        design=design,
        removable=None if number == CORE_NUMBER else number,
    )


@gm_view
def component(
    request: HttpRequest, member: Membership, design_id: int, number: int | None = None
) -> HttpResponse:
    design = _plain_design(member, design_id)
    initial: dict[str, Any] = {"section": request.GET.get("section")}
    back = back_to(design)
    title = f"Edit a component of {design}" if number else f"Add a component or weapon to {design}"
    intro, button = "", "Save the component"
    if "mount" in request.GET:  # Reached from a faction's list of mounts.
        title, button = f"Add a mount to {design}", "Add the mount"
        intro = (
            "Enter the name, kind and price of the weapon that this vehicle normally carries. A buyer whose "
            "armoury lacks that weapon gets the one of the same kind that is nearest in price."
        )
        initial["category"] = Category.BALLISTIC
        back = back_to(design.faction) if design.faction else back
    initial |= _values_of(plain_of(design).components, number)
    form = ComponentForm(posted(request), plain=plain_of(design), initial=initial)
    return form_page(
        request,
        member,
        form,
        plain_designs.save_component.given(design=design, number=number),
        then=back.url,
        template="campaign/library/design_piece.html",
        title=title,
        intro=intro,
        button=button,
        back=back,
        design=design,
        removable=number,
    )


@gm_view
def remove_piece(request: HttpRequest, member: Membership, design_id: int, number: int) -> HttpResponse:
    design = _plain_design(member, design_id)
    return perform(
        request,
        member,
        plain_designs.remove_piece.given(design=design, number=number),
        then=design.get_absolute_url(),
    )

"""The editor's pages. Each makes one change, and returns to the draft."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache

from campaign.core.commands import Command
from campaign.designs.catalogue.traits import Trait
from campaign.designs.errors import EditRefused
from campaign.designs.menus import MenuOption
from campaign.designs.sheet import Slot
from campaign.market.forms.baskets import BasketForm
from campaign.market.views.baskets import Basket
from campaign.market.views.shelves import Shelves
from campaign.models import Membership
from campaign.web import archived
from campaign.web.access import Gone, member_view
from campaign.web.pages import page
from campaign.web.submitting import form_page, perform, posted, submit
from workshop.forms.drafts import ItemForm
from workshop.models import Draft
from workshop.rules.editors import Editor
from workshop.rules.kinds import rules_for
from workshop.selectors.draft_parts import parts_for
from workshop.selectors.drafts import combat_figures, editor_for
from workshop.services import editing
from workshop.views.drafts import back_to_draft, commanded_draft

_NOTHING_TO_CHOOSE = (
    "There is nothing to choose from. Ask the GM to add components with prices to the library’s designs."
)


def _picker(request: HttpRequest, draft: Draft, choices: list[MenuOption]) -> dict[str, Any]:
    at_hand = parts_for(draft)
    parts = {choice.key: choice.part for choice in choices}
    shelves = Shelves(
        parts,
        {key for key, part in parts.items() if part.key in at_hand.stock},
        f"In your stores at {at_hand.store.site}",
        stock=at_hand.stock,
        price=at_hand.price,
        items={choice.key: choice.item for choice in choices},
        why_withheld=at_hand.why_not_offered,
    )
    return {"found": shelves.search(request), "if_empty": _NOTHING_TO_CHOOSE}


def _back_to_section(request: HttpRequest, draft: Draft, section: str, side_effects: list[str]) -> str:
    """Unless there is something to read at the top of the page."""
    for side_effect in side_effects:
        messages.info(request, side_effect)
    return draft.get_absolute_url() + ("" if side_effects else f"#section-{section}")


def _with_basket(editor: Editor, form: BasketForm, place: str) -> tuple[Editor, str]:
    """The draft as it would be with the basket's parts in it, or else as it is and why they cannot go in."""
    for field in form:
        if field.errors:
            return editor, f"{field.label}: {field.errors[0]}"
    keys = [key for key in form.fields for _ in range(form.cleaned_data[key] or 0)]
    try:
        return (editor.with_added(keys, place) if keys else editor), ""
    except EditRefused as refusal:
        return editor, str(refusal)


@never_cache  # Back must show the basket as it is now.
@member_view
def add(request: HttpRequest, member: Membership, draft_id: int, section: str) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    editor, basket = editor_for(draft), Basket(request)
    names = {each.code: each.name.lower() for each in editor.sheet.sections}
    if section not in names:
        raise Http404
    choices = editor.choices(section, basket.keys_named)
    parts = {choice.key: choice.part for choice in choices}
    if answer := archived.turn_away(request, member) or basket.update(parts, carry=["place"]):
        return answer
    place = request.POST.get("place") or request.GET.get("place") or section
    form = BasketForm(basket.counts, parts=parts, most=editing.MOST_OF_ONE_ITEM)
    if "commit" in request.POST:
        command = editing.add_items.given(draft=draft, revision=request.POST.get("revision"), place=place)
        if done := submit(
            request, member, form, command, then=partial(_back_to_section, request, draft, section)
        ):
            return basket.emptied_by(done)
    items = (choice.item for choice in choices if choice.key in form.fields)
    may_split = any(item and Trait.SPLITTABLE in item.traits for item in items)
    editor, problem = _with_basket(editor, form, place)
    return page(
        request,
        member,
        "workshop/editor_add.html",
        title=f"Add to the {names[section]}",
        back=back_to_draft(draft),
        button=f"Fit to the {names[section]}",
        draft=draft,
        editor=editor,
        figures=combat_figures(draft, editor.design),
        free_here=(editor.free_slots or {}).get(section),
        basket=basket,
        form=form,
        problem=problem,
        place=place,
        places=editor.places_to_add(section) if may_split else {},
        **_picker(request, draft, choices),
    )


@member_view
def item(request: HttpRequest, member: Membership, draft_id: int, section: str, number: int) -> HttpResponse:
    draft, slot = commanded_draft(member, draft_id), Slot(section, number)
    if request.method == "POST":
        # A stale page may name a slot that now holds something else, so it goes back to the draft.
        is_current = request.POST.get("revision") == str(draft.revision)
        return perform(
            request,
            member,
            editing.change_item.given(draft=draft, section=section, number=number),
            then=partial(_back_to_section, request, draft, section),
            refused=request.get_full_path() if is_current else draft.get_absolute_url(),
            form=ItemForm(request.POST, draft=draft),
        )
    editor = editor_for(draft)
    placed = next((each for each in editor.contents() if slot in each.slots and each.may_remove), None)
    if placed is None or request.GET.get("revision") not in (None, str(draft.revision)):
        raise Gone(
            "The draft has changed since you opened that link. Choose the item again.",
            instead=draft.get_absolute_url(),
        )
    facing = ", facing the rear" if placed.rear else ""
    return page(
        request,
        member,
        "workshop/editor_item.html",
        title=placed.name,
        intro=f"In the {editor.sheet.section(section).name.lower()}{facing}.",
        back=back_to_draft(draft),
        draft=draft,
        editor=editor,
        item=placed,
        places=editor.places_to_move(slot) if placed.may_move else {},
        figures=combat_figures(draft, editor.design),
        **_picker(request, draft, editor.choices(section) if placed.may_move else []),
    )


def _form_page(
    request: HttpRequest, member: Membership, draft_id: int, name: str, command: Command[..., list[str]]
) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    editor = editor_for(draft)
    if (path := rules_for(editor.design).forms.get(name)) is None:
        raise Http404
    form = import_string(path)(posted(request), draft=draft, editor=editor)
    return form_page(
        request,
        member,
        form,
        command.given(draft=draft),
        then=draft.get_absolute_url(),
        back=back_to_draft(draft),
        editor=editor,
        figures=combat_figures(draft, editor.design),
        **form.page,
    )


@member_view
def rename(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    return _form_page(request, member, draft_id, "name", editing.rename)


@member_view
def systems(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    return _form_page(request, member, draft_id, "systems", editing.set_systems)


@member_view
def armor(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    return _form_page(request, member, draft_id, "armor", editing.set_armor)

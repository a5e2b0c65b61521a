"""A draft's own page, with its class and price, and what can be done to it as a whole."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse

from campaign.designs.condition import Condition, SectionState
from campaign.designs.identity import construction_digest
from campaign.designs.menus import FittedItem
from campaign.designs.sheet import Role, Section
from campaign.library.selectors import library
from campaign.models import Membership
from campaign.rules.refusal import Refusal
from campaign.web import archived
from campaign.web.access import Gone, find, gm_view, member_view, require_command
from campaign.web.downloads import design_download
from campaign.web.pages import Link, live_page, page, url
from campaign.web.submitting import form_page, perform, posted
from workshop.forms.drafts import ChangedUnitForm, DraftForm
from workshop.forms.factory_orders import ClassRulingForm
from workshop.models import Draft
from workshop.rules.editors import Editor
from workshop.rules.kinds import rules_for
from workshop.selectors import drafts, quotes
from workshop.services import drafts as services
from workshop.services import editing


@dataclass(frozen=True)
class SectionContents:
    section: Section
    items: list[FittedItem]
    filler_slots: int
    free_slots: int | None
    is_lost: bool


def commanded_draft(member: Membership, draft_id: int) -> Draft:
    try:
        draft = find(member, drafts.drafts(), draft_id)
    except Http404:
        why = "That draft has been ordered or discarded. Orders are in the factory’s queue."
        raise Gone(why, instead=url(member, "workshop:index")) from None
    require_command(member, draft.army)
    return draft


def back_to_draft(draft: Draft) -> Link:
    return Link("The draft", draft.get_absolute_url())


def _section_contents(draft: Draft, editor: Editor) -> list[SectionContents]:
    contents, free = editor.contents(), editor.free_slots or {}
    condition = draft.unit.condition if draft.unit else Condition()
    sections = []
    for section in editor.sheet.sections:
        code = section.code
        here = [item for item in contents if any(slot.section == code for slot in item.slots)]
        filler = sum(slot.section == code for item in here if item.role is Role.FILLER for slot in item.slots)
        items = [item for item in here if item.role is not Role.FILLER]
        is_lost = condition.section(code).state is not SectionState.PRESENT
        sections.append(SectionContents(section, items, filler, free.get(code), is_lost))
    return sections


@member_view
def detail(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    if turned_away := archived.turn_away(request, member):
        return turned_away
    try:
        plan = quotes.plan_order(member.campaign, draft)
    except Refusal as refusal:  # The GM has since changed the design that it started from.
        return page(request, member, "workshop/draft_outdated.html", draft=draft, refusal=refusal)
    editor = drafts.editor_for(draft)
    return live_page(
        request,
        member,
        rules_for(editor.design).draft_template,
        draft=draft,
        editor=editor,
        bays=_section_contents(draft, editor),
        plan=plan,
        figures=drafts.combat_figures(draft, editor.design),
        unit_construction=draft.unit and construction_digest(draft.unit.design.blueprint),
        saving=quotes.saving(member.campaign, draft, plan),
    )


@member_view
def save_the_fee(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    form = DraftForm(request.POST, draft=draft)
    command = editing.leave_out_costly_changes.given(draft=draft)
    return perform(request, member, command, then=draft.get_absolute_url(), form=form)


@member_view
def undo(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    form = DraftForm(request.POST, draft=draft)
    return perform(
        request,
        member,
        services.undo.given(draft=draft),
        then=draft.get_absolute_url(),
        form=form,
    )


@member_view
def keep(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    form = ChangedUnitForm(request.POST, draft=draft)
    return perform(
        request,
        member,
        services.accept_changed_unit.given(draft=draft),
        then=draft.get_absolute_url(),
        form=form,
    )


@gm_view
def override_class(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    form = ClassRulingForm(posted(request), draft=draft)
    return form_page(
        request,
        member,
        form,
        services.override_class.given(draft=draft),
        then=draft.get_absolute_url(),
        title="Override the class",
        intro="The class that you choose applies until the draft is next edited.",
        button="Set the class",
        back=back_to_draft(draft),
    )


@member_view
def discard(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    return perform(request, member, services.discard.given(draft=draft), then=url(member, "workshop:index"))


@member_view
def download(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft = commanded_draft(member, draft_id)
    blueprint = drafts.target_of(draft, draft.blueprint, library.appraisals(member.campaign)).blueprint
    return design_download(blueprint)

"""The Fixers' own pages: their auctions, their table and the GM's price list."""

from django.http import Http404, HttpRequest, HttpResponse

from auctions.forms.opening import OpenForm
from auctions.forms.table import CellForm, FillForm, NormalCostsForm
from auctions.models import Auction
from auctions.rules.table import CELLS, FACES
from auctions.selectors import auctions, table, wrecks
from auctions.services import opening
from auctions.services import table as services
from auctions.views import table_board
from campaign.library.forms.search import SearchForm
from campaign.library.selectors import library
from campaign.models import Membership
from campaign.web.access import gm_view, member_view
from campaign.web.pages import Link, live_page, page, paged, url
from campaign.web.submitting import form_page, perform, posted, submit


def _back(member: Membership) -> Link:
    return Link("Auctions", url(member, "auctions:index"))


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    cells = table.cells(member.campaign)
    everything = auctions.with_progress(member.campaign)
    return live_page(
        request,
        member,
        "auctions/index.html",
        open_auctions=everything.filter(stage__in=Auction.OPEN),
        rows=paged(request, everything.exclude(stage__in=Auction.OPEN)),
        wrecks=wrecks.with_their_auctions(member.campaign),
        board=table_board.draw({dice: str(cell) for dice, cell in cells.items()}),
        gaps=len(CELLS) - len(cells),
        unpriced=len({cell.design for cell in cells.values() if cell.design.normal_cost is None}),
    )


@gm_view
def open_auction(request: HttpRequest, member: Membership) -> HttpResponse:
    form = OpenForm(posted(request), campaign=member.campaign)
    if "battle" in request.GET:
        form.initial["battle"] = request.GET["battle"]
    return form_page(
        request,
        member,
        form,
        opening.open_for_battle if request.POST.get("battle") else opening.open_among,
        then=Auction.get_absolute_url,
        template="auctions/open.html",
        title="Open an auction",
        intro="The Fixers auction repaired wrecks to the armies. "
        "They bring 2 to 12 lots of one to three units each.",
        button="Open the auction",
        back=_back(member),
        gaps=table.gap_count(member.campaign),
        penniless=form.armies_that_cannot_pay(),
    )


def _table_page(request: HttpRequest, member: Membership, form: FillForm) -> HttpResponse:
    cells = table.cells(member.campaign)
    return page(
        request,
        member,
        "auctions/table.html",
        title="The Fixer table",
        intro="The Fixers roll two dice on this table to choose each lot that they bring to an auction."
        + (" Any salvage that they hold is sold first." if member.campaign.wrecks_return else ""),
        back=_back(member),
        form=form,
        groups=[[((first, second), cells.get((first, second))) for second in FACES] for first in FACES],
        may_restore=member.is_gm and table.differs_from_published(member.campaign, cells),
        gaps=len(CELLS) - len(cells),
    )


@member_view
def show_table(request: HttpRequest, member: Membership) -> HttpResponse:
    return _table_page(request, member, FillForm(initial={"latest_year": member.campaign.latest_year}))


@gm_view
def fill_table(request: HttpRequest, member: Membership) -> HttpResponse:
    return _fill(request, member, replace_all=False)


@gm_view
def replace_table(request: HttpRequest, member: Membership) -> HttpResponse:
    return _fill(request, member, replace_all=True)


def _fill(request: HttpRequest, member: Membership, *, replace_all: bool) -> HttpResponse:
    form = FillForm(posted(request))
    done = submit(
        request,
        member,
        form,
        services.fill.given(replace_all=replace_all),
        then=url(member, "auctions:table"),
    )
    return done or _table_page(request, member, form)


@gm_view
def restore_table(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, services.restore_published, then=url(member, "auctions:table"))


@gm_view
def edit_cell(request: HttpRequest, member: Membership, first: int, second: int) -> HttpResponse:
    dice = (first, second)
    if dice not in CELLS:
        raise Http404
    cell = table.cells(member.campaign).get(dice)
    initial = {"design": cell.design_id, "count": cell.count} if cell else {}
    form = CellForm(posted(request), campaign=member.campaign, initial=initial)
    search = SearchForm(request.GET, campaign=member.campaign)
    designs = library.search(member.campaign, search.search()).defer("spec")
    back = Link("The Fixer table", url(member, "auctions:table"))
    return form_page(
        request,
        member,
        form,
        services.set_cell.given(dice=dice),
        then=f"{back.url}#row-{first}",
        template="auctions/cell.html",
        title=f"Cell {first}-{second}",
        intro=f"It holds {cell}." if cell else "It is empty.",
        back=back,
        cell=cell,
        search=search,
        rows=paged(request, designs.exclude(pk=cell.design_id) if cell else designs),
    )


@gm_view
def price_list(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NormalCostsForm(posted(request), designs=table.price_list(member.campaign))
    return form_page(
        request,
        member,
        form,
        services.state_normal_costs,
        then=request.path,
        template="auctions/prices.html",
        title="Price list",
        intro=(
            "A normal cost is the usual price of one vehicle. If a lot gets only one bid, that bid must "
            "reach half of its normal cost. Changes also apply to unfinished lots in open auctions."
        ),
        back=_back(member),
    )

from ninja import Query
from pydantic import Field

from campaign.api.access import ApiRequest
from campaign.api.paging import Paged, Paging, page_of
from campaign.api.routing import ApiRouter
from campaign.api.schemas.library import DesignOut
from campaign.library.selectors import library
from campaign.rules.inputs import OptionalName
from campaign.web.access import find

router = ApiRouter(tags=["Library"])


class LibraryPaging(Paging):
    search: OptionalName = Field("", description="Only the designs with all of these words in their name.")


@router.reads("/designs", page_of(DesignOut))
def list_designs(request: ApiRequest, paging: Query[LibraryPaging]) -> Paged[DesignOut]:
    """The library, by name. It leaves out the armies’ custom designs."""
    found = library.search(request.auth.member.campaign, library.Search(paging.search, order="name"))
    return paging.of(found.defer("spec"), DesignOut.of)


@router.reads("/designs/{int:design_id}", DesignOut)
def get_design(request: ApiRequest, design_id: int) -> DesignOut:
    """One design, from the library or custom."""
    member = request.auth.member
    return DesignOut.of(find(member, library.visible_designs(member), design_id))

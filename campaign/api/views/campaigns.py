"""The campaign itself, its week and its log."""

from ninja import Query
from pydantic import Field

from campaign.api.access import ApiRequest
from campaign.api.paging import Paged, Paging, page_of
from campaign.api.routing import ApiRouter, ApiWrite
from campaign.api.schemas.campaigns import AdvanceIn, AdvanceOut, CampaignOut, EventOut, MemberOut
from campaign.api.schemas.common import Reference
from campaign.armies.selectors import armies
from campaign.gm.selectors.weeks import next_advance
from campaign.gm.services import weeks
from campaign.history.selectors import records
from campaign.rules.inputs import Number

router = ApiRouter(tags=["Campaign"])


class LogPaging(Paging):
    after: Number = Field(0, description="Only the events with a higher number than this.")


@router.reads("/campaign", CampaignOut)
def get_campaign(request: ApiRequest) -> CampaignOut:
    """The campaign that the token belongs to, and who you are in it."""
    member = request.auth.member
    campaign, advance = member.campaign, next_advance(member.campaign)
    return CampaignOut(
        id=campaign.pk,
        name=campaign.name,
        week=campaign.week,
        currency=campaign.currency,
        is_archived=campaign.is_archived,
        next_advance_at=advance.at if advance else None,
        you=MemberOut(
            name=str(member),
            is_gm=member.is_gm,
            armies=[Reference.to(army) for army in armies.played_by(member)],
            is_token_read_only=request.auth.is_read_only,
        ),
    )


@router.writes("/campaign/advance", AdvanceOut)
def advance_week(request: ApiRequest, body: AdvanceIn) -> ApiWrite[None]:
    """For a GM. The week ends a moment after the answer, so read the campaign to see that it has."""
    return ApiWrite(
        weeks.request_advance.given(**body.model_dump()), lambda _: AdvanceOut(to_week=body.from_week + 1)
    )


@router.reads("/log", page_of(EventOut))
def list_events(request: ApiRequest, paging: Query[LogPaging]) -> Paged[EventOut]:
    """The log, newest first. To follow it, send the highest number that you have seen as `after`."""
    return paging.of(records.events(request.auth.member).filter(number__gt=paging.after), EventOut.of)

"""Deleting a campaign. It vanishes at once, and due work then clears its rows away a few at a time."""

import secrets
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from campaign.core import due_work
from campaign.core.boundary import Act, bookkeeping
from campaign.core.pace import Pace
from campaign.models import Campaign, Construction, Design, DueWork, Membership, Receipt, User
from campaign.transfer.selectors import campaign_tables

DUE_KIND = "clear away"
BATCH = 200
ROWS_IN_A_TURN = 5000  # Then other campaigns' imports, which share its worker, get theirs.


def delete(act: Act) -> None:
    """Every way into a campaign is a membership, or a row of a table that stays out of its file."""
    campaign = act.campaign
    User.objects.filter(is_guest=True, memberships__campaign=campaign).update(goes_with=campaign)
    for model in campaign_tables.every_table():
        if model is Membership or not (model.IS_EXPORTED or model is Receipt):
            model._base_manager.filter(campaign=campaign).delete()
    campaign.stage = Campaign.Stage.DELETED
    campaign.is_archived = False  # No due work is done in an archived one.
    campaign.creation_key = secrets.token_hex()  # The form that made it can make another.
    campaign.save(update_fields=["stage", "is_archived", "creation_key"])
    due_work.schedule(act, DUE_KIND, 0, at=act.now)


def clear_away(due: DueWork) -> None:
    """Also for a campaign whose loader has stopped, and so has let its lease on this work run out."""
    with bookkeeping(due.campaign_id) as act:
        if act.campaign.stage == Campaign.Stage.LIVE:
            return  # Its loader was only slow, and has finished.
        Campaign.all_objects.filter(pk=due.campaign_id).update(stage=Campaign.Stage.DELETED)
    pace, cleared = Pace(), 0
    for rows in _all_that_it_has(due.campaign_id):
        while ids := list(rows.order_by("-pk").values_list("pk", flat=True)[:BATCH]):
            with pace.step(), bookkeeping(due.campaign_id) as act:
                _delete_rows(rows.filter(pk__in=ids))
                due_work.renew_lease(act, due)
            if (cleared := cleared + len(ids)) >= ROWS_IN_A_TURN:
                due_work.release([due.pk])
                return
    with pace.step(), transaction.atomic():
        Campaign.all_objects.filter(pk=due.campaign_id).delete()


def _all_that_it_has(campaign_id: int) -> list[QuerySet[Any]]:
    """Each table before those that it points to. Within a table, a row points only to earlier ones."""
    tables: list[type[Model]] = [Receipt, *reversed(campaign_tables.filed_tables())]
    return [
        *(model._base_manager.filter(campaign=campaign_id) for model in tables),
        User.objects.filter(goes_with=campaign_id),
    ]


def _delete_rows(rows: QuerySet[Any]) -> None:
    used = set(rows.values_list("construction", flat=True)) if rows.model is Design else set()
    rows.delete()
    Construction.objects.clear_away(used)

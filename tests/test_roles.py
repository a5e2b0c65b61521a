"""Who may use each route. A new route fails here until it is given a place in the table.

The API has a table of its own, in `tests/api/test_roles.py`.
"""

from dataclasses import dataclass

import pytest

from campaign.models import Army, Membership
from tests.support.campaigns.game import account
from tests.support.campaigns.lived_in import lived_in
from tests.support.pages.routes import campaign_routes, working_addresses
from tests.support.pages.visitor import Visitor
from tests.support.transactions import undone

pytestmark = [pytest.mark.once, pytest.mark.timeout(400)]

EVERYONE = ("gm", "owner", "rival")


@dataclass(frozen=True)
class Access:
    reads: tuple
    sends: tuple
    refusal: int = 403


ANY_MEMBER = Access(EVERYONE, EVERYONE)
ALL_READ_AND_ITS_PLAYER_OR_A_GM_ACTS = Access(EVERYONE, ("gm", "owner"))
ITS_PLAYER_OR_A_GM = Access(("gm", "owner"), ("gm", "owner"))
ITS_PLAYER_ALONE = Access(("owner",), ("owner",))
A_GM = Access(("gm",), ("gm",))
THE_GM_WHO_MADE_IT = Access(("gm",), ("gm",), refusal=404)
GUESTS_OF_A_QUICK_AUCTION = Access((), (), refusal=404)

TABLE = {
    # Some of these take orders for an army that the form names; test_routes.py tries them as a rival.
    ANY_MEMBER: {
        "campaign": """
            api_tokens
            armies army back_out_of_trade battle battles buy_units charts compare contract contracts design
            dice digest download_design download_force_designs download_ledger download_roster export_armoury
            faction factions found_army home leave ledger library log market notifications people pilots
            keep_sample more parts
            print_army print_battle print_force print_roster print_unit retired rules sites stores
            take_contract take_offer test_mail trade trades unit waiting_count
            battle_calendar
            pilot insignia
        """,
        "auctions": "call index move roll_off room summary table transcript",
        "workshop": "index order orders",
    },
    ALL_READ_AND_ITS_PLAYER_OR_A_GM_ACTS: {
        "workshop": "game_sheet repair_army repair_order repair_unit",
    },
    ITS_PLAYER_OR_A_GM: {
        "campaign": """
            accept_trade arm bring_back_pilot buy_parts cancel_trip counter_trade download_force edit_army
            contract_forecast
            edit_unit enter_money give_up_contract hire identify mark_damage pick propose_trade remove_pilot
            report results sell ship take_back_file train after_action_note
            deputies dismiss_deputy edit_pilot kills lance livery
        """,
        "auctions": "purchase",
        "workshop": """
            cancel_order discard_draft download_draft draft draft_add draft_armor draft_item draft_systems
            fabricate fabricate_from file_order keep_draft munitions refit refit_from rename_draft
            save_the_fee strip
            undo_edit work_out_kinks
        """,
    },
    ITS_PLAYER_ALONE: {
        "auctions": "orders",
    },
    A_GM: {
        "campaign": """
            write_welcome
            add_armament add_mount add_site add_to_salvage advance amend_contract approve_trade archive
            bring_back bring_back_army bring_back_faction bring_back_site bring_in call_off_battle
            choose_offer close_battle close_contract correct_condition correct_place correct_stores
            correct_unit correct_wounds create_design dashboard declare_over delete_sample design_component
            design_section download edit_armament edit_design edit_faction edit_site grant_units hand_over
            replace_stand_ins
            house_rules import import_armoury invite invite_back lift_no_recovery offer_design offer_part
            plan_battle post_contract price_item remove_armament remove_army remove_design remove_faction
            remove_member remove_piece remove_site remove_unit remove_webhook reopen_report reveal_seed
            reverse_entry revoke roster_template schedule set_no_recovery set_role start_battle test_webhook
            copy_library unpriced upload use_list_price veto_trade webhook withdraw_offer
            accept_opposition amend_battle change_sides give_result lend_opposition roll_opposition
            discord resend_to_discord unlink_discord
            abilities starting_week invite_to_army publish publishing take_down
        """,
        "auctions": """
            cancel cell clock export_prices fill give_costs import_prices open pause prices replace_table
            restore_table resume take_back void
        """,
        "workshop": "correct_quirk override_class rule_on_order",
    },
    THE_GM_WHO_MADE_IT: {
        "campaign": "revoke_api_token",
    },
    GUESTS_OF_A_QUICK_AUCTION: {
        "auctions": "agree_costs quick share_device stop_sharing_device",
    },
}
ACCESS = {
    f"{app}:{name}": access for access, apps in TABLE.items() for app in apps for name in apps[app].split()
}
NEEDS_MORE_THAN_AN_ADDRESS = {"campaign:price_item"}


def test_every_route_is_in_the_table():
    assert {route for route, _ in campaign_routes()} == ACCESS.keys()


def answers_in(campaign):
    """Each person's answer to a visit and to an empty form. The owner runs every army that can be run."""
    for name in ("owner", "rival"):
        Membership.objects.create(campaign=campaign, user=account(name))
    Army.objects.filter(campaign=campaign, is_opposition=False).update(player=account("owner"))
    visitors = {name: Visitor(account(name)) for name in EVERYONE}
    for (route, _), page in working_addresses(visitors["gm"], campaign.pk).items():
        for name, visitor in visitors.items():
            visit = page if name == "gm" else visitor.client.get(page.wsgi_request.path)
            yield route, name, name in ACCESS[route].reads, visit.status_code
            with undone():
                sent = visitor.client.post(page.wsgi_request.path)
            yield route, name, name in ACCESS[route].sends, sent.status_code


def test_each_route_opens_to_those_in_the_table_and_refuses_the_rest(db):
    admitted, refused, wrong = set(), set(), []
    for preset in ("battletech", "starmarines"):
        for route, name, is_allowed, status in answers_in(lived_in(account("gm"), preset)):
            if status == 405 or (status == 404 and ACCESS[route].refusal != 404):
                continue  # It takes no visits, or this game has no row that suits it.
            if status in ((200, 302) if is_allowed else (ACCESS[route].refusal,)):
                (admitted if is_allowed else refused).add((route, name))
            else:
                wrong.append((route, name, status))
    assert wrong == []

    tried = [(route, name) for route in ACCESS.keys() - NEEDS_MORE_THAN_AN_ADDRESS for name in EVERYONE]
    assert admitted == {(route, name) for route, name in tried if name in ACCESS[route].reads}
    assert refused == {
        (route, name) for route in ACCESS for name in EVERYONE if name not in ACCESS[route].sends
    }

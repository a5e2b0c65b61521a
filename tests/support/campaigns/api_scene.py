"""A campaign in which each route of the API has something to do, and a request that does it."""

from django.test import Client

from auctions.services import opening, rulings, table
from campaign.armies.services import armies
from campaign.battles.services import battles
from campaign.home.services.sample.moves import shot_up
from campaign.models import Design
from tests.support.campaigns.auction import Room
from tests.support.campaigns.game import fresh
from tests.support.files.mul import armor, entity, location, tag, unit_list, upload
from tests.support.pages.program import ROOT
from workshop.selectors.repairs import suggested_order

# Each of these is in the campaign, and no rival may find it in any answer.
HIDDEN_NAME, HIDDEN_DESIGN, SECRET_MAXIMUM = "Pirates", "Breakwater", 7_654_321


def operations():
    """By `operationId`: its method, and its path below the root."""
    paths = Client().get(f"{ROOT}/openapi.json").json()["paths"]
    return {
        operation["operationId"]: (method.upper(), path.removeprefix(ROOT))
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


class ApiScene:
    """The Ravens have a unit to repair, another in a battle, and the first bid with a maximum on lot 2.

    The Pirates sat in an earlier auction under another name, and were then hidden again.
    They have picked a custom design for a raid.
    """

    def __init__(self, game, loaded_dice):
        self.game = game
        self.damaged = game.unit()
        game.fight({self.damaged: shot_up(self.damaged, scarred=["CT"], breached="LA")})
        self.fielded = game.unit(site=game.ridge)
        self.battle = game.battle(self.fielded, game.unit(game.wolves, site=game.ridge))
        game.by_gm(table.fill)
        self._hide_the_pirates()
        for army in (game.ravens, game.wolves):
            game.by_gm(armies.grant, army=army, amount=20_000_000, reason="War chest")
        self.room = Room.open(game, loaded_dice, (1, 1), (1, 2), (1, 3))
        self.room.leave(game.ravens, None, SECRET_MAXIMUM)
        self.auction = self.room.auction

    def _hide_the_pirates(self):
        game = self.game
        self.pirates = game.army("Raiders", is_opposition=True)
        game.by_gm(armies.edit, army=self.pirates, is_hidden=False)
        self.old_auction = game.by_gm(opening.open_among, armies=[game.ravens, self.pirates])
        game.by_gm(rulings.cancel, auction=self.old_auction, reason="Too early")
        game.by_gm(armies.edit, army=self.pirates, is_hidden=True)
        game.by_gm(armies.edit, army=self.pirates, name=HIDDEN_NAME)
        self.hidden_unit = game.unit(self.pirates, f"{HIDDEN_DESIGN} BKW-1", site=game.ridge)
        Design.objects.filter(pk=self.hidden_unit.design_id).update(built_for=self.pirates)
        self.raid = game.by_gm(
            battles.plan, name="Raid", site=game.ridge, sides={game.ravens: 1, self.pirates: 2}
        )
        game.by_gm(battles.pick, combatant=self.raid.combatants.get(side=2), chosen=[self.hidden_unit])

    @property
    def ids(self):
        """For a path's parameters. All that belongs to an army is the Ravens'."""
        return {
            "army_id": self.game.ravens.pk,
            "auction_id": self.auction.pk,
            "battle_id": self.battle.pk,
            "design_id": self.damaged.design_id,
            "unit_id": self.damaged.pk,
        }

    @property
    def result_file(self):
        return unit_list(entity(location("LA", armor(4)), id=tag(self.battle, self.fielded)))

    def bodies(self):
        """By `operationId`, one that works as things stand."""
        state, suggested = self.room.state, suggested_order(fresh(self.game.ravens))
        units = [
            {"unit_id": unit.pk, "tasks": sorted(each.ticked)} for unit, each in suggested.choices.items()
        ]
        return {
            "advance_week": {"from_week": 1},
            "file_repairs": {"units": units, "agreed": suggested.quote.seal},
            "leave_orders": {"maximums": [{"lot_number": 3, "maximum": 0}]},
            "make_move": {
                "lot_number": 1,
                "turn_number": state.auction.turn_number,
                "action": "bid",
                "amount": state.sale(state.on_the_block).least_bid_that_sells,
            },
            "quote_repairs": {},
        }

    def requests(self):
        """By `operationId`, a function that makes the request as a program, perhaps with other ids."""
        bodies, result_file = self.bodies(), self.result_file

        def request(name, method, template):
            def make(program, *, key=None, **ids):
                path = template.format(**self.ids | ids)
                if method == "GET":
                    return program.get(path)
                if name == "upload_results":
                    return program.upload(path, upload(result_file), key=key)
                return program.send(path, bodies[name], method=method, key=key)

            return make

        return {name: request(name, *route) for name, route in operations().items()}

import json

from campaign.designs.mech.design import Fitting, MechDesign
from tests.support.files.mtf import carrying, mtf, read

ARM = [[1, "shoulder"], [1, "upper-arm-actuator"]]
LEG = [[1, "hip"], [1, "upper-leg-actuator"], [1, "lower-leg-actuator"], [1, "foot-actuator"]]
HEAD = [[1, "life-support"], [1, "sensors"], [1, "cockpit"], [1, None], [1, "sensors"], [1, "life-support"]]
# Databases hold designs in this form. It must go on opening, so never change it to suit the code.
VERSION_1 = {
    "version": 1,
    "chassis": "Keepsake",
    "clan_name": "",
    "model": "KSK-1",
    "tons": 20,
    "year": None,
    "rules_level": 2,
    "tech_base": "Inner Sphere",
    "clan_chassis": False,
    "is_quad": False,
    "is_omni": False,
    "engine": "fusion",
    "engine_rating": 100,
    "gyro": "standard",
    "cockpit": "standard",
    "structure": "standard",
    "myomer": "standard",
    "armor": "standard",
    "heat_sink_type": "single",
    "heat_sinks": 10,
    "fixed_heat_sinks": None,
    "all_pods_removed": False,
    "jump_mp": 0,
    "extras": ["full-head-ejection-system"],
    "sections": {
        "HD": {"armor": 9, "slots": HEAD},
        "CT": {"armor": 8, "rear": 2, "slots": [[3, "engine"], [4, "gyro"], [3, "engine"]]},
        "RT": {"armor": 8, "rear": 2, "slots": [[2, "is-large-laser", {"rear": True}]]},
        "LT": {"armor": 8, "rear": 2, "slots": [[1, "cargo", {"size": "1/2"}], [1, "Tea Urn"]]},
        "RA": {"armor": 4, "slots": ARM},
        "LA": {"armor": 4, "slots": ARM},
        "RL": {"armor": 6, "slots": LEG},
        "LL": {"armor": 6, "slots": LEG},
    },
}


def test_the_first_stored_form_still_opens():
    design = MechDesign.from_data(VERSION_1)

    assert design.section("RT").slots == (Fitting("is-large-laser", rear=True),) * 2
    assert design.to_data() == VERSION_1


def test_a_design_survives_json_with_its_marks_and_unknown_items():
    design = carrying("Tea Urn (T) (omnipod):SIZE:2.5 (armored)", "Medium Laser (R)", armor="Reflective")

    assert MechDesign.from_data(json.loads(json.dumps(design.to_data()))) == design


def test_an_item_stored_by_its_spelling_is_recognised_once_the_catalogue_has_it():
    data = read(mtf()).to_data()
    data["sections"]["LT"]["slots"] = [[1, "ISMediumLaser"]]

    assert MechDesign.from_data(data).section("LT").slots == (Fitting("is-medium-laser"),)

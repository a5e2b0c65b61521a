import contextlib
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auctions.rules.transcript import replay_file
from auctions.rules.transcript_format import MAX_BYTES
from campaign.config.operating import commands
from campaign.rules.refusal import Refusal

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
ARMIES = [{"name": "A", "faction": "Norx", "funds": 40}, {"name": "Bé", "faction": "Dran", "funds": 40}]
MOVES = [["A", "bid", 2], ["Bé", "bid", 7], ["A", "pass"], ["Bé", "refuse"], ["A", "pay"]]


def written(*, armies=ARMIES, step=1, **lot):
    lot = {"vehicle": "Hound", "faction": "Dran", "count": 1, "normal_cost": 9, "moves": MOVES} | lot
    return json.dumps({"step": step, "armies": armies, "lots": [lot]}, indent=1, ensure_ascii=False)


def replay(text):
    return replay_file(io.BytesIO(text.encode() if isinstance(text, str) else text))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_recorded_case(case):
    text = json.dumps(case["transcript"])
    if case["expect"] == "refused":
        with pytest.raises(Refusal, match=rf"Lot 1, move {len(case['transcript']['lots'][0]['moves'])}: "):
            replay(text)
    else:
        assert replay(text).as_json() == case["expect"]


@pytest.mark.parametrize(
    "variant",
    [
        written().encode("utf-8-sig"),
        written().encode("utf-16"),
        written().encode("utf-16-be"),
        written().replace("\n", "\r\n"),
        written().replace('"bid"', '"Bid "').replace('"pass"', '"PASS"').replace('"step"', '"Step"'),
        written(faction="DRAN", moves=[[who.lower(), *rest] for who, *rest in MOVES]),
        written(step="1", normal_cost=9.0),
    ],
)
def test_an_ordinary_variation_gives_the_same_result(variant):
    assert replay(variant).as_json() == replay(written()).as_json()


BAD_FILES = [
    (b"", "The file is empty"),
    (written()[:90], "cut short or is not JSON, at line"),
    (written().encode("cp1252"), "Save it as UTF-8"),
    (b" " * (MAX_BYTES + 1), "over the limit of 5 MB"),
    ("[" * 100_000, "nested too deeply"),
    ("9" * 5000, "thousands of digits"),
    ("[]", "must be an object"),
    ('{"step": 1, "STEP": 2}', "given twice"),
    ('{"step": 1}', 'no "armies" or "lots"'),
    (written(step=0), '"step" must be from 1 to'),
    (written(step=True), '"step" must be a whole number'),
    (written(armies=ARMIES[:1]), "from 2 to 50"),
    (written(armies=[ARMIES[0], ARMIES[0]]), "Army 2: Another army is already called A"),
    (written(count=4), 'Lot 1: "count" must be from 1 to 3'),
    (written(normal_cost=float("nan")), "whole number, not NaN"),
    (written(moves=["pass"]), "Lot 1, move 1: A move looks like"),
    (written(moves=[["A", "shout"]]), '"shout" is not a move'),
    (written(moves=[["C", "pass"]]), 'is called "C"'),
    (written(moves=[["A", "bid"]]), "takes one amount"),
    (written(moves=[["A", "pass", 3]]), "takes no amount"),
    (written(moves=[["A", "bid", -1]]), "must be from 0 to"),
    (written(moves=[["A", "bid", 10**13]]), "to 1,000,000,000,000"),
    (written(moves=[["GM", "cost", 3]]), "already has a normal cost"),
    (written(normal_cost=None, moves=[["GM", "correction", 3]]), "no normal cost to correct"),
    (written(moves=MOVES[:-1]), "A has yet to pay or refuse"),
    (written(moves=[*MOVES, ["A", "pay"]]), "move 6: This lot is already forfeited"),
    (written(normal_cost=None, moves=[["A", "bid", 2], ["Bé", "pass"]]), 'needs a "normal_cost"'),
]


@pytest.mark.parametrize(("text", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
def test_a_bad_transcript_is_refused_with_its_cause_and_place(text, cause):
    with pytest.raises(Refusal, match=cause):
        replay(text)


@given(
    key=st.sampled_from(["step", "armies", "vehicle", "faction", "count", "normal_cost", "moves"]),
    value=st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["A", "bid", "cost", ""]),
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "funds"]), inner)
        ),
    ),
)
def test_any_value_in_any_place_is_replayed_or_refused(key, value):
    with contextlib.suppress(Refusal):
        assert len(replay(written(**{key: value})).sales) == 1


def test_f7_stated_enemies_replace_the_other_armies_factions():
    allies = [army | {"enemies": []} for army in ARMIES]
    assert replay(written(armies=allies)).as_json()["lots"][0]["outcome"] == "sold"


def test_the_replay_command_tells_the_story(tmp_path, capsys):
    file = tmp_path / "auction.json"
    file.write_text(written(), encoding="utf-8")
    assert commands.replay(file=file, as_json=False) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Lot 1, Hound: forfeited by A, which paid 2 but cannot use its enemy’s vehicles.",
        "  Bé was fined 4.",
        "A ends with 38.",
        "Bé ends with 36.",
    ]

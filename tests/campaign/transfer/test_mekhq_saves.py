"""Reading a MekHQ save, with no campaign."""

import gzip
from collections import Counter
from io import BytesIO

import pytest

from campaign.designs.errors import UnreadableFile
from campaign.transfer.army_files import read_army_file
from campaign.transfer.army_files.contents import ArmyFile
from campaign.transfer.army_files.mekhq import markup
from tests.support.files.designs import sample_mtf
from tests.support.files.mekhq import formation, person, save, tags, transactions, unit
from tests.support.files.vehicles import TANK_BLK


def read(data, name="magpies.cpnx"):
    return read_army_file(BytesIO(data), name)


def crew_of(*people, seats=None, **parts):
    listed = unit("u", **(seats or {"drivers": ["ann"]}))
    return read(save(units=[listed], people=people, **parts)).units[0].pilot.crew


def skills(crew):
    return f"{crew.gunnery}/{crew.piloting}"


def test_a_skill_counts_down_from_the_campaigns_own_target():
    ann = person("ann", skills={"Gunnery/Mek": (3, 1), "Piloting/Mek": 4})
    assert skills(crew_of(ann)) == "3/4"
    harder = tags(skillType=tags(name="Gunnery/Mek", target=9))
    assert skills(crew_of(ann, skillTypes=harder)) == "5/4"


@pytest.mark.parametrize(("reflexes", "dexterity", "gunnery"), [(5, 6, 5), (7, 9, 3), (3, 4, 6), (10, 1, 5)])
def test_linked_attributes_change_a_skill(reflexes, dexterity, gunnery):
    ann = person("ann", atowAttributes=tags(reflexes=reflexes, dexterity=dexterity))
    linked = tags(name="Gunnery/Mek", target=8, firstAttribute="REFLEXES", secondAttribute="DEXTERITY")
    assert crew_of(ann, skillTypes=tags(skillType=linked)).gunnery == gunnery


def test_a_crew_averages_its_gunners_and_goes_by_its_commander():
    def tanker(name, gunnery, **facts):
        levels = {"Gunnery/Vehicle": gunnery, "Piloting/VTOL": 5, "Piloting/Ground Vehicle": 1}
        return person(name, role="VEHICLE_CREW_VTOL", skills=levels, **facts)

    people = tanker("ann", 0), tanker("bo", 2), tanker("cy", 5, rank=9, callsign="Top")
    seats = {"type": "VTOL", "drivers": ["ann"], "gunners": ["bo", "cy"]}
    crew = crew_of(*people, seats=seats)
    assert (crew.name, crew.callsign, skills(crew)) == ("Cy", "Top", "4/3")
    option = tags(onlyCommandersMatterVehicles="true")
    assert skills(crew_of(*people, seats=seats, campaignOptions=option)) == "2/3"


def test_troops_use_the_skills_of_their_own_trade():
    levels = {"Small Arms": 1, "Gunnery/Battlesuit": 4, "Anti-Mech": 4}
    seats = {"type": "Jump", "drivers": ["ann", "bo"]}
    suited = [person(name, role="7", skills=levels) for name in ("ann", "bo")]
    assert skills(crew_of(*suited, seats=seats)) == "3/4"
    on_foot = person("ann", role="SOLDIER", skills=levels), person("bo", role="8", skills={"Small Arms": 1})
    assert skills(crew_of(*on_foot, seats=seats)) == "6/6"


def test_wounds_are_hits_and_injuries_that_will_heal():
    injuries = tags(injury=tags(hits=2, permanent="false")) + tags(injury=tags(hits=1, permanent="true"))
    assert crew_of(person("ann", hits=1, injuries=injuries)).hits == 3
    assert crew_of(person("ann", hits=4, injuries=injuries)).hits == 5


@pytest.mark.parametrize("status", ["ON_LEAVE", "ON_MATERNITY_LEAVE", "STUDENT"])
def test_someone_who_is_away_for_a_while_comes_in(status):
    assert len(read(save(people=[person("ann", status=status)])).spare_pilots) == 1


def test_what_many_entries_refer_to_is_read_only_once(monkeypatch):
    """Or a few kilobytes, with one long name above thousands of lances, would take hours."""
    long, times_read = "x" * 999, Counter()

    def said(element, path):
        times_read[text := markup.said(element, path)] += 1
        return text

    for module in ("people", "save"):
        monkeypatch.setattr(f"campaign.transfer.army_files.mekhq.{module}.said", said)
    lances = formation(long, *(formation("Command", units=[name]) for name in "abc"))
    linked = tags(skillType=tags(name="Gunnery/Mek", firstAttribute=long))
    read(save(people=map(person, ("ann", "bo", "cy")), formations=lances, skillTypes=linked))
    assert times_read[long] == 2


def test_an_older_save_has_other_names_for_the_same_things():
    ann = person("ann", role="1", surname="Roe", skills={"Gunnery/Mech": 4, "Piloting/Mech": 5})
    file = read(
        save(
            version="0.47.15",
            units=[unit("u", drivers=["ann"])],
            personnel=ann + person("bo", role="1"),
            forces=formation("All", formation("Scouts", units=["u"], tag="force"), tag="force"),
            finances=transactions("1000", "-250 CSB"),
        )
    )
    (only,) = file.units
    assert (only.lance, only.pilot.crew.name, skills(only.pilot.crew)) == ("Scouts", "Ann Roe", "3/3")
    assert (file.balance, [each.crew.name for each in file.spare_pilots]) == (750, ["Bo"])


def test_lances_of_one_name_are_told_apart_and_a_base_s_units_come_too():
    companies = [formation(name, formation("Command", units=[name])) for name in ("Able", "Baker")]
    base = tags(bases=tags(playerBase=tags(baseHangar=unit("far"))))
    file = read(save(base, units=[unit("Able"), unit("Baker")], formations=formation("All", *companies)))
    assert [each.lance for each in file.units] == ["Command, Able", "Command, Baker", ""]


@pytest.mark.parametrize(
    ("amounts", "balance"),
    [
        ((), 0),
        (("100.25 CSB", "0.25 CSB"), 101),
        (("-4000 CSB", "1.5E3 CSB"), -2500),
        (("5 CSB", "5 KSK"), None),
        (("NaN",), None),
        ((f"{10**13} CSB",), None),
    ],
)
def test_the_balance_is_the_sum_of_the_transactions(amounts, balance):
    file = read(save(finances=tags(transactions=transactions(*amounts))))
    assert file.balance == balance
    assert file.left_behind[0].startswith("The balance") is (balance is None)


def test_what_stays_behind_is_counted():
    people = [
        person("ann", advantages="sniper::admin_coordinator::weapon_specialist LRM 15"),
        person("tech", role="MEK_TECH"),
        person("ghost", status="KIA"),
        person("captive", prisonerStatus="PRISONER"),
    ]
    file = read(
        save(
            tags(personnelMarket=person("applicant"), unitMarket=unit("offer")),
            units=[unit("u", drivers=["ann"], refit="")],
            people=people,
            parts=tags(part=tags(unitId="u")) + tags(part="") * 2,
            finances=tags(loans=tags(loan="")),
            missions=tags(mission=""),
        )
    )
    assert file.units[0].pilot.crew.abilities == ("sniper", "weapon_specialist LRM 15")
    assert (len(file.units), file.spare_pilots) == (1, ())
    starts = ["1 person on the staff", "2 people listed as dead", "2 stocks of spare parts", "1 loan"]
    starts += [
        "1 contract",
        "1 unfinished refit",
        "Abilities and flaws that MegaMek does not use: Admin",
        "Ranks",
    ]
    assert [said[: len(start)] for said, start in zip(file.left_behind, starts, strict=True)] == starts


def test_custom_designs_of_both_formats_survive_the_trip_to_the_preview():
    mtf, blk = f"<![CDATA[{sample_mtf().decode()}]]>", f"<![CDATA[{TANK_BLK}]]>"
    customs = tags(custom=tags(name="Tollkeeper TLK-5A", mtf=mtf)) + tags(
        custom=tags(name="Millstone MS-2", blk=blk)
    )
    file = read(save(customs, units=[unit("a"), unit("b", name="Millstone MS-2", type="Tracked")]))
    assert [each.entity.design.name for each in file.units] == ["Tollkeeper TLK-5A", "Millstone MS-2"]
    assert ArmyFile.from_data(file.to_data()) == file


@pytest.mark.parametrize("name", ["a.cpnx", "a.cpnx.gz", "a.mul", "a"])
def test_a_save_is_known_by_its_contents_gzipped_or_not(name):
    data = save(units=[unit("u")])
    assert read(gzip.compress(data), name) == read(data, name) == read(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (save(version="0.52.00")[:-20], "from MekHQ 0.52.00. Stormcrow reads saves from MekHQ 0.47 to 0.51"),
        (save(version="0.46.1"), "from MekHQ 0.46.1.* Open it in one of those"),
        (save(version=""), "does not say which version"),
        (save()[:-20], "cut short at line 2"),
        (gzip.compress(save())[:-20], "cannot be unpacked"),
        (gzip.compress(b"{}"), "not XML"),
        (b"<html/>", "not a MekHQ save"),
        (b'<?xml version="1.0" encoding="runes"?><campaign/>', "names an encoding"),
        (b'<!DOCTYPE campaign [<!ENTITY a "b">]><campaign/>', "document type"),
        (save("<a>" * 200), "too many entries"),
        (save(people=[person("ann", hits="few")]), "<hits> of a person must be a whole number"),
        (save(units=[unit(str(n)) for n in range(1001)]), "limit of 1,000 units"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(data)


def test_a_save_past_a_size_limit_is_refused_before_it_is_parsed():
    with pytest.raises(UnreadableFile, match="10 MB for a gzipped save"):
        read(markup.GZIP_SIGNATURE + bytes(markup.MAX_PACKED_BYTES))
    with pytest.raises(UnreadableFile, match="80 MB unpacked"):
        read(gzip.compress(bytes(markup.MB)) * 81)
    with pytest.raises(UnreadableFile, match="single piece of text"):
        read(save(tags(notes="x" * 5 * markup.MB)))

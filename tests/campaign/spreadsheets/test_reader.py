import io
import zipfile
from datetime import date
from fractions import Fraction

import pytest

from campaign.rules.refusal import Refusal
from campaign.spreadsheets import cells
from campaign.spreadsheets.grids import MAX_BYTES
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.preview import without_repeats
from campaign.spreadsheets.tables import MAX_ROWS, find_tables
from campaign.spreadsheets.workbooks import MAX_UNPACKED_BYTES
from tests.support.files.spreadsheets import read_file, workbook

NAME = Column("Name", cells.text(40), synonyms=("Item",))
PRICE = Column("Unit price", cells.amount, synonyms=("Cost",))
TONS = Column("Tons", cells.number(0, 999, places=3, units=("t",)), required=False)
COLUMNS = (NAME, PRICE, TONS)
CLEAN = "Name,Unit price,Tons\nCanon léger,1250,0.5\nMörser,40000,2\n"
READ = [("Canon léger", 1250, Fraction(1, 2)), ("Mörser", 40_000, 2)]


def read(data):
    return read_file(data, COLUMNS)


def values(data):
    reading = read(data)
    assert reading.problems == []
    return [(row[NAME], row[PRICE], row[TONS]) for row in reading.rows]


def zipped(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_any_usual_encoding_and_separator_reads_the_same(encoding, separator):
    assert values(CLEAN.replace(",", separator).replace("\n", "\r\n").encode(encoding)) == READ


@pytest.mark.parametrize(
    "text",
    [
        "Prices, spring\n\n" + CLEAN.replace("\n", "\n,,\n"),
        "sep=;\n ITEM ;Notes;unit_price (C-bills);tons:\nCanon léger;new;1 250;0,5 t\nMörser;;40k;2,00",
        'Tons,Cost,Name\r.5,"1,250", Canon léger \rTons,Cost,Name\r2,"$40,000.00",Mörser\r',
    ],
)
def test_a_file_as_people_type_it_reads_as_a_clean_one(text):
    assert values(text) == READ


def test_a_workbook_may_have_its_header_low_on_a_later_sheet():
    table = [["Prices"], [], [None, "name", "COST", "Tons"], [None, "Canon léger", 1250.0, 0.5]]
    assert (
        values(
            workbook(Notes=[["Read me"]], List=[*table, [None, "Mörser", 40_000.00000000001, "2", "note"]])
        )
        == READ
    )


def test_a_workbooks_decimal_is_never_taken_for_thousands():
    (problem,) = read(workbook(List=[["Name", "Cost"], [88, 1.125]])).problems
    assert str(problem) == "Row 2, Unit price: “1.125” has a fraction in it. Amounts are whole numbers."


def test_every_bad_cell_is_named_by_row_column_and_value():
    reading = read("Title\nName,Cost,Tons\nGood,1,1\n\nA,cheap,heavy\n,-5,1\nB,1.000,1000\nC,1,250,000,2\n")
    assert [(row.place.number, row[NAME]) for row in reading.rows] == [(3, "Good")]
    assert [str(problem).partition(". ")[0] for problem in reading.problems] == [
        "Row 5, Unit price: “cheap” is not an amount",
        "Row 5, Tons: “heavy” is not a number.",
        "Row 6, Name: This cell is empty.",
        "Row 6, Unit price: “-5” is below zero.",
        "Row 7, Unit price: Does “1.000” mean 1 or 1,000? Type the one you mean.",
        "Row 7, Tons: “1000” is not from 0 to 999.",
        "Row 8: “000” is past the last column",
    ]


def test_a_missing_optional_column_differs_from_an_empty_cell():
    (lacking,), (empty,) = read("Name,Cost\nA,1").rows, read("Name,Cost,Tons\nA,1").rows
    assert (TONS in lacking, TONS in empty, empty[TONS]) == (False, True, None)


def test_repeated_rows_count_once_unless_they_disagree():
    rows = read("Name,Cost\nA,1\na,1\nB,1\nB,2").rows
    kept, problems = without_repeats(rows, NAME, lambda row: cells.folded(row[NAME]))
    assert [row.place.number for row in kept] == [2]
    assert [str(it) for it in problems] == [
        "Row 4, Name: “B” is also in row 5, with different values. Keep only one.",
        "Row 5, Name: “B” is also in row 4, with different values. Keep only one.",
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "a,b\n1,2", "There is no header. One of the first 100 rows must name Name and Unit price."),
        (lambda: "Name,Worth\nA,2", "There is no Unit price column. Row 1 has “Name” and “Worth”."),
        (lambda: "Name,Cost,cost\nA,1,2", "Row 1 has 2 Unit price columns"),
        (lambda: "Name,Cost (millions)\nA,2", r"“Cost \(millions\)” .* scale"),
        (lambda: "Name,Cost,Tons [kg]\nA,2,500", "another scale"),
        (
            lambda: workbook(A=[], B=[["Name"]]),
            "None of its tabs .* “A”: The tab is empty. “B”: There is no Unit",
        ),
        (lambda: "Name,Cost\n", "nothing under the header"),
        (lambda: 'Name,Cost\nA,1\n"B,2\nC,3', "Row 3 has a stray quotation mark"),
        (lambda: "Name,Cost\n" + "A,1\n" * (MAX_ROWS + 1), "more than 10,000 rows"),
        (lambda: b"x" * (MAX_BYTES + 1), "can be 5 MB"),
        (lambda: zipped("xl/workbook.xml", bytes(MAX_UNPACKED_BYTES + 1)), "unpacks to more than 20 MB"),
        (lambda: zipped("content.xml", "<a/>"), "not an XLSX workbook"),
        (lambda: workbook(List=[["Name", "Cost"]])[:900], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(50), "old XLS file"),
        (lambda: bytes(range(256)) * 9, "not a spreadsheet"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read(make())


def not_read(content):
    (table,) = find_tables(content.encode() if isinstance(content, str) else content, COLUMNS)
    return table.not_read


def test_a_dash_is_an_empty_cell_but_a_minus_sign_is_not():
    reading = read("Name,Cost,Tons\nA,1,-\nB,1, – \n---,---,---\nC,-1,—\n")
    assert [(row[NAME], row[TONS]) for row in reading.rows] == [("A", None), ("B", None)]
    assert [str(it) for it in reading.problems] == ["Row 5, Unit price: “-1” is below zero."]


def test_a_merged_cell_holds_its_value_in_every_row_but_not_in_every_column():
    rows = [["Prices"], ["Name", "Cost", "Tons"], [], ["A", 5, 1], ["B", None, 2], ["C", 7]]
    merged = ["A1:C1", "A2:A3", "B2:B3", "C2:C3", "B4:B5"]
    assert values(workbook(List=rows, merged=merged)) == [("A", 5, 1), ("B", 5, 2), ("C", 7, None)]


def test_tables_one_under_another_are_each_read_by_their_own_header():
    text = "Name,Cost\nA,1\n\nTons,Item,Cost\n2,B,3\nName,Tons,Cost\nC,4,5\n"
    assert values(text) == [("A", 1, None), ("B", 3, 2), ("C", 5, 4)]


def test_every_column_and_row_that_holds_something_unread_is_named():
    text = "Spring\nName,Cost,Count,,Unused\nA,1,3,rare,\n,,,ask Ann,\n"
    assert not_read(text) == [
        "Columns not read: “Count” and D (no heading).",
        "Rows not read: 1 (“Spring”) and 4 (“ask Ann”).",
    ]
    assert not_read(CLEAN) == []


def test_a_workbook_says_when_it_has_cells_past_its_header_or_its_hundredth_column():
    rows = [["Name", "Cost"], ["A", 1, "rare", *[None] * 97, "far"]]
    assert not_read(workbook(List=rows)) == ["Columns not read: C (no heading) and all after the first 100."]


@pytest.mark.parametrize(
    ("name", "tons", "fault"),
    [
        ("A", "=1+1", "Row 2, Tons: This formula has no saved result."),
        ("#REF!", 1, "Row 2, Name: This cell shows the error #REF!"),
        (date(2024, 4, 5), 1, "Row 2, Name: This cell holds a date"),
    ],
)
def test_a_cell_with_no_usable_value_is_neither_empty_nor_text(name, tons, fault):
    (problem,) = read(workbook(List=[["Name", "Cost", "Tons"], [name, 1, tons]])).problems
    assert str(problem).startswith(fault)


def test_a_formulas_error_in_a_text_file_is_not_a_name():
    (problem,) = read("Name,Cost\n#N/A,1").problems
    assert str(problem) == "Row 2, Name: This cell shows the error #N/A, not a value."


def test_the_limit_on_rows_is_for_all_tabs_together():
    rows = [["Name", "Cost"], ["A", 1], ["B", 2]]
    first, second = find_tables(workbook(One=rows, Two=rows), COLUMNS, most_rows=3)
    assert (len(first.lines), second.problem.partition(".")[0]) == (2, "The file has more than 3 rows")

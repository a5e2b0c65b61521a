"""Making spreadsheets, and uploading them as a visitor does."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from campaign.spreadsheets.reader import read
from campaign.spreadsheets.tables import find_tables
from tests.support.pages.visitor import hidden_value


def workbook(*, merged=(), hidden=(), **tabs):
    """The rows of each tab, by its title. `merged` ranges are in the first tab."""
    book, stream = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for span in merged:
        book.worksheets[0].merge_cells(span)
    book.save(stream)
    return stream.getvalue()


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def read_file(content, columns):
    tables = find_tables(_bytes(content), columns)
    return read(tables, columns, ticked=range(len(tables)))


def preview(visitor, content, route, *ids):
    return visitor.post(route, *ids, file=SimpleUploadedFile("list", _bytes(content)))


def ticked(shown):
    return [tab.table.title for tab in shown.context["tabs_in_file"] if tab.is_ticked]


def choose(visitor, shown, *, tabs=None, answers=(), **fields):
    """Send the preview back with other tabs ticked, or with the words of an answer to each question."""
    fields |= {name: hidden_value(shown, name) for name in ("table", "agreed")}
    titles = [tab.table.title for tab in shown.context["tabs_in_file"]]
    fields |= {
        "tabs_listed": "yes",
        "tab": [titles.index(it) for it in (ticked(shown) if tabs is None else tabs)],
    }
    questions = shown.context["preview"].questions
    fields |= {f"answer:{question.key}": question.answer for question in questions}
    for question, said in zip(questions, answers, strict=False):
        (fields[f"answer:{question.key}"],) = (key for key, label in question.choices if said in label)
    return visitor.post(shown.request["PATH_INFO"], **fields)


def confirm(visitor, shown, **fields):
    return choose(visitor, shown, **fields, commit="")

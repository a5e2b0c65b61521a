"""Uploading a spreadsheet as a visitor does."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.visitor import hidden_value


def preview(visitor, content, route, *ids):
    data = content.encode() if isinstance(content, str) else content
    return visitor.post(route, *ids, file=SimpleUploadedFile("list", data))


def confirm(visitor, shown, **fields):
    carried = {name: hidden_value(shown, name) for name in ("table", "agreed")}
    return visitor.post(shown.request["PATH_INFO"], **carried, **fields, commit="")

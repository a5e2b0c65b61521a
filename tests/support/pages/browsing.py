"""Using a page in a browser as a person does: by the words on its links and buttons."""

from campaign.designs.kinds import file_format_of
from tests.support.files.mtf import zipped


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    """The first link whose name has these words."""
    page.get_by_role("link", name=name).first.click()


def navigate(page, *names):
    """From any page of a campaign, as in `navigate(page, "Market", "Units")`."""
    for name in names:
        with page.expect_navigation():
            follow(page, name)


def zip_to_upload(name, designs):
    """For `set_input_files`: each design in its own kind's format."""
    files = {file_format_of(each).file_name(each): file_format_of(each).write(each) for each in designs}
    return {"name": name, "mimeType": "application/zip", "buffer": zipped(files)}

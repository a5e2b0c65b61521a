"""Using a page in a browser as a person does: by the words on its links and buttons."""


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

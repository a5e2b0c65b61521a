"""What Discord's documentation allows in a message, a modal and a slash command. A breach raises."""

import re

EPHEMERAL = 1 << 6


class Breach(Exception):
    """Of Discord's documentation."""


def require(holds, rule):
    if not holds:
        raise Breach(rule)


def _fits(text, longest):
    return isinstance(text, str) and 1 <= len(text.encode("utf-16-le")) // 2 <= longest


def check_message(message):
    require(_fits(message["content"], 2000), "content is 1 to 2,000 characters")
    require(len(str(message.get("nonce", ""))) <= 25, "a nonce is at most 25 characters")
    rows = message.get("components", [])
    require(len(rows) <= 5, "a message has at most 5 rows")
    for row in rows:
        require(row["type"] == 1 and 1 <= len(row["components"]) <= 5, "a row holds 1 to 5 buttons")
    buttons = [button for row in rows for button in row["components"]]
    for button in buttons:
        require(button["type"] == 2 and button["style"] in range(1, 6), "a button has a known style")
        require(_fits(button["label"], 80), "a button's label is at most 80 characters")
        if button["style"] == 5:
            require("custom_id" not in button, "a link has no custom id")
            require(_fits(button["url"], 512) and re.match("https?://", button["url"]), "a link has a URL")
        else:
            require(
                "url" not in button and _fits(button["custom_id"], 100), "a custom id is 1 to 100 characters"
            )
    ids = [button["custom_id"] for button in buttons if "custom_id" in button]
    require(len(ids) == len(set(ids)), "a message's custom ids differ")


def pings_in(message):
    """With no `allowed_mentions`, every mention in the text pings."""
    return [] if message.get("allowed_mentions") == {"parse": []} else re.findall(r"@\S+", message["content"])


def check_modal(modal):
    require(_fits(modal["custom_id"], 100), "a custom id is 1 to 100 characters")
    require(_fits(modal["title"], 45), "a modal's title is at most 45 characters")
    require(1 <= len(modal["components"]) <= 5, "a modal has 1 to 5 components")
    for label in modal["components"]:
        box = label["component"]
        require(
            label["type"] == 18 and box["type"] == 4 and box["style"] in (1, 2), "a text input is in a label"
        )
        require(_fits(label["label"], 45), "a label is at most 45 characters")
        require(_fits(label.get("description", "-"), 100), "a label's description is at most 100 characters")
        require(_fits(box["custom_id"], 100), "a custom id is 1 to 100 characters")


def check_commands(commands):
    for command in commands:
        require(
            re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]), "a command's name is one word in lower case"
        )
        require(_fits(command["description"], 100), "a command's description is at most 100 characters")
    require(len({each["name"] for each in commands}) == len(commands) <= 100, "commands' names differ")

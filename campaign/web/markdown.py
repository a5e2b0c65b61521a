"""What people write at length, such as a briefing. It can hold no HTML and load nothing."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

MARKDOWN_HELP = (
    "You can use Markdown: **bold**, *italic*, # headings, - lists and [links](https://example.org)."
)
_HEADINGS_ABOVE = 2  # The page has its own title, and the text is under one of its headings.


class _Harmless(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Any other address stays as the text that was typed."""
        return url.lower().startswith(("https://", "http://", "mailto:"))


# A link by reference can repeat one long address, and so make a short note fill megabytes.
_PARSER = _Harmless("commonmark", {"html": False, "breaks": True}).disable(["image", "reference"])


def to_html(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    _fit_into_a_page(tokens)
    return SafeString(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def _fit_into_a_page(tokens: Sequence[Token]) -> None:
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _HEADINGS_ABOVE, 6)}"
        elif token.type == "link_open":
            token.attrSet("rel", "nofollow noreferrer")
        _fit_into_a_page(token.children or ())

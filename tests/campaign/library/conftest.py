import pytest

from tests.support.campaigns.upgrades import Upgrade, forget_what_was_worked_out


@pytest.fixture
def upgrade():
    """`upgrade(row(...))` installs a catalogue with those rows, and runs every refresh to its end."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield Upgrade(monkeypatch)
    forget_what_was_worked_out()

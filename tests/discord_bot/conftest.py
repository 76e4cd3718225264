import pytest

from tests.discord_bot.loopback import mock_discord


@pytest.fixture
def mock():
    with mock_discord() as running:
        yield running

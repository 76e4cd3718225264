import math
import signal
import subprocess
import sys

import pytest

from console.desk.events import events
from console.desk.league import roster
from console.discord_bot.webhook import Webhook
from tests.discord_bot.community import as_read, in_a_loop
from tests.discord_bot.loopback import SECRET
from tests.evening import duel
from tests.support import ROOT


@pytest.fixture(autouse=True)
def _past(desk):
    roster.add(desk, ["Ana", "@everyone"])
    duel(desk, "@everyone", "Ana", score="from the past")


@in_a_loop
async def test_it_posts_new_results_and_the_recap_once_and_no_import(desk, mock, juggler, tmp_path):
    await Webhook(desk, mock.webhook, [].append).make_round()
    (tmp_path / "old.csv").write_text("date,winner,loser\n2020-01-01,Cy,Di\n")
    assert juggler("import", "--db", desk.store.path, tmp_path / "old.csv").status == 0
    desk.clock.advance(60)
    events.start(desk, "Cup night")
    duel(desk, "Ana", "@everyone", score="2-1")
    events.end(desk)
    for _ in range(4):  # a new one each time, as after a restart
        await Webhook(desk, mock.webhook, [].append).make_round()
    result, recap = mock.all_accepted()
    assert result.path.endswith(f"{SECRET}?wait=true")
    assert as_read(result.payload["content"]).startswith("**1v1** · Ana beat @everyone (2-1)\n-# Ana ")
    assert recap.payload["content"].startswith("## Cup night\n")
    for each in (result, recap):
        assert each.payload["allowed_mentions"] == {"parse": []}
        assert "@everyone" not in each.payload["content"]


@in_a_loop
async def test_it_waits_as_it_is_told_and_an_outage_ends_in_one_message(desk, mock):
    told = []
    webhook = Webhook(desk, mock.webhook, told.append)
    for number in range(80):
        duel(desk, "Ana", "@everyone", score=f"{number}-0")
    mock.answers = [
        (429, {"Retry-After": "64"}, {"retry_after": 64.57}),
        (502, {}, "Bad gateway"),
        (502, {}, "Bad gateway"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "7.5"}, {}),
    ]
    assert [await webhook.make_round() for _ in range(4)] == [64.57, 2, 4, 7.5]
    await webhook.make_round()
    [digest] = mock.all_accepted()
    assert digest.payload["content"].startswith("**80 results since the last post.**")
    assert digest.file.splitlines() == [f"1v1: Ana beat @everyone ({number}-0)" for number in range(80)]
    assert ("error 502" in told[0].problem, told[-1].problem) == (True, "")

    duel(desk, "Ana", "@everyone")
    mock.answers = [(404, {}, {"code": 10015})]
    assert await webhook.make_round() == math.inf
    assert "Copy its address again" in told[-1].problem


@pytest.mark.skipif(sys.platform == "win32", reason="it is stopped by a signal")
def test_serve_posts_to_a_webhook_and_keeps_its_address_to_itself(desk, mock):
    words = ["serve", "--db", desk.store.path, "--port", "0", "--manual", "--json", "--webhook", mock.webhook]
    with subprocess.Popen(
        [sys.executable, "-m", "console", *words], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as serving:
        try:
            serving.stdout.readline()
            duel(desk, "Ana", "@everyone")
            assert "Ana beat" in mock.accepted.get(timeout=60).payload["content"]
            serving.send_signal(signal.SIGTERM)
            said = serving.communicate(timeout=20)
        finally:
            serving.kill()
    assert (serving.returncode, said) == (0, (b"", b""))
    with desk.reading():
        assert SECRET not in "".join(desk.store.database.connection().iterdump())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--webhook", f"file:///{SECRET}"], "not a webhook's address"),
        (["--discord"], "JUGGLER_DISCORD_TOKEN"),
    ],
)
def test_serve_refuses_at_once_what_cannot_work(juggler, tmp_path, words, cause):
    ran = juggler("serve", "--db", tmp_path / "new.juggler", "--port", "0", *words)
    assert (cause in ran.err, SECRET in ran.err, (tmp_path / "new.juggler").exists()) == (True, False, False)

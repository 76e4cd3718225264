"""The sample files, and other people's real histories."""

import pickle
from collections import Counter, defaultdict

import pytest

from console.errors import Refusal
from console.files.importing import read_file
from console.files.values.dates import local_time
from console.lobby import DEFAULT_CATEGORIES
from tests.support import CASES, case

EXPECTED = case("imports/expected.json")


def records(reading):
    tally = defaultdict(Counter)
    for match in reading.matches:
        for team, rank in zip(match.teams, match.ranks, strict=True):
            first = rank == min(match.ranks)
            outcome = "losses" if not first else "draws" if match.ranks.count(rank) > 1 else "wins"
            for name in team:
                tally[name][outcome] += not match.walkover
    return {name: {key: counts[key] for key in ("wins", "losses", "draws")} for name, counts in tally.items()}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_expected_result(name):
    expected, reading = EXPECTED[name], read_file(CASES / "imports" / name)
    assert (reading.kind, len(reading.players)) == (expected["kind"], expected["players"])
    assert (reading.played, reading.skipped) == (expected["matches"], ())
    assert pickle.loads(pickle.dumps(reading)) == reading
    if reading.kind == "results":
        assert (reading.walkovers, reading.unplayed) == (expected["walkovers"], expected["unplayed"])
        assert records(reading) == expected["records"]
        return
    unstated = dict.fromkeys(category.key for category in DEFAULT_CATEGORIES)
    stated = {e.name: unstated | {k: v.word for k, v in e.preferences.items()} for e in reading.roster}
    assert stated == expected["preferences"]
    assert [entry.name for entry in reading.roster if entry.checked_in] == expected.get("checked_in", [])
    assert reading.resubmissions == expected.get("resubmissions", 0)


def test_one_date_past_the_twelfth_settles_the_order_of_all():
    expected = EXPECTED["ladder-winner-loser.csv"]
    times = [match.played_at for match in read_file(CASES / "imports/ladder-winner-loser.csv").matches]
    days = [local_time(seconds).date().isoformat() for seconds in (min(times), max(times))]
    assert days == [expected["first_date"], expected["last_date"]]


@pytest.mark.parametrize(
    ("name", "personal"),
    [
        ("gforms-grid-download.csv", ["@example.org"]),
        ("challonge-bulk-add.txt", ["@example.org"]),
        ("gforms-sheet-checkboxes.csv", ["marrow.gate", "#0420"]),
        ("startgg-attendees.csv", ["pays at door", "'10'"]),
    ],
)
def test_personal_columns_are_not_returned(name, personal):
    everything = repr(read_file(CASES / "imports" / name))
    assert [text for text in personal if text in everything] == []


MISREAD = sorted(path for path in (CASES / "misread").iterdir() if ".expected" not in path.name)


@pytest.mark.parametrize("path", MISREAD, ids=lambda path: path.stem)
def test_a_file_that_invites_misreading_is_read_rightly_or_refused(path):
    expected = case(f"misread/{path.stem}.expected.json")
    if "refusal_names" in expected:
        with pytest.raises(Refusal, match=expected["refusal_names"]):
            read_file(path)
        return
    reading = read_file(path)
    assert (len(reading.matches), reading.skipped) == (len(expected["results"]), ())
    for match, result in zip(reading.matches, expected["results"], strict=True):
        sides = dict(zip(map(tuple, result["sides"]), result["ranks"], strict=True))
        assert dict(zip(match.teams, match.ranks, strict=True)) == sides
        assert match.walkover == result.get("walkover", False)
        assert result["when"] is None or local_time(match.played_at).date().isoformat() == result["when"]

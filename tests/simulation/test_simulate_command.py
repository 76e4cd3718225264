import pytest

QUICK = ("simulate", "--players", 12, "--hours", 1)


def test_each_strategy_alone_agrees_with_the_comparison(juggler):
    together = juggler(*QUICK, "--strategy", "all", "--json").json
    for strategy in ("none", "classic", "best"):
        alone = juggler(*QUICK, "--strategy", strategy, "--json").json
        for key in ("games", "mean_wait_minutes", "p95_wait_minutes", "mean_liking"):
            assert alone[key] == together[strategy][key] > 0
    assert together["none"]["moves_per_player"] == 0 < together["best"]["moves_per_player"]


def test_several_evenings_give_intervals(juggler):
    words = (*QUICK, "--strategy", "classic", "--evenings", 3, "--stations", 8)
    assert juggler(*words, "--json").json["margins"]["station_use_percent"] > 0
    assert "Use of stations (%)" in juggler(*words).out


def test_an_edited_rule_changes_the_evening(juggler):
    words = ("simulate", "--strategy", "classic", "--json")
    edited = juggler(*words, "--set", "overdue_minutes=0.5", "--set", "split_battles=on")
    assert edited.json["mean_wait_minutes"] != juggler(*words).json["mean_wait_minutes"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--players", 0), "--players: Players must be from 2 to 500"),
        (("--hours", "nan"), "--hours"),
        (("--stations", -1), "--stations"),
        (("--set", "overdue_minute=3"), "Did you mean 'overdue_minutes'?"),
        (("--set", "overdue_minutes=soon"), "must be a number"),
        (("--set", "overdue_minutes"), "RULE=VALUE"),
    ],
)
def test_bad_input_is_refused(juggler, words, message):
    ran = juggler("simulate", *words)
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err

import pytest

from console.errors import Refusal
from console.juggler import juggle
from console.juggler.debug import (
    Kind,
    compare,
    remedy,
    trace,
    with_category,
    with_preference,
    with_rating,
    with_rules,
)
from console.lobby import Battle, Preference, State
from tests.juggler.lobbies import crowd, example, lobby_of, player, random_lobby

DUEL, BIG = Battle("Duel", "1v1"), Battle("Big", "teams")


@pytest.mark.parametrize(("strategy", "lobbies"), [("classic", 300), ("best", 30)])
def test_everybody_has_an_answer(strategy, lobbies):
    for seed in range(lobbies):
        it = trace(with_rules(random_lobby(seed, fairness=seed % 2), {"strategy": strategy}))
        assert not it.differs
        for each in it.lobby.players:
            why = it.why(each.name)
            assert each.name in why.sentence
            assert why.sentence.count(". ") == 0
            assert why.battle == it.outcome.seats().get(each.name)
            assert not why.battle or each.name in it.steps[why.step].players


@pytest.mark.parametrize(
    ("battles", "players", "clause", "kind", "change"),
    [
        (
            [BIG],
            [player("Mo"), *crowd("P", 4)],
            "only 5 could play in Big, and it needs 6",
            Kind.PURGE,
            "one more player for Teams",
        ),
        (
            [Battle("Melee", "ffa")],
            [player("Mo", likes="1v1=best"), *crowd("P", 4)],
            "every game on offer (FFA) is set to never",
            Kind.PRIORITIES,
            "setting FFA to ok",
        ),
        (
            [Battle("Big", "teams", seats=6)],
            [*crowd("P", 6), player("Mo")],
            "Big is full, and for the last seat P6 was ahead in line",
            Kind.PICK,
            "setting Teams to best",
        ),
        (
            [DUEL],
            [player("Ana", 700, "Duel"), player("Mo", 1012)],
            "Mo is too far in rating from Ana in Duel (gap 312, limit 250)",
            Kind.PRIORITIES,
            "widening the rating gap of 1v1 to 312",
        ),
        (
            [Battle("War", "planetwars")],
            [player("Mo"), *crowd("P", 6, level=2)],
            "PlanetWars needs level 2 and Mo is level 1",
            Kind.PRIORITIES,
            "raising Mo to level 2",
        ),
        (
            [Battle("Duel", "1v1", running=True)],
            [player("Mo"), player("Ana")],
            "every managed 1v1 battle is running",
            Kind.BINS,
            "a new 1v1 battle with Mo in it",
        ),
        (
            [Battle("Duel", "1v1", stations="PCs")],
            [player("Mo"), player("Ana")],
            "Duel needs 2 stations and PCs has 1 free",
            Kind.PURGE,
            "one more station in PCs",
        ),
        (
            [DUEL],
            [player("Mo", state=State.AWAY), player("Ana")],
            "Mo is away",
            Kind.POOL,
            "marking Mo as ready",
        ),
        (
            [DUEL, BIG],
            [player("Mo", battle="Big", movable=False), player("Ana")],
            "Mo is pinned, and only 2 could play in Big",
            Kind.PURGE,
            "unpinning Mo",
        ),
    ],
)
def test_why_not_and_what_would_help(battles, players, clause, kind, change):
    lobby = lobby_of(battles, players, {"PCs": 1})
    it = trace(lobby)
    why = it.why("Mo")
    assert clause in why.sentence
    assert it.steps[why.step].kind == kind
    assert remedy(lobby, "Mo").change == change


def test_a_remedy_really_seats_the_player():
    found = 0
    for seed in range(40):
        lobby = random_lobby(seed, fairness=seed % 2, size=10)
        for name in list(trace(lobby).unseated())[:2]:
            if cure := remedy(lobby, name):
                assert juggle(cure.lobby).seats()[name] == cure.battle
                found += 1
    assert found > 50


def test_a_seated_player_needs_no_remedy():
    assert remedy(example(), "Ana") is None


def test_an_unknown_player_is_refused():
    with pytest.raises(Refusal, match="Did you mean 'Flo'"):
        trace(example()).why("flo")


def test_what_if_names_who_ends_up_differently_and_where_the_passes_part():
    lobby = example()
    before, after = trace(lobby), trace(with_preference(lobby, "Cy", "coop", Preference.BEST))
    comparison = compare(before, after)
    assert {(d.player, d.after) for d in comparison.differences} == {
        (name, "Chickens") for name in ("Cy", "Di", "Ed", "Flo")
    }
    assert before.sentence(comparison.parts_at[0]).startswith("Chickens is purged")
    assert after.sentence(comparison.parts_at[1]) == "No bin is purged."
    assert lobby == example()


def test_what_if_on_an_elo_a_category_and_a_rule():
    lobby = example()
    apart = with_rating(lobby, "Bo", 500, "1v1")
    assert "Duel" not in juggle(apart).bins
    assert "Duel" in juggle(with_category(apart, "1v1", rating_gap=400)).bins
    same = compare(trace(lobby), trace(with_rules(lobby, {"donor_surplus": 5})))
    assert (same.differences, same.parts_at) == ((), None)
    with pytest.raises(Refusal, match="above the maximum"):
        with_category(lobby, "1v1", min_players=3)


def test_a_remedy_of_two_parts_reads_as_one_phrase():
    lobby = lobby_of([DUEL], [player("Mo", state=State.AWAY)])
    assert remedy(lobby, "Mo").change == "marking Mo as ready, plus one more player for 1v1"

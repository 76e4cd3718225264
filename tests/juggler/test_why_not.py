"""Why not this instead? And the other answers that compare two players or two seatings."""

from dataclasses import replace

import pytest

from console.errors import Refusal
from console.juggler import juggle
from console.juggler.best.solver import OutOfTime, Programme
from console.juggler.debug import Aim, Question, remedy, trace, why_not
from console.lobby import Battle, Category, JugglerRules, Lobby, Player, Shape
from console.referee.referee import Referee
from tests.juggler.best.oracle import Oracle
from tests.juggler.claims.alternatives import is_lawful
from tests.juggler.claims.evenings import BLOCK_LIST, CLOSE, evening, rule_set
from tests.juggler.claims.facts import Facts
from tests.juggler.lobbies import crowd, example, lobby_of, player, random_lobby, with_rules

DOUBLES = Category("doubles", "Doubles", 4, 4, shape=Shape.TWO_TEAMS)


def ask(lobby, *question):
    lobby = with_rules(lobby, strategy="best", time_limit=60)
    return why_not(lobby, juggle(lobby), Question(*question))


def court(*players):
    return Lobby((Battle("Court", "doubles"),), players, (DOUBLES,))


def four():
    return [Player(name, rating) for name, rating in (("Ana", 900), ("Bo", 800), ("Cy", 700), ("Di", 600))]


class WithoutThePromise(Oracle):
    def __init__(self, lobby):
        super().__init__(lobby)
        self.promised, self.classic = self.classic, {}

    def faults(self, seats):
        return (fault for fault in super().faults(seats) if "worse game" not in fault)

    def worth(self, seats, player):
        kept = sum(
            name in seats and self.preference(name, seats[name]) >= self.preference(name, battle)
            for name, battle in self.promised.items()
            if name != player
        )
        return kept, *self.totals(seats)

    def keeps_the_rules(self, seats, player):
        return all(fault.startswith(f"{player} leaves") for fault in super().faults(seats))


def test_it_is_the_best_of_all_seatings_that_contain_the_choice():
    found = impossible = 0
    for seed in range(24):
        lobby = with_rules(random_lobby(seed, size=6), strategy="best", time_limit=60)
        lobby = replace(lobby, categories=tuple(replace(c, shape=None) for c in lobby.categories))
        oracle, outcome = WithoutThePromise(lobby), juggle(lobby)
        seatings = list(oracle.lawful_seatings())
        for name in list(oracle.pool)[:3]:
            for battle in {battle.name for battle in oracle.bins} - {outcome.seats().get(name)}:
                answer = why_not(lobby, outcome, Question(name, battle))
                rivals = [s for s in seatings if s.get(name) == battle and oracle.keeps_the_rules(s, name)]
                assert (answer.bins is not None) == bool(rivals), (seed, answer)
                if rivals:
                    seats = {each: battle for battle, names in answer.bins.items() for each in names}
                    assert seats in rivals, (seed, answer)
                    assert oracle.worth(seats, name) == max(oracle.worth(s, name) for s in rivals), seed
                found, impossible = found + bool(rivals), impossible + (not rivals)
    assert min(found, impossible) > 15


def test_it_names_the_first_aim_on_which_the_choice_loses():
    answer = ask(example(), "Bo", "Melee")
    assert answer.sentence == "With Bo in Melee, the best seating loses on priorities: 10.5 against 13.5."
    assert set(answer.bins) == {"Melee"}
    assert (answer.scores[Aim.SEATED], answer.scores[Aim.MOVES]) == (6, 3)


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        (("Cy", "Duel"), "Cy in Duel: Cy has set 1v1 to never"),
        (("Ed", "Chickens"), "Ed in Chickens: only 3 could play in Chickens, and it needs 4"),
        (("Cy", "Melee", "Di"), "Cy on Di's side in Melee: in FFA everyone plays alone"),
    ],
)
def test_it_names_the_rule_that_forbids_the_choice(question, rule):
    answer = ask(example(), *question)
    assert (answer.sentence, answer.bins) == (f"No seating has {rule}.", None)


def test_another_side_costs_its_unevenness():
    answer = ask(court(*four()), "Ana", "Court", "Bo")
    assert answer.sentence.endswith("loses on game cost: 445 against 45.")
    assert answer.games["Court"].sides == (("Ana", "Bo"), ("Cy", "Di"))
    assert ask(court(*four()), "Ana", "Court", "Di").sentence.startswith("The pass already has")
    foes = court(replace(four()[0], avoids_as_partner=("Bo",)), *four()[1:])
    assert ask(foes, "Ana", "Court", "Bo").sentence.endswith(": Ana and Bo are kept off one side.")


def test_a_game_may_start_short_for_the_choice():
    lobby = court(*(replace(each, waited=400) for each in four()), Player("Ed", 700))
    lobby = replace(
        lobby,
        battles=(*lobby.battles, Battle("Yard", "doubles", seats=2)),
        categories=(replace(DOUBLES, short_players=2),),
    )
    assert len(ask(lobby, "Ana", "Yard").bins["Yard"]) == 2


def test_out_of_time_it_mends_the_real_seating(monkeypatch):
    def run_out(*_, **__):
        raise OutOfTime

    passes = [trace(evening(seed)) for seed in range(20)]
    monkeypatch.setattr(Programme, "maximise", run_out)
    shown = 0
    for traced in passes:
        it = Facts(traced.lobby, traced.outcome)
        for name, battle in [(p, b) for p in it.units for b in it.bins if it.may_play(p, b)][::5]:
            if bins := why_not(it.lobby, it.outcome, Question(name, battle)).bins:
                assert name in bins[battle]
                assert is_lawful(it, bins)
                shown += it.seats.get(name) != battle
    assert shown > 8


def test_an_unknown_name_is_refused():
    with pytest.raises(Refusal, match="no battle 'Moon'"):
        ask(example(), "Bo", "Moon")
    with pytest.raises(Refusal, match="Nobody called 'Zed'"):
        ask(example(), "Zed", "Duel")


def overtaken(strategy):
    players = [*crowd("P", 3, waited=300), player("Mo", 736, waited=240), player("New", 710, waited=4)]
    return lobby_of([Battle("Melee", "ffa", seats=4)], players, strategy=strategy)


@pytest.mark.parametrize("strategy", ["classic", "best"])
def test_why_names_the_deciding_comparison(strategy):
    traced = trace(overtaken(strategy))
    why = traced.why("Mo")
    assert why.sentence == (
        "Mo has no game: Melee is full, and for the last seat New was 26 rating points nearer to those "
        "seated before, despite a shorter wait (0:04 against 4:00)."
    )
    assert traced.sentence(why.step).startswith("Melee takes New")


def test_a_choice_that_gains_says_what_it_breaks():
    assert ask(overtaken("best"), "Mo", "Melee").sentence == (
        "With Mo in Melee, the best seating found gains on waiting ended: 19:00 against 15:04, and loses on "
        "game cost: 36 against 10. But New would be worse off than under Classic, which Best starts from."
    )


def test_a_move_that_frees_a_seat_says_so():
    players = [
        player("Iron", 700, "Duel", "1v1=like ffa=like"),
        player("Moth", 700, "Duel", "1v1=best"),
        player("Lynx", 700, likes="1v1=ok"),
        *crowd("P", 4, "Melee", "ffa=like"),
    ]
    moves = juggle(lobby_of([Battle("Duel", "1v1"), Battle("Melee", "ffa")], players, strategy="best")).moves
    reasons = {move.player: move.because for move in moves}
    assert reasons["Iron"] == "it frees a seat in Duel, and Iron likes this one as much"


def test_one_more_player_says_who_else_would_make_up_the_game():
    players = [player("Mo", likes="coop=like"), *crowd("F", 4, "Melee", "ffa=like")]
    lobby = lobby_of(
        [Battle("Melee", "ffa"), Battle("Chickens", "coop")],
        [*players, *crowd("Both", 2, "Melee", "ffa=like coop=like")],
        strategy="best",
    )
    assert remedy(lobby, "Mo").sentence == (
        "What would seat Mo in Chickens: one more player for Co-op. "
        "Both1 and Both2 would come over from another game."
    )


def test_dropping_a_never_is_the_last_advice():
    players = [player("Mo", likes="teams=like"), *crowd("P", 4, likes="ffa=like")]
    lobby = lobby_of([Battle("Melee", "ffa"), Battle("Big", "teams")], players)
    assert remedy(lobby, "Mo").change == "5 more players for Teams"
    assert remedy(replace(lobby, battles=lobby.battles[:1]), "Mo").change == "setting FFA to ok"


ONE_MEDIC = {
    "name": "Medics",
    "type": "collection",
    "operation": "contains",
    "measurements": ["flatten(teams[*].players.attributes[role])"],
    "referenceValue": "medic",
    "maxCount": 1,
}


@pytest.mark.parametrize(
    ("rule", "clause"),
    [
        (BLOCK_LIST, "NoFoes fails: Bo has Di on the avoid list"),
        (CLOSE, "Close fails: the spread of level is 8, but must be at most 3 (Ana has 1, Bo has 9)"),
        (ONE_MEDIC, "but must be at most 1 (Bo and Cy have medic)"),
    ],
)
def test_a_rule_sets_refusal_names_the_people(rule, clause):
    ana, bo, cy, di = four()
    bo = replace(bo, level=9, attributes={"avoid": ["Di"], "role": "medic"})
    players = [ana, bo, replace(cy, level=2, attributes={"role": "medic"}), replace(di, level=2)]
    objection = Referee(replace(DOUBLES, rule_set=rule_set(2, 2, rule)), JugglerRules()).objection(players)
    assert objection.clause.endswith(clause)
    assert "Bo" not in objection.public

"""What is asked rather than guessed, and layouts that once invited a wrong guess."""

# ruff: noqa: E501 (one file on each line)

import pickle
from dataclasses import replace

import pytest

from console.files.importing import read_pasted
from console.files.values.records import Doubt, NeedsRoles, Options
from tests.files.guessing.test_layouts import DOUBLES, THREE, TWO, told

READ = [
    ("WO,WD,LO,LD\nAna,Bo,Cy,Di\nBo,Di,Ana,Cy", DOUBLES),
    ("Win Offense,Win Defense,Lose Offense,Lose Defense\nAna,Bo,Cy,Di\nBo,Di,Ana,Cy", DOUBLES),
    ("Winning attacker,Winning defender,Losing attacker,Losing defender\nAna,Bo,Cy,Di\nBo,Di,Ana,Cy", DOUBLES),
    ("P1,P2,P3,P4,Winners\nAna,Bo,Cy,Di,Ana & Bo\nAna,Cy,Bo,Di,Di & Bo", DOUBLES),
    ("P1,P2,P3,P4,Result\nAna,Bo,Cy,Di,Team A\nAna,Cy,Bo,Di,Team B", DOUBLES),
    ("Winner 1,Winner 2,Loser 1,Loser 2\nAna,ana,Cy,Di", ["Ana>Cy+Di"]),
    ("Date,Winner,Loser\n2024-01-02,Ana,Cy\n,& Bo,& Di\n2024-01-02,Bo /,Ana /\n,Di,Cy", DOUBLES),
    ("Map,Ana,Bo,Cy\nDust,2nd,1st,DNF\nPier,1st,DNS,3rd", ["Bo>Ana>Cy ff", "Ana>Cy"]),
    ("Date,Ana Placement,Ana Kart,Bo Placement,Bo Kart\n2024-01-02,7,Egg,3,Pipe\n2024-01-02,2,Egg,5,Egg", ["Bo>Ana", "Ana>Bo"]),
    ("Date,Track,Player,Time\n2024-01-01,Dust,Ana,1:02.3\n2024-01-01,Dust,Bo,1:03.0\n2024-01-01,Pier,Ana,2:12.3\n2024-01-01,Pier,Bo,2:11.0", ["Ana>Bo", "Bo>Ana"]),
    ("Heat,Name,Time\n1,Ana,12.01\n1,Bo,12.32\n2,Cy,11.90\n2,Di,13.00", ["Ana>Bo", "Cy>Di"]),
    ("Race,Player,Result\n1,Ana,1:02.3\n1,Bo,1:03.0\n2,Ana,1:04.3\n2,Bo,1:01.0", ["Ana>Bo", "Bo>Ana"]),
    ("P1,P2,P3,P4,Score 1,Score 2,Winner\nAna,Bo,Cy,Di,10,3,Team 1\nAna,Cy,Bo,Di,4,10,Team 2", DOUBLES),
    ("Date,Winner,Loser\n??/??/2021,Ana,Bo\n2022-03,Cy,Bo", TWO),
    ("Track,Ana,Bo,Cy\nDust,1st,2nd,DNF\nPier,2nd,1st,", ["Ana>Bo>Cy ff", "Bo>Ana"]),
    ("Track,Ana,Bo\nDust,1:02.5,59.9\nPier,1:10.1,1:11.0", ["Bo>Ana", "Ana>Bo"]),
    ("Game,Victor,Bo,Cy,Minutes,Winner\nGo,9,9,3,40,Bo\nUno,7,2,4,15,Victor", ["Bo>Victor>Cy", "Victor>Cy>Bo"]),
    ("Race,Driver,Time\n1,Ana,61.5\n1,Bo,DNF\n2,Bo,1:03\n2,Ana,1:04\n3,Bo,70\n3,Ana,DNF", ["Ana>Bo ff", "Bo>Ana", "Bo>Ana ff"]),
    ("Race,Driver,Pos,Status\n1,Ana,1,\n1,Bo,,DNF\n1,Cy,2,\n1,Di,,DNS", ["Ana>Cy>Bo ff"]),
    ("Track,Player,Place\nDust,Ana,1st\nDust,Bo,2nd\nPier,Bo,1st\nPier,Ana,2nd", ["Ana>Bo", "Bo>Ana"]),
    ("Game,Player,Score,Won\n1,Ana,5,no\n1,Bo,9,yes\n1,Cy,7,no", ["Bo>Cy>Ana"]),
    ("A,B,Score A,Score B\nAna,Bo,0,−1", ["Ana>Bo w/o"]),
    ("A,B,Score\nAna,Bo,0--1\nCy,Bo,2-0", ["Ana>Bo w/o", "Cy>Bo"]),
    ("A,B,Score A,Score B\nAna,Bo,0,-1\nCy,Bo,2,-7", TWO),
    (",Ana,Bo,Cy\nAna,-,3-1,2-2\nBo,1-3,-,0-1\nCy,2-2,1-0,-", ["Ana>Bo", "Ana=Cy", "Cy>Bo"]),
    ("Home,Ana,Bo,Cy\nAna,,3-1,\nBo,2-0,,\nCy,,1-0,", ["Ana>Bo", "Bo>Ana", "Cy>Bo"]),
    ("Cup\n\nNo,Name,Elo,1,2,3\n1,Ana,1500,X,W,D\n2,Bo,1400,L,X,L\n3,Cy,1300,D,W,X", ["Ana>Bo", "Ana=Cy", "Cy>Bo"]),
    ("Rk,Name,1.Rd,2.Rd,3.Rd\n1,Ana,3w1,-1,2b½\n2,Cy,-1,3b1,1w½\n3,Bo,1b0,2w0,-1", THREE),
    ("Club,P,Won,Lost,Points\nAna,3,2,1,6\nBo,3,1,2,3\nCy,2,1,1,3", []),
    ("Rank,Player,Elo,W,L,Last played\n1,Ana,1600,2,1,2024-01-02\n2,Bo,1500,1,2,2024-01-02\n3,Cy,1400,1,1,2024-01-02", []),
    ('{"users": {"a": "Ana", "b": "Bo", "c": "Cy"}, "games": [{"winner": "a", "loser": "b"}, {"winner": "c", "loser": "b"}]}', TWO),
    ('{"players": [{"id": 2, "name": "Ana"}, {"id": 1, "name": "Bo"}, {"id": 3, "name": "Cy"}], "matches": ['
     '{"player1": 2, "player2": 1, "winner": 1}, {"player1": 1, "player2": 3, "winner": 2}]}', TWO),
    ('{"players": [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Bo"}], "games": ['
     '{"id": 7, "scores": [{"playerId": 1, "score": 5}, {"playerId": 2, "score": 9}]}]}', ["Bo>Ana"]),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), READ)
def test_it_is_read_without_a_question(text, expected):
    reading = read_pasted(text)
    assert ([*map(told, reading.matches)], reading.skipped) == (expected, ())


ASKED = [
    ("Date,Ana,Bo\n2024-01-02,3,8\n2024-01-03,6,2", "places or scores", ["Ana>Bo", "Bo>Ana"]),
    ("Game,Player,Points\n1,Ana,1\n1,Bo,2\n2,Bo,2\n2,Cy,1", "places or scores", TWO),
    ("P1,P2,P3,P4,Winner\nAna,Bo,Cy,Di,1\nAna,Cy,Bo,Di,2", "two teams", DOUBLES),
    ("A,B,Score A,Score B,Overall champion\nAna,Bo,1,2,Ana\nCy,Bo,2,1,Cy", "name the winner", TWO),
    ("Winner,Loser,Mode\nAna,Bo,Blitz\nCy,Bo,Blitz\nAna,Bo,Rapid\nCy,Bo,Rapid", "a category", TWO * 2),
    ("winner_id,winner,loser_id,loser\n1,Ana,2,Bo\n3,ana,2,Bo", "two people", ["Ana>Bo", "ana (2)>Bo"]),
    ("Winner,Loser\n11,12\n13,12", "would be numbers", ["11>12", "13>12"]),
    ("Date,Winner,Loser\n2024-01-02,Ana &,Bo\n2024-01-02,Cy,Bo", "part of a team", ["Ana &>Bo", "Cy>Bo"]),
    ("Winner,Loser\nAna,Bo\n" + "Cy,Cy\n" * 20, "Most of the file", ["Ana>Bo"]),
    ("Name,Kills\nAna,1\nBo,2\nAna,4\nBo,0\nAna,3\nBo,7", "only a roster", []),
    ("Name,1,2,3,Total\nAna,10,12,9,31\nBo,7,8,9,24\nCy,3,4,5,12", "only a roster", []),
    ("Race,Player,Score\n1,Ana,1\n1,Bo,5\n2,Cy,3\n2,Bo,11", "places or scores", TWO),
    ("Name,Lap\nAna,1:02.5\nBo,1:03.1", "only a roster", []),
    ('{"players": [{"name": "Ana"}], "matches": [{"x": 0, "y": 1}]}', "only the roster", []),
]


@pytest.mark.parametrize(("text", "words", "expected"), ASKED)
def test_a_doubt_is_a_question_that_its_answer_settles(text, words, expected):
    with pytest.raises(Doubt, match=words) as raised:
        read_pasted(text)
    answers = pickle.loads(pickle.dumps(raised.value)).question.answers
    assert all(answer.samples for answer in answers)
    assert len({answer.samples for answer in answers}) == len(answers)
    assert [*map(told, read_pasted(text, replace(Options(), **answers[0].options)).matches)] == expected


@pytest.mark.parametrize(
    "text", ["Player 1,Player 2,Time\nAna,Bo,19:30\nBo,Cy,20:15", "Date,Kills,Deaths\n2024-01-02,30,41"]
)
def test_clocks_are_no_scores_and_statistics_no_players(text):
    with pytest.raises(NeedsRoles):
        read_pasted(text)


def test_a_column_of_sizes_names_the_categories():
    reading = read_pasted("Queue,Winners,Losers\n1v1,Ana,Bo\n2v2,Ana & Bo,Cy & Di\n2v2,Bo & Di,Ana & Cy")
    assert [match.category for match in reading.matches] == ["1v1", "2v2", "2v2"]


@pytest.mark.parametrize(
    "text",
    [
        "Race,Driver,Pos\n1,Ana,1\n1,Bo,DNF\n1,Cy,2\n1,Di,DNF",
        "Race,Driver,Pos,Status\n1,Ana,1,\n1,Bo,,DNF\n1,Cy,2,\n1,Di,,Retired",
        "Race,Driver,Time\n1,Ana,61.5\n1,Bo,DNF\n1,Cy,70\n1,Di,DNF\n2,Ana,62\n2,Bo,63\n2,Cy,64\n2,Di,65",
        "Track,Ana,Bo,Cy,Di\nDust,1st,DNF,2nd,DNF\nPier,2nd,1st,3rd,4th",
    ],
)
def test_those_who_did_not_finish_have_forfeited(text):
    assert read_pasted(text).matches[0].forfeit == ("Bo", "Di")

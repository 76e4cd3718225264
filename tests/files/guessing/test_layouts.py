"""Ordinary files of many shapes. A match is written 'Ana>Bo', a draw 'Ana=Bo' and a team 'Ana+Bo'."""

# ruff: noqa: E501 (one file on each line)

import json
from itertools import pairwise

import pytest

from console.files.importing import read_pasted
from console.files.values.records import NeedsRoles, Options


def told(match):
    order = sorted(zip(match.ranks, match.teams, strict=True), key=lambda side: side[0])
    text = "+".join(order[0][1])
    for (before, _), (rank, team) in pairwise(order):
        text += ("=" if rank == before else ">") + "+".join(team)
    return text + " w/o" * match.walkover + " ff" * bool(match.forfeit)


TWO = ["Ana>Bo", "Cy>Bo"]
THREE = [*TWO, "Ana=Cy"]
DOUBLES = ["Ana+Bo>Cy+Di", "Bo+Di>Ana+Cy"]
RESULTS = [
    ("Winner,Loser\nAna,Bo\nCy,Bo", TWO),
    ("LOSER ; winner\nBo;Ana\nBo;Cy", TWO),
    ("Sieger\tVerlierer\nAna\tBo\nCy\tBo", TWO),
    ("winner_id,winner_name,winner_rank,loser_id,loser_name\n1,Ana,9,2,Bo\n3,Cy,4,2,Bo", TWO),
    ("Winner,Winner Score,Loser,Loser Score\nAna,2,Bo,1\nCy,3,Bo,0", TWO),
    ("Winner,Loser,Draw?\nAna,Bo,\nCy,Bo,no\nAna,Cy,yes", THREE),
    ("Winner,Loser,Score\nAna,Bo,W/O\nCy,Bo,6-1 2-0 ret.", ["Ana>Bo w/o", "Cy>Bo ff"]),
    ("Player 1,Player 2,Score 1,Score 2\nAna,Bo,10,9\nBo,Cy,0,2\nAna,Cy,1,1\nAna,Bo,,", THREE),
    ("Score 2,Player 2,Score 1,Player 1\n9,Bo,10,Ana\n2,Cy,0,Bo", TWO),
    ("P1,P1 Score,P2 Score,P2\nAna,2,1,Bo\nBo,0,2,Cy", TWO),
    ("Player,Score,Player,Score\nAna,2,Bo,1\nBo,0,Cy,2", TWO),
    ("Home,Score,,Away\nAna,2,1,Bo\nBo,0,2,Cy", TWO),
    ("Home,,,Away\nAna,2,1,Bo\nBo,0,2,Cy", TWO),
    ("HomeTeam,AwayTeam,FTHG,FTAG,FTR\nAna,Bo,2,1,H\nBo,Cy,0,1,A\nAna,Cy,0,0,D", THREE),
    ("Home,Away,Result\nAna,Bo,H\nBo,Cy,A\nAna,Cy,D", THREE),
    ("Heim;Gast;Tore Heim;Tore Gast\nAna;Bo;1,5;0,5\nBo;Cy;0,5;1,5", TWO),
    ("Joueur A;Joueur B;Vainqueur\nAna;Bo;Ana\nBo;Cy;B\nAna;Cy;nul", THREE),
    ("Red,Blue,Winner\nAna,Bo,red\nBo,Cy,Blue", TWO),
    ("White,Black,Result\nAna,Bo,1-0\nBo,Cy,0–1\nAna,Cy,½-½\nAna,Bo,+/-\nAna,BYE,1-0", [*THREE, "Ana>Bo w/o"]),
    ("Black,White,Result\nBo,Ana,1-0\nCy,Bo,0-1", TWO),
    ("Bo.,White,Rtg,Result,Black,Rtg\n1,Ana,1500,1 - 0,Bo,1400\n2,Bo,1400,0 - 1,Cy,1300", TWO),
    ("Player,Opponent,Result\nAna,Bo,W\nBo,Cy,L\nAna,Cy,D", THREE),
    ("Name,Opponent,W/L\nAna,Bo,Won 2-1\nBo,Cy,Lost 2-0", TWO),
    ("Player,Opponent,Score,Opponent score\nAna,Bo,2,1\nBo,Cy,0,2", TWO),
    ("Player 1,Player 2,Result\nAna,Bo,1\nBo,Cy,2\nAna,Cy,X", THREE),
    ("Player 1,Player 2,Result\nAna,Bo,Player 1 wins\nBo,Cy,Cy won\nAna,Cy,Tie", THREE),
    ("Player 1,Player 2,Winner\nAna,Bo,1\nBo,Cy,2\nAna,Cy,0", THREE),
    ("Player 1,Player 2,Player 1 won\nAna,Bo,TRUE\nBo,Cy,FALSE", TWO),
    ("Player 1,Player 2,Score\nAna,Bo,\"11-9, 0-11, 11-9\"\nBo,Cy,6-7(5) 4-6\nAna,Cy,01:01:00", THREE),
    ("Player 1,Player 2,Set 1,Set 2,Set 3\nAna,Bo,11-9,0-11,11-9\nBo,Cy,1-11,2-11,", TWO),
    ("A,B,Set 1 A,Set 1 B,Set 2 A,Set 2 B\nAna,Bo,11,9,11,3\nBo,Cy,1,11,2,11", TWO),
    ("Player 1,Player 2,Score,Winner\nAna,Bo,1-1,Ana\nBo,Cy,3-1,Cy", TWO),
    ("Player 1,Player 2,Games 1,Games 2,Points 1,Points 2\nAna,Bo,2,1,25,29\nBo,Cy,1,2,30,25", TWO),
    ("Home,Away,HT Score,FT Score\nAna,Bo,0-1,2-1\nBo,Cy,1-0,1-2", TWO),
    ("P1,P2,P1 won,P2 won\nAna,Bo,2,1\nBo,Cy,1,2", TWO),
    ("Your name,Opponent's name,Your score,Opponent's score\nAna,Bo,3,1\nBo,Cy,1,2", TWO),
    ("Your name,Who did you play?,Did you win?\nAna,Bo,Yes\nBo,Cy,No", TWO),
    ("Race,Driver,Team,Position\nSpa,Ana,Owls,1\nSpa,Bo,Owls,2\nSpa,Cy,Bats,3", ["Ana>Bo>Cy"]),
    ('Winner,Loser\nAna,"Bo, Cy"\nBo,"Ana, Cy"', ["Ana>Bo+Cy", "Bo>Ana+Cy"]),
    ("Match,Winner\nAna vs Bo,Ana\nBo vs Cy,Cy", TWO),
    ("Match,Score\nAna - Bo,2:0\nBo - Cy,1:2", TWO),
    ("Player 1,Player 2,Result\nBo,Ana,Ana won 2-1\nBo,Cy,3:0 to Cy", TWO),
    ("Player 1,Player 2,Score\nBo,Ana,2-1 Ana\nBo,Cy,Cy (3-0)", TWO),
    ("Player,Beat\nAna,Bo\nCy,Bo", TWO),
    ("Player,Lost to\nBo,Ana\nBo,Cy", TWO),
    ("Date,L,W\n2026-01-02,Bo,Ana\n2026-01-03,Bo,Cy", TWO),
    ("Date,Bronze,Gold,Silver\n2026-01-02,Cy,Ana,Bo", ["Ana>Bo>Cy"]),
    ("Player A,Player B,Sets won A,Sets won B\nAna,Bo,2,1\nBo,Cy,0,2", TWO),
    ("Winner,Loser,Status\nAna,Bo,played\nCy,Bo,walkover\nAna,Cy,draw", ["Ana>Bo", "Cy>Bo w/o", "Ana=Cy"]),
    ("Winner,Loser,Notes\nAna,Bo,nearly a draw\nCy,Bo,\nAna,Cy,Draw", THREE),
    ("White,Black,Result\nBo,Ana,0F-1F", ["Ana>Bo w/o"]),
    ("Player 1,Partner 1,Player 2,Partner 2,Score\nAna,Bo,Cy,Di,2-1\nAna,Cy,Bo,Di,0-2", DOUBLES),
    ("Player,Partner,Opponent 1,Opponent 2,Result\nAna,Bo,Cy,Di,W\nAna,Cy,Bo,Di,L", DOUBLES),
    ("Winner,Winner partner,Loser,Loser partner\nAna,Bo,Cy,Di\nBo,Di,Ana,Cy", DOUBLES),
    ("Player 1,Player 2,Player 3,Player 4,Team 1 score,Team 2 score\nAna,Bo,Cy,Di,2,1\nAna,Cy,Bo,Di,0,2", DOUBLES),
    ("Winner,Loser\nAna,Bo\nCy,Bo\nAna & Bo,Cy & Di", [*TWO, DOUBLES[0]]),
    ("Winner,Loser\nSalt & Pepper,Bo\nAna,AC/DC", ["Salt & Pepper>Bo", "Ana>AC/DC"]),
    ("1,Ana,Bo,21,15,21,19,Ana\n2,Di,Cy,3,21,4,21,Cy", ["Ana>Bo", "Cy>Di"]),
    ("Team A,,Team B,,Score\nAna,Bo,Cy,Di,2-1\nAna,Cy,Bo,Di,0-1", DOUBLES),
    ("Winners,,Losers,\nAna,Bo,Cy,Di\nBo,Di,Ana,Cy", DOUBLES),
    (",Team A,,Team B,,\nNo,Player 1,Player 2,Player 1,Player 2,Score\n1,Ana,Bo,Cy,Di,2-1\n2,Ana,Cy,Bo,Di,0-1", DOUBLES),
    ("Player 1,Player 2,Player 3,Player 4,Winning team\nAna,Bo,Cy,Di,1\nAna,Cy,Bo,Di,2", DOUBLES),
    ("Team 1,Team 2,Winner\nAna|Bo,Cy|Di,1\nAna|Cy,Bo|Di,2", DOUBLES),
    ("Team 1,Team 2,Winner\nAna - Bo,Cy - Di,1\nAna - Cy,Bo - Di,2", DOUBLES),
    ("Team 1,Team 2,Winner\nOwls - A,Bats - B,1\nOwls - B,Bats - A,2", ["Owls - A>Bats - B", "Bats - A>Owls - B"]),
    ("P1,P2,Score 1,Score 2\nAna,Bo,2,1\nBo,Cy,0,2\nAna,Cy,1,1\nAna,Bo,W,L\nBo,Cy,DQ,0", [*THREE, "Ana>Bo", "Cy>Bo w/o"]),
    ('[White "Ana"]\n[Black "Bo"]\n[Result "0-0"]', ["Ana=Bo w/o"]),
    ("Ana beat Bo\nCy def. Bo 2-1", TWO),
    ("Ana 2-1 Bo\nBo 0:3 Cy\nAna 1 - 1 Cy", THREE),
    ("Ana,Bo,2,1\nBo,Cy,0,3", TWO),
    ("Ana\t2:1\tBo", TWO[:1]),
    ("2026-01-02,Ana,Bo\n2026-01-03,Cy,Bo", TWO),
    ("2026-01-02 Ana Bo 1\n2026-01-03 Bo Cy 0", TWO),
    ("Päivä;Koti;Vieras;Lopputulos\n2.1.2026;Ana;Bo;2-1\n3.1.2026;Bo;Cy;0-1", TWO),
    ("Alpha,Beta,Winner\nAna,Bo,Ana\nBo,Cy,Cy", TWO),
    ("| Winner | Loser |\n|---|---|\n| Ana | Bo |\n| Cy | Bo |", TWO),
    ("sep=;\nWinner;Loser\nAna;Bo\nCy;Bo", TWO),
    ("Results, season 3\nExported,2026-02-03\n\nWinner,Loser\nAna,Bo\n\nWinner,Loser\nCy,Bo\nTotal,2", TWO),
    ("Player 1,Player 2,Score 1,Score 2\nAna,Bo,2,1\nBo,Cy,0,2\nTotal,,2,3", TWO),
    ("Winner,Loser\nAna,Total\nTotal,Bo", ["Ana>Total", "Total>Bo"]),
    ("Winner,Loser\n007,NA\n=x=,007", ["007>NA", "=x=>007"]),
    ("Winner,Loser\nPlayer 1,Player 2\nPlayer 2,Player 3", ["Player 1>Player 2", "Player 2>Player 3"]),
    ("Winners,Losers\nAna & Bo,Cy & Di\nBo + Di,Ana and Cy", DOUBLES),
    ("Date,Team A,Team B,Winner\n2026-01-02,Ana;Bo,Cy;Di,A\n2026-01-02,Ana;Cy,Bo;Di,Di;Bo", DOUBLES),
    ("Player 1,Player 2,Score\nAna/Bo,Cy/Di,2-1\nAna/Cy,Bo/Di,0-2", DOUBLES),
    ("A1,A2,B1,B2,Score A,Score B\nAna,Bo,Cy,Di,2,1\nAna,Cy,Bo,Di,0,2", DOUBLES),
    ("Winner 1,Winner 2,Loser 1,Loser 2\nAna,Bo,Cy,Di\nBo,Di,Ana,Cy", DOUBLES),
    (
        "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Winner\n"
        "Ana,Bo,Cy,Di,Team 1\nAna,Cy,Bo,Di,2\nAna,,Bo,Di,1",
        [*DOUBLES, "Ana>Bo+Di"],
    ),
    (
        "Red attack,Red defence,Blue attack,Blue defence,Red score,Blue score\n"
        "Ana,Bo,Cy,Di,10,4\nAna,Cy,Bo,Di,3,10",
        DOUBLES,
    ),
    ('White,Black,Result\n"Oak, Ana","Oak, Bo",1-0\n"Elm, Cy","Oak, Bo",1-0', ["Oak, Ana>Oak, Bo", "Elm, Cy>Oak, Bo"]),
    (
        "home_team,away_team,home_score,away_score\nTrinidad & Tobago,Cuba,1,0\nCuba,Haiti,1,0",
        ["Trinidad & Tobago>Cuba", "Cuba>Haiti"],
    ),
    ("Winner,Loser\nX | Ana,X | Bo\nY | Cy,X | Bo", ["X | Ana>X | Bo", "Y | Cy>X | Bo"]),
    ("1st,2nd,3rd,4th\nAna,Bo,Cy,Di\nCy,Ana,Bo,", ["Ana>Bo>Cy>Di", "Cy>Ana>Bo"]),
    ('Date,Players,Winner\n2026-01-02,"Ana, Bo, Cy",Bo\n2026-01-03,"Ana, Cy",Ana', ["Bo>Ana=Cy", "Ana>Cy"]),
    ("Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nAna,5,Bo,9,Cy,7\nAna,5,Bo,2,,", ["Bo>Cy>Ana", "Ana>Bo"]),
    ("Date,Ana,Bo,Cy\n2026-01-02,50,70,60\n2026-01-03,41,,12", ["Bo>Cy>Ana", "Ana>Cy"]),
    ("Game,Ana,Bo,Cy\n1,3,1,2\n2,1,,2", ["Bo>Cy>Ana", "Ana>Cy"]),
    ("Game,Player,Place\n1,Ana,1st\n1,Bo,DNF\n1,Cy,2nd\n2,Bo,=1\n2,Cy,=1", ["Ana>Cy>Bo ff", "Bo=Cy"]),
    ("Game,Player,Place\n1,Ana,1\n,Bo,2\n2,Cy,1\n,Bo,2", TWO),
    ("Match,Player,Rank\n1,Ana,1\n1,Bo,2\n2,Bo,2\n2,Cy,1", TWO),
    ("Match,Player,Rank\n1,Bo,2\n2,Bo,2\n1,Ana,1\n2,Cy,1", TWO),
    ("Date,Game,Name,Points\n2026-01-02,1,Ana,9\n2026-01-02,1,Bo,3\n2026-01-09,1,Cy,8\n2026-01-09,1,Bo,2", TWO),
    ("ID,Match,Player,Result\n1,1,Ana,win\n2,1,Bo,loss\n3,2,Cy,win\n4,2,Bo,loss", TWO),
    ("Match,Player,Won\n1,Ana,yes\n1,Cy,no\n1,Bo,yes\n1,Di,no", DOUBLES[:1]),
    ("Match,Team,Players,Result\n1,Red,Ana & Bo,W\n1,Blue,Cy & Di,L", DOUBLES[:1]),
    ("Match,Player,Opponent,Result\n1,Ana,Bo,W\n1,Bo,Ana,L\n2,Bo,Cy,L\n2,Cy,Bo,W", TWO),
    ("Round,Player,Opponent,Result\n1,Ana,Bo,W\n1,Bo,Cy,L", TWO),
    ("1,2026-01-02,1,1,Ana\n1,2026-01-02,2,2,Bo\n2,2026-01-02,1,2,Bo\n2,2026-01-02,2,1,Cy", TWO),
    ('[{"winner": "Ana", "loser": "Bo"}, {"winner": "Cy", "loser": {"name": "Bo"}}]', TWO),
    ('{"games": [{"winners": ["Ana", "Bo"], "losers": ["Cy", "Di"]}]}', DOUBLES[:1]),
    ('[White "Ana"][Black "Bo"][Result "1-0"]\n{[White "x"]} 1-0\n[White "Bo"]\n[Black "Cy"]\n1. e4 0-1', TWO),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), RESULTS)
def test_results_are_read(text, expected):
    reading = read_pasted(text)
    assert [told(match) for match in reading.matches] == expected
    assert [skipped for skipped in reading.skipped if "totals" not in skipped.cause] == []


ROSTERS = [
    "Ana\nBo\nCy",
    "Players\nAna\nBo\nCy\nana",
    "Friday LAN\n\nName\nAna\nBo\nCy",
    "Signed up so far:\nAna\nBo\nCy",
    "Friday night games\n\nAna\nBo\nCy",
    "Name,Discord,Guest\nAna,a#1,Zed\nBo,b#2,\nCy,c#3,",
    "Timestamp,Name,Rank\n2026-01-02,Ana,Gold\n2026-01-03,Bo,Iron\n2026-01-04,Cy,Iron\n2026-01-05,Cy,Gold\n2026-01-06,Cy,Gold",
    'Name,Level\n="Ana",1\n"Bo",2\n"Cy" ,3',
    "1. Ana\n2. Bo\n3. Cy",
    "- Ana\n- Bo\n- Cy",
    "Ana, Bo, Cy",
    "Ana,\nBo,\nCy",
    "1\tAna\n2\tBo\n3\tCy",
    "Ana <a@example.org>\nBo\nCy",
    "a@example.org,Ana\nb@example.org,Bo\nc@example.org,Cy",
    "Ana,12\nBo,3\nCy,40",
    "Full name,Gamertag,Team name\nA One,Ana,X\nB Two,Bo,X\nC Three,Cy,Y",
    "Timestamp,Username,What should we call you?\n2026-01-02,a@example.org,Ana\n2026-01-02,b@example.org,Bo\n"
    "2026-01-03,c@example.org,Cy",
    "Discord name,Paid\nAna,yes\nBo,no\nCy,yes",
    "Name,Partner\nAna,Bo\nBo,Ana\nCy,",
    "Rank,Player,Wins,Losses,Points\n1,Ana,3,0,9\n2,Bo,1,2,3\n3,Cy,0,2,0",
    "Player,Played,Won,Lost\nAna,3,3,0\nBo,3,1,2\nCy,2,0,2",
    "ID,Date,Name,Rank\n1,2026-01-02,Ana,Gold\n2,2026-01-02,Bo,Gold\n3,2026-01-02,Cy,Iron",
    "Name,Table,Paid\nAna,1,5\nBo,1,5\nCy,2,5\nTotal,,15",
    "Name,Paid\nAna,5\nBo,5\nCy,5\n3 players,",
    "Name,Date,Points\nAna,2026-01-02,5\nBo,2026-01-02,7\nCy,2026-01-02,1",
    "Team,Player 1,Player 2\nOwls,Ana,Bo\nBats,Cy,",
    "Name,Nickname\nAna,\nRobert,Bo\nCyril,Cy",
    '["Ana", "Bo", "Cy"]',
    '[{"participant": {"id": 1, "name": "Ana"}}, {"participant": {"id": 2, "name": "Bo"}},'
    '{"participant": {"id": 3, "username": "Cy"}}]',
]


@pytest.mark.parametrize("text", ROSTERS)
def test_a_roster_is_read(text):
    reading = read_pasted(text)
    assert (reading.kind, reading.players) == ("roster", ("Ana", "Bo", "Cy"))


@pytest.mark.parametrize(
    "names",
    [
        ("Nick", "Bo"),
        ("Ana", '"Big" Di', 'Ed "The Axe"'),
        ("No Name", "Bo"),
        ("Ana", "Bo", "Player", "Cy"),
        ("Player 1", "Player 2"),
        ("Victor", "Red", "Blue"),
        ("Oak, Ana", "Elm, Bo"),
        ("X | Ana", "Y | Bo"),
        ("[X] Ana", "{Bo}"),
        ("007", "NA", "=x=", "Total"),
        ("Ana Maria de Souza", "Bo van der Berg"),
    ],
)
def test_every_line_of_a_bare_list_is_a_name(names):
    assert read_pasted("\n".join(names)).players == names


def test_a_question_that_most_answer_with_none_is_still_read():
    roster = read_pasted("Name,Modes you never want\nAna,FFA\nBo,None\nCy,None").roster
    assert [list(entry.preferences) for entry in roster] == [["ffa"], [], []]


def test_a_date_in_three_columns_is_not_dropped_in_silence():
    assert "left out" in read_pasted("Year,Month,Day,Winner,Loser\n2025,3,14,Ana,Bo").remarks[0]


@pytest.mark.parametrize(
    "text",
    ["Spring ladder, 2025\n\nAna,Bo,2:1\nBo,Cy,0:1", "# ladder\n2026-01-02 Ana Bo 1\n2026-01-03 Bo Cy 0"],
)
def test_a_heading_above_results_without_a_header_names_no_player(text):
    reading = read_pasted(text)
    assert (reading.players, reading.unplayed) == (("Ana", "Bo", "Cy"), 0)


def test_first_and_last_names_are_joined():
    assert read_pasted("Last name,First name\nOak,Ana\nElm,Ana").players == ("Ana Oak", "Ana Elm")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Duel,Free-for-all,Teams\nAna,love it,no,OK", {"1v1": "best", "ffa": "never", "teams": "ok"}),
        ("Name,1v1,FFA,Coop\nAna,x,,✓", {"1v1": "like", "coop": "like"}),
        (
            "Name,1v1,FFA,Coop\nAna,No preference,Not for me,I love it",
            {"1v1": "like", "ffa": "never", "coop": "best"},
        ),
        ("Name,First choice\nAna,Teams", {"teams": "best"}),
        ("Name,1v1,FFA\nAna,1,0", {"1v1": "like", "ffa": "never"}),
        ("Name,1v1,FFA\nAna,1,3", {"1v1": "ok", "ffa": "best"}),
        ("Name,1v1,FFA\nAna,1,5", {"1v1": "never", "ffa": "best"}),
        ("Name,Do you want to play Planet Wars?\nAna,Yes", {"planetwars": "like"}),
        (
            "Name,Modes [Like],Modes [Never]\nAna,1v1;Co-op,FFA",
            {"1v1": "like", "coop": "like", "ffa": "never"},
        ),
        ("Name,Team,Favourite\nAna,Owls,Teams", {"teams": "best"}),
        ('[{"name": "Ana", "level": 2, "preferences": {"ffa": "ok"}}]', {"ffa": "ok"}),
    ],
)
def test_preferences_are_read(text, expected):
    (entry,) = read_pasted(text).roster
    assert {key: preference.word for key, preference in entry.preferences.items()} == expected


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2\nAna,Bo\nBo,Cy",
        "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\nAna,Bo,Cy,Di,2,1",
        "2026-01-02,Ana,Bo,Cy,Di,2,1\n2026-01-02,Bo,Cy,Di,Ana,2,1",
        "Player 1,Player 2,Player 1 place,Player 2 place\nAna,Bo,1,2",
        "Item,Price\nChair,12\nCable,3",
        "Date,Player,Result\n2026-01-02,Ana,W\n2026-01-03,Bo,L",
        "Vinnaren,Tapparen\nAna,Bo\nBo,Cy\nCy,Ana\nAna,Bo",
    ],
)
def test_columns_that_do_not_tell_are_not_guessed(text):
    with pytest.raises(NeedsRoles):
        read_pasted(text)


def test_the_operators_roles_apply_to_every_file_with_that_header():
    with pytest.raises(NeedsRoles) as asked:
        read_pasted("Player 1,Player 2\nAna,Bo\nBo,Cy")
    columns = asked.value.columns
    assert (columns.header, columns.sample[0]) == (("Player 1", "Player 2"), ("Ana", "Bo"))
    options = Options(roles={columns.signature: ["loser", "winner"]})
    assert [told(match) for match in read_pasted("player 1;PLAYER 2\nDi;Ed", options).matches] == ["Ed>Di"]


def test_the_operator_can_keep_joined_names_whole():
    reading = read_pasted("Winners,Losers\nSalt & Pepper,Fish & Chips", Options(joined_names=False))
    assert reading.players == ("Salt & Pepper", "Fish & Chips")


def test_a_list_of_challonge_tournaments_is_read_whole():
    def tournament(winner, loser):
        participants = [{"participant": {"id": n, "name": name}} for n, name in enumerate((winner, loser), 1)]
        match = {"player1_id": 1, "player2_id": 2, "winner_id": 1, "state": "complete"}
        return {"tournament": {"participants": participants, "matches": [{"match": match}]}}

    reading = read_pasted(json.dumps([tournament("Ana", "Bo"), tournament("Cy", "Bo")]))
    assert [told(match) for match in reading.matches] == TWO


def test_toornament_matches_may_be_wrapped_and_have_numbered_results():
    opponents = [
        {"participant": {"name": name}, "result": result} for name, result in (("Bo", 3), ("Ana", 1))
    ]
    text = json.dumps(
        {"matches": [{"status": "completed", "date": "2015-09-06T00:00:00+0000", "opponents": opponents}]}
    )
    (match,) = read_pasted(text).matches
    assert (told(match), match.played_at) == ("Ana>Bo", 1441497600)


@pytest.mark.parametrize(
    ("team", "read"),
    [("1", ["Ana+Bo>Cy+Di"]), ("\uff11", ["Ana+Bo>Cy+Di"]), ("", []), ("#REF!", []), ("n/a", [])],
)
def test_a_player_whose_team_is_missing_does_not_become_a_side(team, read):
    reading = read_pasted(f"match,team,rank,player\n1,{team},1,Ana\n1,1,1,Bo\n1,2,2,Cy\n1,2,2,Di")
    assert [*map(told, reading.matches)] == read
    assert all("'Ana' has no team" in skipped.cause for skipped in reading.skipped)

"""The shapes of the API's answers, for its description."""

from console.web.routes.schema import Schema

_TEXT, _WHOLE, _FLAG = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
_TIME = {"type": "number", "description": "Unix time, by the console's clock."}


def named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _by_category(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _noted(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


_NAMES = _list(_TEXT)
_PERSON = _object(id=_WHOLE, name=_TEXT)
_PLAYER = _object(
    id=_WHOLE,
    name=_TEXT,
    state=_noted(_TEXT, "ready, playing, spectating or away; in `Me` also out or pending."),
    battle=_or_null(_WHOLE),
    queue=_or_null(_TEXT),
    waiting_since=_TIME,
    level=_WHOLE,
    ratings=_by_category(_WHOLE),
)
_PROPOSED_MOVE = _object(
    player=_TEXT,
    to=_noted(_or_null(_TEXT), "A battle's name, or null for none."),
    because=_TEXT,
    **{"from": _or_null(_TEXT)},
)
_MOVE = _object(id=_WHOLE, at=_TIME, **_PROPOSED_MOVE["properties"])
_VERSION = _object(ranks=_list(_WHOLE), words=_TEXT, by=_NAMES, mine=_FLAG)
_CHALLENGE = _object(
    id=_WHOLE,
    category=_TEXT,
    opponent=_TEXT,
    mine=_FLAG,
    status=_TEXT,
    expires_at=_TIME,
    declining_forfeits=_FLAG,
    under_way=_FLAG,
)
_NEWS = _object(id=_TEXT, at=_TIME, title=_TEXT, text=_TEXT, category=_TEXT, before=_WHOLE, after=_WHOLE)
_BARRIERS = {"type": "object", "additionalProperties": _TEXT}
_CATEGORY = _object(
    key=_TEXT,
    title=_TEXT,
    colour=_WHOLE,
    min_players=_WHOLE,
    max_players=_WHOLE,
    min_level=_WHOLE,
    rated=_FLAG,
    challenges=_FLAG,
)
_ROW = _object(
    place=_WHOLE,
    id=_WHOLE,
    name=_TEXT,
    rating=_WHOLE,
    figure=_noted(_TEXT, "As it is shown: points have two decimals, which `rating` rounds away."),
    provisional=_FLAG,
    tier=_or_null(_object(name=_TEXT, colour=_noted(_TEXT, "As #rrggbb."))),
    wins=_WHOLE,
    losses=_WHOLE,
    draws=_WHOLE,
)
_NUMBER = {"type": "number"}
_ENTRANT = _object(id=_WHOLE, name=_TEXT, seed=_WHOLE, players=_NAMES, withdrawn=_FLAG)
_TOURNAMENT = {
    "id": _WHOLE,
    "name": _TEXT,
    "category": _TEXT,
    "format": _noted(_TEXT, "single, double, round_robin, swiss or heats."),
    "phase": _noted(_TEXT, "entries, running, paused or finished."),
    "open_entry": _noted(_FLAG, "Players may enter themselves until it begins."),
    "starts_at": _noted(_or_null(_TIME), "Null if the host begins it."),
    "champions": _noted(_NAMES, "Once it is finished. Several, if no tie-break parts them."),
}
_OWN_TOURNAMENT = _object(
    **_TOURNAMENT,
    entrant=_noted(_or_null(_ENTRANT), "The player, or their team."),
    can_enter=_FLAG,
    has_bye=_noted(_FLAG, "They sit out this round, and the next has yet to be paired."),
    can_withdraw=_FLAG,
    standing=_noted(_TEXT, "Where they stand, for when there is no `next` match."),
    next=_or_null(
        _object(
            id=_TEXT,
            round=_TEXT,
            best_of=_WHOLE,
            against=_TEXT,
            battle=_or_null(_WHOLE),
            expected_at=_or_null(_TIME),
            waits_for=_TEXT,
        )
    ),
)
_SIDE = _object(
    entrant=_noted(_or_null(_WHOLE), "Null until it is known, and for a bye."),
    label=_noted(_TEXT, "The entrant's name, or such as 'Winner of W1.2' or 'Bye'."),
    rank=_noted(_or_null(_WHOLE), "Once it is over; 1 is best. Null for one who did not play."),
    won=_FLAG,
    wins=_noted(_or_null(_WHOLE), "Games of a series, also while it runs."),
)
_MATCH = _object(
    id=_noted(_TEXT, "Its position, such as W2.1."),
    stage=_noted(_TEXT, "waiting (for its sides), ready, called, playing, done or bye."),
    sides=_list(_SIDE),
    score=_TEXT,
    walkover=_FLAG,
    if_needed=_noted(_FLAG, "The replay of a grand final, while it may not be needed."),
    battle=_noted(_or_null(_WHOLE), "Where it is called or playing. Start and end it as any battle."),
    expected_at=_noted(_or_null(_TIME), "When it should be called."),
)
_AREA = _noted(_list(_WHOLE), "Left, top, width and height.")

REPLIES: dict[str, Schema] = {
    "Error": _object(error=_noted(_TEXT, "A sentence for a person.")),
    "Receipt": _object(
        changed=_noted(_FLAG, "False if there was nothing to do."),
        result=_noted(_or_null(_WHOLE), "The id of the result that it recorded."),
        repeated=_noted(_FLAG, "True if this answers a retry."),
    ),
    "Joined": _object(token=_TEXT, player=_WHOLE, name=_TEXT, pending=_FLAG),
    "Battle": _object(
        id=_WHOLE,
        name=_TEXT,
        category=_TEXT,
        seats=_WHOLE,
        lacks=_noted(_WHOLE, "How many more players it needs."),
        reserved=_noted(_FLAG, "Taken by a ready check, a tournament, a challenge or a queue's match."),
        started_at=_or_null(_TIME),
        game=_noted(_or_null(_TEXT), "Names the game that is running."),
        series=_noted(
            _or_null(_object(best_of=_WHOLE, wins=_list(_WHOLE))),
            "While it runs a series: the games won, in the order of `teams`. A lone team's losses follow.",
        ),
        players=_NAMES,
        teams=_noted(_list(_NAMES), "Empty until they are drawn."),
        next=_noted(_NAMES, "Who waits for its next game."),
        awaited=_noted(_NAMES, "Who has yet to answer its ready check."),
        stations=_noted(_TEXT, "Where to sit, such as 'PCs 3 to 7'. Empty if it has been given none."),
        draws={"type": "boolean"},
    ),
    "Floor": _object(
        categories=_list(_CATEGORY),
        battles=_list(named("Battle")),
        waiting=_noted(_list(_WHOLE), "The ids of those without a seat, longest wait first."),
        players=_list(_PLAYER),
    ),
    "Me": _object(
        **_PLAYER["properties"],
        number=_noted(_TEXT, "While pending: what to show at the desk."),
        preferences=_by_category(_TEXT),
        seat=_or_null(named("Battle")),
        held_up=_noted(_FLAG, "Their battle has its players, but cannot start with them."),
        because=_noted(_TEXT, "Why they were moved there, or sent back to the pool."),
        why=_noted(_TEXT, "Why they are still waiting."),
        why_at=_noted(_or_null(_TIME), "When that was so, unless it is so now."),
        wait=_noted(_TEXT, "What they wait for, and roughly how long if that can be told."),
        news=_noted(_list(_NEWS), "What has just happened to them, newest first."),
        call=_or_null(_object(asked_at=_TIME, deadline=_TIME, answered=_FLAG)),
        match=_or_null(_object(teams=_list(_NAMES), deadline=_TIME, answered=_FLAG)),
        report=_or_null(_object(versions=_list(_VERSION), disputed=_FLAG, answered=_FLAG)),
        bans=_list(_object(category=_or_null(_TEXT), until=_or_null(_TIME), sentence=_TEXT)),
        party=_NAMES,
        rivals=_noted(_FLAG, "Their party may play against each other."),
        party_has_game=_noted(_FLAG, "False if no battle can take their party as it is."),
        invited_by=_list(_PERSON),
        invited=_list(_PERSON),
        challenges=_list(_CHALLENGE),
        tournaments=_noted(_list(_OWN_TOURNAMENT), "Those that have not ended, or did within a day."),
    ),
    "Moves": _object(moves=_list(_MOVE), proposed=_list(_PROPOSED_MOVE)),
    "Board": _object(
        category=_TEXT,
        players=_WHOLE,
        rows=_list(_ROW),
        note=_noted(_TEXT, "To show under the rows, if not empty."),
    ),
    "Standings": _object(
        event=_or_null(_TEXT),
        open=_FLAG,
        games=_WHOLE,
        rows=_list(
            _object(
                place=_WHOLE,
                id=_WHOLE,
                name=_TEXT,
                points=_WHOLE,
                parts=_list(_object(category=_TEXT, place=_WHOLE, points=_WHOLE, counts=_FLAG, how=_TEXT)),
            )
        ),
        note=_noted(_TEXT, "How the points are given."),
    ),
    "Tournaments": _object(
        tournaments=_list(_object(id=_WHOLE, name=_TEXT, begun_at=_or_null(_TIME), ended_at=_or_null(_TIME)))
    ),
    "Tournament": _object(
        **_TOURNAMENT,
        best_of=_WHOLE,
        finishes_at=_noted(_or_null(_TIME), "As expected, or as it was."),
        waiting_for=_noted(_TEXT, "A sentence; empty if nothing holds it up."),
        entrants=_noted(_list(_ENTRANT), "Best seed first."),
        rounds=_list(
            _object(
                section=_noted(_TEXT, "Winners, Losers, Bracket, Rounds, or a group such as 'Group A'."),
                title=_TEXT,
                best_of=_WHOLE,
                matches=_noted(_list(_MATCH), "Empty until the round is paired."),
            )
        ),
        standings=named("Table"),
        groups=_list(named("Table")),
    ),
    "Table": _object(
        title=_TEXT,
        columns=_noted(_list(_object(title=_TEXT, meaning=_TEXT)), "What decides a place, in order."),
        rows=_list(
            _object(
                place=_noted(_WHOLE, "In a knock-out, those who are still in share first place."),
                entrant=_WHOLE,
                name=_TEXT,
                figures=_noted(_list(_NUMBER), "One for each column."),
                settled=_noted(_FLAG, "The place can no longer change."),
            )
        ),
    ),
    "Drawing": _object(
        width=_WHOLE,
        height=_WHOLE,
        lines=_list(_list(_list(_WHOLE))),
        plates=_noted(_list({"type": "array"}), "Each is an area, a fill and an outline."),
        words=_noted(_list({"type": "array"}), "Each is an area, text, size, colour, strong and centred."),
        focus=_or_null(_AREA),
    ),
    "Rivals": _object(board=_noted(_TEXT, "The board on which places count."), rivals=_list(_PERSON)),
    "Guests": _object(players=_noted(_WHOLE, "How many there are in all."), guests=_list(_PERSON)),
    "Openings": _object(battles=_noted(_BARRIERS, "By id."), queues=_noted(_BARRIERS, "By category.")),
    "Choices": _object(choices=_list(_object(name=_TEXT, words=_NAMES, several=_FLAG, chosen=_NAMES))),
    "ForStaff": _noted({"type": "object"}, "It serves the staff page, and may change."),
    "Effect": _object(counted=_FLAG),
    "Events": _TEXT,
}

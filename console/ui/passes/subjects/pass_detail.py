"""What stands beside each step of a pass: the candidates of a pick, the players of a move, and so on."""

from console.juggler import Move
from console.juggler.debug import BinState, Candidate, Kind, Step, Trace, WalkVerdict, deciding
from console.juggler.debug.phrases import figure
from console.juggler.debug.steps import TURNS
from console.ui.passes.subjects.subject import StepDetail, StepNote
from console.words import listing, stopwatch

_VERDICTS = {
    WalkVerdict.TAKEN: ("check-circle", "good"),
    WalkVerdict.PASSED_OVER: ("close-circle-outline", "bad"),
    WalkVerdict.NOT_REACHED: ("circle-small", "faint"),
}


def detail(trace: Trace, number: int) -> StepDetail:
    step = trace.steps[number]
    if step.kind in TURNS:
        return _turn(trace, step)
    match step.kind:
        case Kind.POOL:
            return _pool(trace)
        case Kind.SETTLED if trace.is_best:
            return _aims(trace)
        case Kind.BINS | Kind.ATTEMPT | Kind.SETTLED:
            return _bins(trace, step)
        case Kind.PRIORITIES:
            return _priorities(trace)
        case Kind.PURGE:
            return _purge(trace, step)
        case Kind.LEVEL:
            return _level(trace, step)
        case Kind.DESTROY:
            notes = [StepNote(name, "", "", "account-outline", player=name) for name in step.players]
            return StepDetail(
                f"All that {step.bins[0]} had", notes, "The filling starts again without this bin."
            )
        case Kind.IMPROVEMENT:
            return _improvement(trace, step)
        case Kind.MOVE:
            notes = [_move(move, move.player in step.players) for move in trace.outcome.moves[step.item :]]
            return StepDetail(
                "This move, and those to come",
                notes,
                "Whoever is seated outside the battle that they sat in has to move.",
            )
        case _:
            return _outcome(trace)


def _turn(trace: Trace, step: Step) -> StepDetail:
    walked = trace.candidates(step.number)
    mean = walked[0].mean if walked else None
    order = (
        "longest wait first, as it was empty"
        if mean is None
        else f"nearest first to its mean rating of {figure(mean)}"
    )
    hint = f"Those with priority {figure(step.priority)} for it, {order}."
    return StepDetail(f"Candidates for {step.bins[0]}", [_candidate(each) for each in walked], hint)


def _candidate(candidate: Candidate) -> StepNote:
    away = "" if candidate.distance is None else f"  ·  {figure(candidate.distance)} away"
    text = f"{candidate.verdict.capitalize()}: {candidate.reason}"
    icon, tone = _VERDICTS[candidate.verdict]
    return StepNote(
        candidate.name, f"Rating {candidate.rating}{away}", text, icon, tone, candidate.players[0]
    )


def _pool(trace: Trace) -> StepDetail:
    """The pool first, then those who take no part."""
    notes = []
    for player in sorted(trace.lobby.players, key=lambda player: player.name not in trace.unit_of):
        name, inside = player.name, player.name in trace.unit_of
        place = [f"Sits in {player.battle}" if player.battle else "Waiting"] if inside else []
        look = ("account-outline", "muted") if inside else ("account-off-outline", "faint")
        waited = stopwatch(player.waited) if player.waited and inside else ""
        notes.append(StepNote(name, waited, "; ".join([*place, *trace.marks(name)]), *look, name))
    return StepDetail("Who is here", notes, "Longest wait first. This order breaks every tie.")


def _bins(trace: Trace, step: Step) -> StepDetail:
    views = [view for view in trace.stage(step.number).bins if view.state == BinState.OPEN]
    if step.kind == Kind.SETTLED:
        notes = [
            StepNote(v.name, v.category.title, listing(v.players, 8), "check-circle", "good") for v in views
        ]
        return StepDetail("Classic's seating", notes, "Every bin that is left can start.")
    notes = [
        StepNote(v.name, v.category.title, f"Sitters: {listing(v.sitters, 8) or 'none'}", "tray")
        for v in views
    ]
    hint = "A bin is a battle that the pass tries to fill."
    if step.kind == Kind.ATTEMPT:
        hint = "A seat is held for each sitter until they are seated somewhere."
    return StepDetail("The bins, in filling order", notes, hint)


def _priorities(trace: Trace) -> StepDetail:
    matrix = trace.matrix
    notes = []
    for name in matrix.players:
        top, bins = matrix.favourites(name)
        text, tone = (f"For {listing(bins)}", "muted") if top else ("No priority for any bin", "faint")
        notes.append(StepNote(name, figure(top) if top else "", text, "account-outline", tone, name))
    return StepDetail(
        "Each player's highest", notes, "The Priorities view has them all, each with its reason."
    )


def _purge(trace: Trace, step: Step) -> StepDetail:
    if not step.bins:
        return StepDetail("Purge", (), "Every bin could reach its minimum, if everyone willing joined it.")
    notes = []
    for name in trace.matrix.players:
        cell = trace.matrix.cell(name, step.bins[0])
        able = cell.priority is not None or (name in step.players and bool(trace.unit_of[name].fixed))
        look = ("check-circle", "good") if able else ("close-circle-outline", "faint")
        notes.append(
            StepNote(name, "" if cell.priority is None else figure(cell.priority), cell.reason, *look, name)
        )
    notes.sort(key=lambda note: note.tone != "good")
    return StepDetail(
        f"Who could play in {step.bins[0]}", notes, "A bin that could never start is dropped at once."
    )


def _level(trace: Trace, step: Step) -> StepDetail:
    notes = [
        StepNote(view.name, f"{len(players):,}", listing(players, 8), "tray")
        for view in trace.stage(step.number).bins
        if view.state == BinState.OPEN and (players := trace.matrix.at(view.name, step.priority))
    ]
    hint = "The bins take one player each in turn, until a whole cycle seats nobody."
    return StepDetail(f"Who has priority {figure(step.priority)}", notes, hint)


def _aims(trace: Trace) -> StepDetail:
    before, after = trace.scores(trace.opening), trace.scores(trace.last)
    decisive, notes = deciding(before, after), []
    for place, aim in enumerate(after, 1):
        scores = f"{aim.figure(before[aim])} → {aim.figure(after[aim])}"
        look = ("flag", "accent") if aim is decisive else ("flag-outline", "muted")
        notes.append(StepNote(f"{place}. {aim.capitalize()}", scores, aim.meaning, *look))
    hint = "From Classic's seating to Best's. Each counts only where those above it tie."
    return StepDetail("Best's aims, in order", notes, hint)


def _improvement(trace: Trace, step: Step) -> StepDetail:
    before = trace.stage(step.number - 1).where
    notes = [
        StepNote(name, f"→ {to or 'the pool'}", _was(before.get(name)), "trending-up", "good", name)
        for name, to in trace.outcome.improvements[step.item].reseated
    ]
    if trace.is_best:
        return StepDetail("Best's change", notes, "The aims above show the scores before it and after it.")
    return StepDetail(
        "The change", notes, "After Classic, games that cannot start are mended, and short ones added."
    )


def _was(bin: str | None) -> str:
    return f"Was seated in {bin}" if bin else "Had no game"


def _move(move: Move, lit: bool) -> StepNote:
    target = f"→ {move.target or 'the pool'}"
    return StepNote(
        move.player, target, move.because, "arrow-right", "accent" if lit else "muted", move.player
    )


def _outcome(trace: Trace) -> StepDetail:
    left_out = [
        StepNote(name, "no game", why, "account-clock-outline", "warning", name)
        for name, why in trace.unseated().items()
    ]
    notes = [*left_out, *(_move(move, False) for move in trace.outcome.moves)]
    return StepDetail(
        "Left out, and moved" if left_out else "Moved",
        notes,
        "Click a player to ask why, or drag one elsewhere to ask why not."
        if notes
        else "Nobody has to move.",
    )

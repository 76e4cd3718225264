"""One plain sentence for each step."""

from console.juggler.debug import phrases
from console.juggler.debug.phrases import figure, who
from console.juggler.debug.steps import Kind, PassRecord, Step, names
from console.juggler.outcome import ENGINE_VERSION, Move
from console.juggler.setup import OVERDUE_RANK, Setup
from console.words import count, listing


def sentence(record: PassRecord, step: Step) -> str:
    setup = record.setup
    match step.kind:
        case Kind.POOL:
            return _pool(setup)
        case Kind.BINS:
            return _bins(setup)
        case Kind.PRIORITIES:
            return _priorities(setup)
        case Kind.PURGE if step.bins:
            return f"{step.bins[0]} is purged: {phrases.purged(setup, setup.bin_named[step.bins[0]], 'it')}."
        case Kind.PURGE:
            return "No bin is purged."
        case Kind.ATTEMPT:
            bins = count(len(record.attempt_bins[step.attempt - 1]), "bin")
            but = f" but for {listing(step.players)}, who cannot be moved" if step.players else ""
            return f"Attempt {step.attempt} starts with {bins} and nobody seated{but}."
        case Kind.LEVEL:
            return _level(step)
        case Kind.PICK | Kind.BORROW:
            return _pick(setup, step)
        case Kind.NO_PICK:
            return (
                f"{step.bins[0]} has room, but passes over everyone left at priority {figure(step.priority)}."
            )
        case Kind.DESTROY:
            cause = phrases.destroyed(setup, setup.bin_named[step.bins[0]], len(step.players), "it")
            return f"{step.bins[0]} is destroyed, and everybody is unseated: {cause}."
        case Kind.SETTLED:
            return _settled(record)
        case Kind.IMPROVEMENT:
            return record.outcome.improvements[step.item].sentence
        case Kind.STORED:
            return stored_differs(record)
        case Kind.MOVE:
            return moved(record.outcome.moves[step.item])
        case Kind.END:
            return _end(record)


def moved(move: Move) -> str:
    source = "" if move.source is None else f" from {move.source}"
    return f"{move.player} moves{source} to {move.target or 'the pool'}: {move.because}."


def stored_differs(record: PassRecord) -> str:
    version = record.outcome.engine_version
    made = "" if version == ENGINE_VERSION else f", from engine version {version},"
    return (
        f"The stored outcome{made} is not what today's engine computes: "
        "the seating steps are today's, and the final bins and moves are the stored ones."
    )


def _pool(setup: Setup) -> str:
    parts = [f"The pool has {count(len(setup.unit_of), 'player')}"]
    if parties := sum(unit.size > 1 for unit in setup.units):
        parts.append(f"{count(parties, 'party', 'parties')} to seat whole")
    if fixed := names(unit for unit in setup.units if unit.fixed):
        parts.append(f"{listing(fixed)} cannot be moved")
    if outside := list(setup.outside):
        parts.append(f"{listing(outside)} {'takes' if len(outside) == 1 else 'take'} no part")
    return "; ".join(parts) + "."


def _bins(setup: Setup) -> str:
    bins = setup.classic_bins
    if not bins:
        return "There are no bins: no managed battle is free."
    parts = [
        f"{listing([bin.name for bin in bins], 6)} {'is the only bin' if len(bins) == 1 else 'are the bins'}"
    ]
    for group in dict.fromkeys(bin.stations for bin in bins if bin.stations is not None):
        parts.append(f"{group} has {count(setup.free_stations[group], 'free station')}")
    if whole := [bin.name for bin in bins if bin.whole]:
        parts.append(f"{listing(whole)} can start and will not be split")
    return "; ".join(parts) + "."


def _priorities(setup: Setup) -> str:
    parts = ["Each player's priority for a bin is their preference, plus 0.5 where they chose to sit"]
    if overdue := names(unit for unit in setup.units if unit.overdue and not unit.fixed):
        parts.append(
            f"{listing(overdue)} {'is' if len(overdue) == 1 else 'are'} overdue, which outranks that"
        )
    widest = max((unit.widening for unit in setup.units), default=0)
    if widest and any(bin.category.rating_gap is not None for bin in setup.classic_bins):
        parts.append(f"waiting has widened rating gaps by up to {widest}")
    return "; ".join(parts) + "."


def _level(step: Step) -> str:
    overdue, rest = divmod(step.rank - 2, OVERDUE_RANK)
    players = "overdue players" if overdue else "players"
    chose = "chose it and " if rest % 2 else ""
    feeling = {1: "are ok with its game", 2: "like its game", 3: "like its game best"}[rest // 2 + 1]
    return (
        f"At priority {figure(step.priority)}, each bin in turn looks at the {players} who {chose}{feeling}."
    )


def _pick(setup: Setup, step: Step) -> str:
    unit, bin = setup.unit_of[step.players[0]], setup.bin_named[step.bins[0]]
    facts = f"rating {unit.ratings[bin.key]}" + (", overdue" if unit.overdue else "")
    if step.kind == Kind.BORROW:
        return f"{bin.name} is short, and borrows {who(unit)} ({facts}) from {step.bins[1]}."
    verb = "keeps" if unit.home == bin.name else "takes"
    return f"{bin.name} {verb} {who(unit)} ({facts}) at priority {figure(step.priority)}."


def _settled(record: PassRecord) -> str:
    bins = record.classic.bins
    if record.is_best:
        return _best_starts(record)
    if not bins:
        return "No bin is left, so the classic pass seats nobody."
    seated = count(sum(map(len, bins.values())), "player")
    return f"No bin is short, so the classic pass ends with {seated} in {count(len(bins), 'battle')}."


def _best_starts(record: PassRecord) -> str:
    start, pool = record.classic.seats(), count(len(record.setup.unit_of), "player")
    opening = f"Best starts from Classic's seating, with {len(start):,} of {pool} seated"
    if not (changes := len(record.outcome.improvements)):
        return f"{opening}, and changes nothing."
    return f"{opening}, and ends with {len(record.outcome.seats()):,} after {count(changes, 'change')}."


def _end(record: PassRecord) -> str:
    outcome = record.outcome
    seated = f"{len(outcome.seats()):,} of {count(len(record.setup.unit_of), 'player')}"
    proven = f" {_proof(record)}" if outcome.proven else ""
    battles, moves = count(len(outcome.bins), "battle"), count(len(outcome.moves), "move")
    return f"The pass seats {seated} in {battles}, with {moves}.{proven}"


def _proof(record: PassRecord) -> str:
    """The search puts the overdue before numbers, and smaller games are added after it."""
    setup = record.setup
    overdue = " and serve the overdue first" if any(unit.overdue for unit in setup.units) else ""
    could_start_short = any(bin.category.short_players for bin in setup.bins) and any(
        setup.rules.starts_short(unit.waited) for unit in setup.units
    )
    proof = f"Of the seatings that keep Best's promises{overdue}, none seats more"
    return f"{proof} without starting short." if could_start_short else f"{proof}."

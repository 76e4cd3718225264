"""What makes one lawful seating better than another. Each goal is a weight for some variables."""

from collections import Counter, defaultdict
from collections.abc import Callable

from console.juggler.best.choices import Wish
from console.juggler.best.model import Model, Sum
from console.juggler.moves import Seated
from console.juggler.pool import Unit
from console.juggler.setup import Bin, heads

Goal = dict[int, float]
_TOP_MERIT = 7  # the rank of a joiner who likes the game best
_FAINT = 0.4  # all of the faintest wishes together weigh less than one unit of any real goal
# For each player, in `least_difference`. A place in line is worth less than `_UNCHANGED`.
_TURN, _MOVE, _UNCHANGED = 20_000, 1_000, 100


def overdue_first(model: Model) -> Goal:
    """As many overdue players as can be seated, and of those the most overdue."""
    overdue = [unit for unit in _left_out(model) if unit.overdue]
    tier = {times: at for at, times in enumerate(sorted({unit.overdue for unit in overdue}))}
    each = 1 + sum(unit.size * tier[unit.overdue] for unit in overdue)
    weights = {unit: unit.size * (each + tier[unit.overdue]) for unit in overdue}
    return _weigh(model, lambda unit, _key, _bin: weights.get(unit, 0)) if overdue else {}


def most_and_keenest(model: Model) -> Goal:
    """The most players, then the greatest sum of priorities."""
    each = (_TOP_MERIT + 1) * heads(model.seats_of) + 1

    def worth(unit: Unit, key: str, bin: Bin | None) -> float:
        merit = model.setup.merit(unit, bin) if bin else 2 * unit.preferences[key]
        return unit.size * (merit + (0 if unit in model.sure_of_a_seat else each))

    return _weigh(model, worth)


def least_upheaval(model: Model) -> Goal:
    """The fewest moves, then the longest waiters. Where even those tie, it leans to classic's seating."""
    waiting = _left_out(model)
    seniority = {unit: unit.size * (len(waiting) - at) for at, unit in enumerate(waiting)}
    move = sum(seniority.values()) + 1

    def worth(unit: Unit, _key: str, bin: Bin | None) -> float:
        return seniority.get(unit, 0) - move * _moves(unit, bin)

    goal = _weigh(model, worth)
    lean = _FAINT / (len(model.seats_of) + len(model.opens))
    for variable, choice in model.choices.items():
        goal[variable] += lean if choice.classic else 0
    classic_bins = set(model.classic_bin.values())
    for bin, opens in model.opens.items():
        goal[opens] += lean if bin in classic_bins else -lean
        if bin.sitters:
            goal[_sent_away(model, bin)] = -move
    return goal


def wish_and_promise(model: Model, wish: Wish, classic: Seated) -> Goal:
    """The wish, and then as few as can be who are worse off than under classic and were not so before."""
    promised = {
        unit: unit.preferences[bin.key]
        for bin, units in classic.items()
        for unit in units
        if unit in model.classic_bin and unit not in wish.units
    }
    granted = heads(promised) + 1

    def worth(unit: Unit, key: str, bin: Bin | None) -> float:
        if unit not in wish.units:
            return unit.size * (unit in promised and unit.preferences[key] >= promised[unit])
        return granted * (bin is wish.bin) if wish.bin else -granted

    return _weigh(model, worth)


def other_games_whole(model: Model, wish: Wish) -> Goal:
    """Keeps the games that the wish does not concern as they are."""
    concerned = {wish.bin, *map(model.classic_bin.get, wish.units)}
    return {
        variable: heads(choice.units)
        for variable, choice in model.choices.items()
        if choice.classic and model.classic_bin[choice.units[0]] not in concerned
    }


def least_difference(model: Model) -> Goal:
    """The fewest turns and moves, then the least change to the starting seating, then the longest waiters."""
    units, programme = model.setup.units, model.programme

    def worth(unit: Unit, _key: str, bin: Bin | None) -> float:
        place_in_line = (_UNCHANGED - 1) * unit.index // len(units)
        return -unit.size * (_TURN * unit.turns + place_in_line) - _MOVE * _moves(unit, bin)

    goal, guests = _weigh(model, worth), Counter[Bin]()
    for variable, choice in model.choices.items():
        if choice.classic:
            goal[variable] += _UNCHANGED * heads(choice.units)
            guests[model.classic_bin[choice.units[0]]] += choice.bin is None
    for bin, places in model.guests.items():
        kept = programme.variable(min(guests[bin], programme.values[places]), guests[bin])
        programme.require([(kept, 1), (places, -1)], high=0)
        goal[kept] = _UNCHANGED
    for bin in model.opens:
        if bin.sitters:
            goal[_sent_away(model, bin)] = -_MOVE
    return goal


def _moves(unit: Unit, bin: Bin | None) -> int:
    return sum([bin is None or member.battle != bin.name for member in unit.members])


def _left_out(model: Model) -> list[Unit]:
    """Those who might be seated, and might not."""
    return [unit for unit in model.setup.units if unit in model.seats_of and unit not in model.sure_of_a_seat]


def _weigh(model: Model, worth: Callable[[Unit, str, Bin | None], float]) -> Goal:
    goal: Goal = defaultdict(float)
    for variable, choice in model.choices.items():
        goal[variable] = sum([worth(unit, choice.key, choice.bin) for unit in choice.units])
    for bin, opens in model.opens.items():
        goal[opens] = sum([worth(unit, bin.key, bin) for unit in bin.fixed])
    return goal


def _sent_away(model: Model, bin: Bin) -> int:
    """A new variable: how many of a bin's unseated sitters must go to the pool."""
    unsure = [unit for unit in bin.sitters if unit not in model.sure_of_a_seat]
    excess: Sum = [(v, -unit.size) for unit in unsure for v in model.seats_of.get(unit, ())]
    excess += [*model.sizes[bin], (model.opens[bin], heads(unsure) - max(bin.capacity, heads(bin.fixed)))]
    sent = model.programme.variable(max(0, int(model.programme.value(excess))), heads(unsure))
    if unsure:
        model.programme.require([*excess, (sent, -1)], high=0)
    return sent

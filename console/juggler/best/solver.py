"""An integer programme that always holds a feasible answer. The only module that speaks to HiGHS."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Terms = Iterable[tuple[int, float]]  # a variable and its coefficient
Goal = Mapping[int, float]  # a weight for some variables
INFINITY = float("inf")
LARGE = 1500  # variables, from which it pays to try the promising ones alone first
_TINY, _MARGIN = 1e-6, 0.25  # both well above the solver's rounding errors
# Goals count in whole numbers, so an answer this near to the bound cannot be bettered.
_CLOSE_ENOUGH = 0.5
_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": _CLOSE_ENOUGH,
    # These cost more than they find when the search starts from a good answer.
    "mip_allow_restart": False,
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


class OutOfTime(Exception):
    pass


class SolverFailure(Exception):
    pass


def load_solver() -> Any:
    import highspy  # with numpy, it would double the start-up time of every command

    return highspy


class _Solved(NamedTuple):
    value: float
    values: list[float]
    reduced_costs: list[float]


class Programme:
    def __init__(self, deadline: float) -> None:
        self.values: list[int] = []  # the best answer so far
        self._deadline = deadline
        self._most: list[int] = []
        self._row_starts = [0]
        self._row_variables: list[int] = []
        self._row_coefficients: list[float] = []
        self._row_low: list[float] = []
        self._row_high: list[float] = []

    def variable(self, start: int, most: int = 1) -> int:
        """A whole number from 0 to `most`. The starting values, taken together, must be feasible."""
        self.values.append(int(start))
        self._most.append(most)
        return len(self.values) - 1

    def require(self, terms: Terms, low: float = -INFINITY, high: float = INFINITY) -> None:
        self.check_time()
        self._add_row(terms, low, high)

    def _add_row(self, terms: Terms, low: float, high: float) -> None:
        merged: dict[int, float] = defaultdict(float)
        for variable, coefficient in terms:
            merged[variable] += coefficient
        self._row_variables += merged
        self._row_coefficients += merged.values()
        self._row_starts.append(len(self._row_variables))
        self._row_low.append(low)
        self._row_high.append(high)

    def check_time(self) -> None:
        if time.monotonic() >= self._deadline:
            raise OutOfTime

    def value(self, terms: Terms) -> float:
        return _total(terms, self.values)

    def maximise(self, goal: Goal, most_searched: float = INFINITY) -> None:
        """Improves the answer, even if it then raises `OutOfTime`. Later goals cost this one nothing.

        Fractions are allowed at first. That is many times faster, often settles the matter, and otherwise
        shows which variables are promising and which are hopeless. If more than `most_searched` are not
        hopeless, it stops after the promising ones, so that the answer does not depend on the clock.
        """
        relaxed = self._solve(goal, self._most, whole=False)

        def gap() -> float:
            return relaxed.value - self.value(goal.items())

        if gap() > _CLOSE_ENOUGH and len(self.values) > min(LARGE, most_searched):
            used = zip(self._most, self.values, relaxed.values, strict=True)
            self._solve(goal, [most if most > 1 or now or part > _TINY else 0 for most, now, part in used])
        hopeful = self._hopeful(relaxed, gap())
        if gap() > _CLOSE_ENOUGH and sum(map(bool, hopeful)) <= most_searched:
            self._solve(goal, hopeful)
        self._most = self._hopeful(relaxed, gap())
        self._add_row(goal.items(), self.value(goal.items()), INFINITY)

    def offer(self, values: list[int]) -> None:
        """Takes an answer that was found some other way, if it meets every requirement."""
        if self._meets_rows(values):
            self.values = values

    def start_afresh_if_unlawful(self) -> None:
        """For a programme that all zeros satisfy, and whose starting values may not."""
        in_range = all(0 <= value <= most for value, most in zip(self.values, self._most, strict=True))
        if not (in_range and self._meets_rows(self.values)):
            self.values = [0] * len(self.values)

    def _hopeful(self, relaxed: _Solved, gap: float) -> list[int]:
        """Upper limits that rule out each variable whose use would cost more than the gap."""
        costs = zip(self._most, self.values, relaxed.reduced_costs, strict=True)
        return [0 if not now and cost < -gap - _MARGIN else most for most, now, cost in costs]

    def _solve(self, goal: Goal, most: list[int], whole: bool = True) -> _Solved:
        highspy = load_solver()
        self.check_time()
        highs = highspy.Highs()
        for name, value in _OPTIONS.items():
            highs.setOptionValue(name, value)
        highs.setOptionValue("solve_relaxation", not whole)
        highs.passModel(self._model(highspy, goal, most))
        if whole:
            start = highspy.HighsSolution()
            start.col_value = [float(value) for value in self.values]
            highs.setSolution(start)
        highs.setOptionValue("time_limit", max(0.0, self._deadline - time.monotonic()))
        highs.run()
        solution, status = highs.getSolution(), highs.getModelStatus()
        solved = _Solved(highs.getObjectiveValue(), list(solution.col_value), list(solution.col_dual))
        self._adopt(solved.values, goal)
        if status == highspy.HighsModelStatus.kTimeLimit:
            raise OutOfTime
        if status != highspy.HighsModelStatus.kOptimal:
            raise SolverFailure(highs.modelStatusToString(status))
        return solved

    def _model(self, highspy: Any, goal: Goal, most: list[int]) -> Any:
        model = highspy.HighsLp()
        model.sense_ = highspy.ObjSense.kMaximize
        model.num_col_ = size = len(self.values)
        model.col_cost_ = [goal.get(variable, 0) for variable in range(size)]
        model.col_lower_, model.col_upper_ = [0] * size, most
        model.integrality_ = [highspy.HighsVarType.kInteger] * size
        model.num_row_ = len(self._row_low)
        model.row_lower_, model.row_upper_ = self._row_low, self._row_high
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_ = self._row_starts, self._row_variables
        matrix.value_ = self._row_coefficients
        return model

    def _adopt(self, found: list[float], goal: Goal) -> None:
        """Only a better answer replaces the one in hand, and only after a check in exact arithmetic."""
        values = [round(value) for value in found]
        if len(values) != len(self.values) or _total(goal.items(), values) <= self.value(goal.items()):
            return
        if all(0 <= value <= most for value, most in zip(values, self._most, strict=True)):
            self.offer(values)

    def _meets_rows(self, values: list[int]) -> bool:
        products = [values[v] * c for v, c in zip(self._row_variables, self._row_coefficients, strict=True)]
        rows = zip(self._row_starts, self._row_starts[1:], self._row_low, self._row_high, strict=False)
        return all(low <= sum(products[start:end]) <= high for start, end, low, high in rows)


def _total(terms: Terms, values: list[int]) -> float:
    return sum([values[variable] * coefficient for variable, coefficient in terms])

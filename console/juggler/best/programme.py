"""An integer programme that always holds a feasible answer. The only module that speaks to HiGHS."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

Terms = Iterable[tuple[int, float]]  # a variable and its coefficient
INFINITY = float("inf")
# Goals count in whole numbers, so an answer this near to the bound cannot be bettered.
_CLOSE_ENOUGH = 0.5
_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": _CLOSE_ENOUGH,
}


class OutOfTime(Exception):
    pass


class SolverFailure(Exception):
    pass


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

    def maximise(self, goal: Mapping[int, float]) -> None:
        """Improves the answer, even if it then raises `OutOfTime`."""
        import highspy  # with numpy, it would double the start-up time of every command

        self.check_time()
        highs = highspy.Highs()
        for name, value in _OPTIONS.items():
            highs.setOptionValue(name, value)
        highs.passModel(self._model(highspy, goal))
        start = highspy.HighsSolution()
        start.col_value = [float(value) for value in self.values]
        highs.setSolution(start)
        highs.setOptionValue("time_limit", max(0.0, self._deadline - time.monotonic()))
        highs.run()
        self._adopt(highs.getSolution().col_value, goal)
        status = highs.getModelStatus()
        if status == highspy.HighsModelStatus.kTimeLimit:
            raise OutOfTime
        if status != highspy.HighsModelStatus.kOptimal:
            raise SolverFailure(highs.modelStatusToString(status))

    def hold(self, goal: Mapping[int, float]) -> None:
        """Later goals may not cost this one anything."""
        self.require(goal.items(), low=self.value(goal.items()))

    def _model(self, highspy: Any, goal: Mapping[int, float]) -> Any:
        model = highspy.HighsLp()
        model.sense_ = highspy.ObjSense.kMaximize
        model.num_col_ = size = len(self.values)
        model.col_cost_ = [goal.get(variable, 0) for variable in range(size)]
        model.col_lower_, model.col_upper_ = [0] * size, self._most
        model.integrality_ = [highspy.HighsVarType.kInteger] * size
        model.num_row_ = len(self._row_low)
        model.row_lower_, model.row_upper_ = self._row_low, self._row_high
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_ = self._row_starts, self._row_variables
        matrix.value_ = self._row_coefficients
        return model

    def _adopt(self, found: list[float], goal: Mapping[int, float]) -> None:
        """Only a better answer replaces the one in hand, and only after a check in exact arithmetic."""
        values = [round(value) for value in found]
        if len(values) != len(self.values) or _total(goal.items(), values) <= self.value(goal.items()):
            return
        if self._feasible(values):
            self.values = values

    def _feasible(self, values: list[int]) -> bool:
        products = [values[v] * c for v, c in zip(self._row_variables, self._row_coefficients, strict=True)]
        rows = zip(self._row_starts, self._row_starts[1:], self._row_low, self._row_high, strict=False)
        return all(low <= sum(products[start:end]) <= high for start, end, low, high in rows) and all(
            0 <= value <= most for value, most in zip(values, self._most, strict=True)
        )


def _total(terms: Terms, values: list[int]) -> float:
    return sum([values[variable] * coefficient for variable, coefficient in terms])

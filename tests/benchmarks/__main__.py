"""Runs every benchmark, or those named: python -m tests.benchmarks [juggler rating ...]"""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest


def goal(figure):
    bounds = (("<=", figure.at_most), (">=", figure.at_least))
    return " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)


def report(name):
    """Returns whether every goal was met."""
    print(f"\n{name}", flush=True)
    all_met = True
    try:
        for figure in importlib.import_module(f"tests.benchmarks.bench_{name}").figures():
            all_met &= figure.met
            verdict = "" if not goal(figure) else "met" if figure.met else "MISSED"
            print(
                f"  {figure.name:<66} {figure.value:>9.4g} {figure.unit:<4} "
                f"{goal(figure):<10} {verdict:<6} {figure.beside}",
                flush=True,
            )
    except pytest.skip.Exception as reason:
        print(f"  skipped: {reason}")
    return all_met


def main(wanted):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(wanted) - set(known):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. There are: {', '.join(known)}.")
    if len(wanted) == 1:
        return 0 if report(wanted[0]) else 1
    # A process each: what an earlier one imported or freed would flatter the next one's time and memory.
    runs = [subprocess.run([sys.executable, "-m", "tests.benchmarks", name]) for name in wanted or known]
    return 1 if any(run.returncode for run in runs) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

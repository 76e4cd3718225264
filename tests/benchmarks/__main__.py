"""Runs every benchmark, or those named: python -m tests.benchmarks [juggler rating ...]"""

import importlib
import os
import sys
from pathlib import Path

import pytest


def goal(figure):
    bounds = (("<=", figure.at_most), (">=", figure.at_least))
    return " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)


def main(wanted):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(wanted) - set(known):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. There are: {', '.join(known)}.")
    missed = 0
    for name in wanted or known:
        print(f"\n{name}", flush=True)
        try:
            for figure in importlib.import_module(f"tests.benchmarks.bench_{name}").figures():
                missed += not figure.met
                verdict = "" if not goal(figure) else "met" if figure.met else "MISSED"
                print(
                    f"  {figure.name:<66} {figure.value:>9.4g} {figure.unit:<4} "
                    f"{goal(figure):<10} {verdict:<6} {figure.beside}",
                    flush=True,
                )
        except pytest.skip.Exception as reason:
            print(f"  skipped: {reason}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

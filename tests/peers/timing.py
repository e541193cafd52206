"""How the peers are timed. tests/benchmarks/report.h has the same rule for Pitchlens."""

import json
import time
from collections.abc import Callable

PATIENCE = 15  # seconds


def best_seconds(work: Callable[[], object]) -> float:
    """The best of three runs, or of fewer if they take long."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < PATIENCE:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def print_seconds(**jobs: Callable[[], object]) -> None:
    print(json.dumps({name: best_seconds(work) for name, work in jobs.items()}))

"""Score the cases in a JSON file with mir_eval, and print each one's scores and CPU seconds as JSON.

tests/support/score_cases.h writes the cases, and lists our scores in the same order.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import mir_eval
import numpy as np

Rows = list[list[float]]
Scoring = Callable[[], list[float]]


def notes(reference: Rows, estimate: Rows) -> Scoring:
    """Rows are onset, offset, pitch and velocity."""
    wanted, given = (np.array(rows).reshape(-1, 4) for rows in (reference, estimate))
    first, second = (
        (side[:, :2], mir_eval.util.midi_to_hz(side[:, 2])) for side in (wanted, given)
    )

    def score() -> list[float]:
        scores: list[float] = []
        for ratio in (None, 0.2):
            scores += mir_eval.transcription.precision_recall_f1_overlap(
                *first, *second, offset_ratio=ratio
            )
            scores += mir_eval.transcription_velocity.precision_recall_f1_overlap(
                *first, wanted[:, 3], *second, given[:, 3], offset_ratio=ratio
            )
        return scores

    return score


def multi_pitch(reference: Rows, estimate: Rows) -> Scoring:
    """Rows are a time and the pitches at that time."""
    arguments: list[object] = []
    for rows in (reference, estimate):
        arguments.append(np.array([row[0] for row in rows]))
        arguments.append(
            [
                np.clip(mir_eval.util.midi_to_hz(np.array(row[1:])), 20, 5000)
                for row in rows
            ]
        )
    return lambda: list(mir_eval.multipitch.metrics(*arguments))


def frames(reference: Rows, estimate: Rows) -> Scoring:
    """Rows are notes, which are sampled every 10 ms before the clock starts."""
    times = np.arange(0, max(row[1] for row in reference), 0.01)

    def sample(rows: Rows) -> Rows:
        side = np.array(rows).reshape(-1, 4)
        return [
            [now, *side[(side[:, 0] <= now) & (now < side[:, 1]), 2]] for now in times
        ]

    return multi_pitch(sample(reference), sample(estimate))


def melody(reference: Rows, estimate: Rows) -> Scoring:
    """Rows are a time and a frequency, which is negative for an unvoiced guess."""
    wanted, given = np.array(reference), np.array(estimate)
    return lambda: list(mir_eval.melody.evaluate(*wanted.T, *given.T).values())


def main() -> None:
    warnings.simplefilter("ignore")
    kinds = {kind.__name__: kind for kind in (notes, multi_pitch, frames, melody)}
    results = []
    for case in json.loads(Path(sys.argv[1]).read_text()):
        score = kinds[case["kind"]](case["reference"], case["estimate"])
        start = time.process_time()
        scores = score()
        results.append(
            {
                "seconds": time.process_time() - start,
                "scores": [float(value) for value in scores],
            }
        )
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()

"""time_opentsne.py POINTS.npy MAP.npy

Prints openTSNE's seconds for the points, and then for its map and for the given one the share of
points' ten nearest neighbours that stay among their ten nearest.
"""

import json
import sys
import time

import numpy as np
from openTSNE import TSNE
from sklearn.neighbors import NearestNeighbors

points, ours = (np.load(name) for name in sys.argv[1:])
start = time.perf_counter()
theirs = np.asarray(TSNE(n_jobs=-1, random_state=0).fit(points))
figures = {"map": time.perf_counter() - start}


def neighbours(places: np.ndarray) -> np.ndarray:
    queries = places[:: max(1, len(places) // 5000)]
    return (
        NearestNeighbors()
        .fit(places)
        .kneighbors(queries, 11, return_distance=False)[:, 1:]
    )


true = neighbours(points)
for name, places in {"it keeps": theirs, "we keep": ours}.items():
    figures[name] = (true[:, :, None] == neighbours(places)[:, None]).any(2).mean()
print(json.dumps(figures))

"""Prints how many seconds librosa.cqt takes for the given seconds of noise."""

import sys
import time

import librosa
import numpy as np

RATE = 44100


def time_cqt(seconds: int) -> float:
    samples = np.random.default_rng(1).uniform(-1, 1, seconds * RATE).astype(np.float32)
    start = time.perf_counter()
    spectrum = librosa.cqt(
        samples, sr=RATE, hop_length=512, fmin=27.5, n_bins=297, bins_per_octave=36
    )
    np.abs(spectrum)
    return time.perf_counter() - start


time_cqt(10)  # the first call compiles
print(time_cqt(int(sys.argv[1])))

"""time_librosa.py load AUDIO | cqt MINUTES"""

import sys

import librosa
import numpy as np
from timing import print_seconds

RATE = 44100


def cqt(samples: np.ndarray) -> np.ndarray:
    return np.abs(
        librosa.cqt(
            samples, sr=RATE, hop_length=512, fmin=27.5, n_bins=297, bins_per_octave=36
        )
    )


if sys.argv[1] == "load":
    librosa.load(sys.argv[2], sr=16000, duration=1)  # the first call imports
    print_seconds(load=lambda: librosa.load(sys.argv[2], sr=16000))
else:
    noise = np.random.default_rng(1).random(int(sys.argv[2]) * 60 * RATE, np.float32)
    cqt(noise[: 10 * RATE])  # the first call compiles
    print_seconds(cqt=lambda: cqt(noise))

"""Prints the type, the shape and the largest value of each .npy file."""

import sys

import numpy as np

for name in sys.argv[1:]:
    values = np.load(name)
    print(values.dtype, values.shape, f"{values.max():.3f}")

"""The PESTO authors' `pesto` command, in this interpreter.

It reads audio through soundfile, as recent torchaudio has no decoder of its own.
"""

import soundfile
import torch
import torchaudio
from pesto.main import pesto


def load(path: str) -> tuple[torch.Tensor, int]:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return torch.from_numpy(samples.T), rate


torchaudio.load = load
pesto()

"""time_window.py AUDIO NOTES: what a Python user does in place of the window's jobs."""

import sys
import tempfile
from pathlib import Path

import jams
import librosa
import numpy as np
from basic_pitch import ICASSP_2022_MODEL_PATH, inference, note_creation
from matplotlib import pyplot
from matplotlib.collections import LineCollection
from timing import print_seconds

audio, count = sys.argv[1], int(sys.argv[2])
duration = librosa.get_duration(path=audio)
random = np.random.default_rng(1)
onsets = np.linspace(0, duration, count)
lengths, pitches = random.uniform(0.1, 1, count), random.uniform(36, 90, count)
figure, axes = pyplot.subplots(figsize=(10, 6))


def draw_first() -> None:
    samples, rate = librosa.load(audio, duration=30)
    levels = librosa.amplitude_to_db(
        np.abs(librosa.cqt(samples, sr=rate, fmin=27.5, n_bins=297, bins_per_octave=36))
    )
    axes.clear()
    axes.imshow(levels, origin="lower", aspect="auto", extent=(0, 30, 21, 120))
    figure.canvas.draw()


def draw(start: float, end: float) -> None:
    if not axes.collections:
        ends = np.stack([onsets, pitches, onsets + lengths, pitches], 1)
        axes.add_collection(LineCollection(list(ends.reshape(-1, 2, 2))))
    axes.set_xlim(start, end)
    figure.canvas.draw()


activations = inference.run_inference(audio, ICASSP_2022_MODEL_PATH)
document = jams.JAMS(file_metadata={"duration": duration})
document.annotations.append(jams.Annotation("note_midi"))
for onset, length, pitch in zip(onsets, lengths, pitches):
    document.annotations[0].append(onset, length, pitch, 1.0)

with tempfile.TemporaryDirectory() as folder:
    file = str(Path(folder) / "notes.jams")
    print_seconds(
        first=draw_first,
        pan=lambda: draw(1, 31),
        zoom=lambda: draw(0, duration / 2),
        threshold=lambda: note_creation.model_output_to_notes(activations, 0.5, 0.3),
        save=lambda: document.save(file),
        read=lambda: jams.load(file),
    )

"""Print a MIDI file's notes as mido plays them, or a valid JAMS file's, as rows of onset, offset and pitch."""

import sys

import jams
import mido


def print_midi(path: str) -> None:
    now = 0.0
    wheel = [0.0] * 16  # semitones, at the usual range of 2
    held: dict[tuple[int, int], tuple[float, float]] = {}
    for message in mido.MidiFile(path):
        now += message.time
        if message.type == "pitchwheel":
            wheel[message.channel] = message.pitch / 4096
        elif message.type == "note_on":
            held[message.channel, message.note] = (
                now,
                message.note + wheel[message.channel],
            )
        elif message.type == "note_off":
            onset, pitch = held.pop((message.channel, message.note))
            print(onset, now, pitch, sep=",")


def print_jams(path: str) -> None:
    for note in jams.load(path, validate=True, strict=True).annotations[0].data:
        print(note.time, note.time + note.duration, note.value, sep=",")


print("onset,offset,pitch")
(print_jams if sys.argv[1].endswith(".jams") else print_midi)(sys.argv[1])

"""Print, as JSON, where mido finds a MIDI file's notes, time signatures and names, in quarter notes."""

import json
import sys

import mido

song = mido.MidiFile(sys.argv[1])
found: dict[str, list[object]] = {
    "note_on": [],
    "time_signature": [],
    "track_name": [],
    "marker": [],
}
for number, track in enumerate(song.tracks):
    ticks = 0
    for message in track:
        ticks += message.time
        place = round(ticks / song.ticks_per_beat, 2)
        if message.type == "note_on":
            found["note_on"].append([number, place, message.note])
        elif message.type == "time_signature":
            found["time_signature"].append(
                [place, message.numerator, message.denominator]
            )
        elif message.type == "track_name":
            found["track_name"].append(message.name)
        elif message.type == "marker":
            found["marker"].append([place, message.text])
print(json.dumps(found))

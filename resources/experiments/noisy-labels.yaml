# What does it cost to learn from a model's labels instead of the true ones? Needs no data.
version: 1
title: True labels against a teacher's, at the tiny size

grid:
  labels:
    exact: $lessons
    model-labelled: $guesses

seeds: [1, 2]

steps:
  primer:
    synth: {clips: 30, seconds: 6, kind: piano, no-soundfonts: true, seed: 1}
  lessons:
    synth: {clips: 30, seconds: 6, kind: piano, no-soundfonts: true, seed: 2}
  quiz:
    synth: {clips: 4, seconds: 6, kind: piano, no-soundfonts: true, seed: 4}
  exam:
    synth: {clips: 10, seconds: 6, kind: piano, no-soundfonts: true, seed: 3}

  teacher:
    train: {recipe: harmonic, preset: tiny, data: $primer, validate: $quiz, seed: 0}
  guesses:
    label: {audio: $lessons, model: $teacher}
  student:
    train: {recipe: harmonic, preset: tiny, data: $labels, validate: $quiz}

  unheard:
    evaluate: {dataset: $exam, model: $student}

scores: [note_f1, note_offset_f1, frame_f1]

# The filterbank paper's table at the small size: generated piano to learn from, real recordings to score on.
version: 1
title: Front ends for Onsets and Frames

inputs:
  piano: real piano recordings with notes, such as MAPS

grid:
  front_end: [mel, vqt, cl+rnd, hb+rnd, hb+vqt, hb+rnd+var]

steps:
  pianos:
    synth: {hours: 8, seed: 21, kind: piano}
  quiz:
    synth: {clips: 40, seed: 22, kind: piano}
  model:
    train:
      recipe: filterbank
      preset: small
      data: $pianos
      split: all
      validate: $quiz
      set: {front_end: $front_end, validate_every: 0} # the paper tests the last weights
  real:
    evaluate: {dataset: $piano, model: $model}

scores: [frame_f1, note_f1, note_offset_f1]

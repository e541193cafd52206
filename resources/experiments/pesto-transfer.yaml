# PESTO trained on voices and scored on instruments, and the reverse.
version: 1
title: PESTO across voices and instruments

inputs:
  mir1k: the MIR-1K dataset
  stems: single instruments with pitch curves, such as MDB-stem-synth

grid:
  trained_on:
    voices: $mir1k
    instruments: $stems

seeds: [1, 2, 3]

steps:
  model:
    train: {recipe: pesto, preset: small, data: $trained_on, set: {validate_every: 0}}
  on_voices:
    evaluate: {dataset: $mir1k, split: test, model: $model}
  on_instruments:
    evaluate: {dataset: $stems, split: test, model: $model}

scores: [raw_pitch_accuracy, raw_chroma_accuracy, overall_accuracy]

# PESTO trained without labels on most singers and scored on the others, for several choices of them.
version: 1
title: PESTO on singers that it has not heard

inputs:
  mir1k: the MIR-1K dataset

seeds: [1, 2, 3, 4, 5]

steps:
  model:
    train: {recipe: pesto, preset: small, data: $mir1k, split-seed: $seed, set: {validate_every: 0}}
  test_singers:
    evaluate: {dataset: $mir1k, split: test, split-seed: $seed, model: $model}
  validation_singers:
    evaluate: {dataset: $mir1k, split: validation, split-seed: $seed, model: $model}

scores: [raw_pitch_accuracy, raw_chroma_accuracy, overall_accuracy]

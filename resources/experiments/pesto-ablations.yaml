# What PESTO owes to each of its parts, on a voice alone and on the voice with its accompaniment.
version: 1
title: PESTO's losses, last layer and background mixing

inputs:
  mir1k: the MIR-1K dataset

grid:
  variant:
    plain: {background: none}
    with background mixing: {background: other_channel}
    fixed weights: {weighting: fixed}
    the paper's cross-entropy: {cross_entropy: paper}
    the first paper's CQT: {front_end: cqt}
    no equivariance loss: {equivariance_weight: 0}
    no Toeplitz layer: {toeplitz: false}

seeds: [1, 2, 3]

steps:
  model:
    train:
      recipe: pesto
      preset: small
      data: $mir1k
      set: [$variant, {validate_every: 0}] # so that labels choose no checkpoint
  voice:
    evaluate: {dataset: $mir1k, split: test, model: $model}
  mixed:
    evaluate: {dataset: $mir1k, split: test, channel: mix, model: $model}

scores: [raw_pitch_accuracy, raw_chroma_accuracy, overall_accuracy]

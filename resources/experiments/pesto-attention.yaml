# Zhang's table: PESTO with each attention block, trained without labels on some singers and scored on another.
version: 1
title: PESTO's attention variants on MIR-1K

inputs:
  mir1k: the MIR-1K dataset

grid:
  attention: [none, se, cbam, ca, se+ca]

seeds: [1, 2, 3]

steps:
  model:
    train:
      recipe: pesto
      preset: small
      data: $mir1k
      set: {attention: $attention, validate_every: 0} # so that labels choose no checkpoint
  unheard:
    evaluate: {dataset: $mir1k, split: test, model: $model}

scores: [raw_pitch_accuracy, raw_chroma_accuracy, overall_accuracy]

# How much pitch the codec should be taught, on shorter runs than those of padac.yaml and with the same audio.
version: 1
title: PA-DAC's pitch weight

inputs:
  piano: real piano recordings with notes

grid:
  pitch_weight: [15, 150, 300, 6000]

steps:
  music:
    synth: {hours: 4, seed: 11, kind: [piano=30, guitar=20, ensemble=25, solo=15, riff=10]}
  quiz:
    synth: {clips: 60, seed: 12, kind: [piano, guitar, ensemble]}
  pianos:
    synth: {clips: 100, seed: 13, kind: piano}
  codec:
    train: {recipe: padac, preset: small, data: $music, split: all, validate: $quiz,
            set: {pitch_weight: $pitch_weight, steps: 1000, validate_every: 0}}
  probe:
    train: {recipe: probe, preset: small, init: $codec, data: $pianos, split: all, validate: $quiz}
  on_piano:
    evaluate: {dataset: $piano, model: $probe}

scores: [frame_f1, note_f1]

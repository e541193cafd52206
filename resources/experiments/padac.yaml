# The PA-DAC paper's Tables 1 and 2 at the small size: generated audio to learn from, real recordings to score on.
version: 1
title: Probes on DAC and PA-DAC

inputs:
  piano: real piano recordings with notes
  ensemble: real ensemble recordings with notes
  guitar: real guitar recordings with notes

grid:
  system:
    DAC: $on_dac
    PA-DAC: $on_exact
    PA-DAC on Basic Pitch's labels: $on_noisy
    PA-DAC with a probe that saw no guitar: $without_guitar
    Basic Pitch: basic-pitch

steps:
  music:
    synth: {hours: 4, seed: 11, kind: [piano=30, guitar=20, ensemble=25, solo=15, riff=10]}
  guessed:
    label: {audio: $music, model: basic-pitch}
  quiz:
    synth: {clips: 60, seed: 12, kind: [piano, guitar, ensemble]}
  pianos:
    synth: {clips: 100, seed: 13, kind: piano}
  ensembles:
    synth: {clips: 100, seed: 14, kind: ensemble}
  guitars:
    synth: {clips: 100, seed: 15, kind: guitar}

  # The paper takes the last weights, so validation must not choose among them.
  dac:
    train: {recipe: padac, preset: small, data: $music, split: all, validate: $quiz,
            set: {pitch_weight: 0, validate_every: 0}}
  exact:
    train: {recipe: padac, preset: small, data: $music, split: all, validate: $quiz, set: {validate_every: 0}}
  noisy:
    train: {recipe: padac, preset: small, data: $guessed, split: all, validate: $quiz, set: {validate_every: 0}}

  on_dac:
    train: {recipe: probe, preset: small, init: $dac, data: [$pianos, $ensembles, $guitars], split: all, validate: $quiz}
  on_exact:
    train: {recipe: probe, preset: small, init: $exact, data: [$pianos, $ensembles, $guitars], split: all, validate: $quiz}
  on_noisy:
    train: {recipe: probe, preset: small, init: $noisy, data: [$pianos, $ensembles, $guitars], split: all, validate: $quiz}
  without_guitar:
    train: {recipe: probe, preset: small, init: $exact, data: [$pianos, $ensembles], split: all, validate: $quiz}

  on_piano:
    evaluate: {dataset: $piano, model: $system}
  on_ensemble:
    evaluate: {dataset: $ensemble, model: $system}
  on_guitar:
    evaluate: {dataset: $guitar, model: $system}

scores: [frame_precision, frame_recall, frame_f1, frame_accuracy, note_f1]

# The PA-DAC paper's own protocol, for a GPU: its Table 1, and the last three rows of its Table 2.
version: 1
title: Probes on DAC and PA-DAC, at the paper's size

inputs:
  popular: GTZAN's blues, country, pop and rock
  classical: GTZAN's classical
  jazz: GTZAN's jazz
  mazurkas: recordings of Chopin's Mazurkas
  violin: recordings of Bach's solo violin works
  guitar: guitar recordings
  maestro: the MAESTRO dataset
  slakh: the Slakh dataset
  musicnet: the MusicNet dataset
  guitarset: the GuitarSet dataset

grid:
  system:
    DAC: $on_dac
    PA-DAC: $on_padac
    PA-DAC (g): $on_exact
    PA-DAC (n): $on_noisy
    PA-DAC*: $without_guitar
    Basic Pitch: basic-pitch

steps:
  popular_notes: {label: {audio: $popular, model: basic-pitch}}
  classical_notes: {label: {audio: $classical, model: basic-pitch}}
  jazz_notes: {label: {audio: $jazz, model: basic-pitch}}
  mazurka_notes: {label: {audio: $mazurkas, model: basic-pitch}}
  violin_notes: {label: {audio: $violin, model: basic-pitch}}
  guitar_notes: {label: {audio: $guitar, model: basic-pitch}}
  maestro_notes: {label: {audio: $maestro, model: basic-pitch}}

  # The paper takes the last weights, so validation must not choose among them.
  dac:
    train:
      recipe: padac
      preset: full
      data: &six [$popular_notes, $classical_notes, $jazz_notes, $mazurka_notes, $violin_notes, $guitar_notes]
      set: {pitch_weight: 0, validate_every: 0}
  padac: {train: {recipe: padac, preset: full, data: *six, set: &last {validate_every: 0}}}
  exact: {train: {recipe: padac, preset: full, data: $maestro, set: *last}}
  noisy: {train: {recipe: padac, preset: full, data: $maestro_notes, set: *last}}

  on_dac: {train: {recipe: probe, preset: full, init: $dac, data: &three [$slakh, $musicnet, $guitarset], set: *last}}
  on_padac: {train: {recipe: probe, preset: full, init: $padac, data: *three, set: *last}}
  on_exact: {train: {recipe: probe, preset: full, init: $exact, data: *three, set: *last}}
  on_noisy: {train: {recipe: probe, preset: full, init: $noisy, data: *three, set: *last}}
  without_guitar: {train: {recipe: probe, preset: full, init: $padac, data: [$slakh, $musicnet], set: *last}}

  on_guitarset: {evaluate: {dataset: $guitarset, model: $system}} # all of it, as in the paper
  on_slakh: {evaluate: {dataset: $slakh, split: test, model: $system}}
  on_musicnet: {evaluate: {dataset: $musicnet, split: test, model: $system}}

scores: [frame_precision, frame_recall, frame_f1, frame_accuracy, note_f1]

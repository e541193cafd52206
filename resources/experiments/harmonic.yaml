# The shipped note model's recipe, from the installed SoundFonts and generated parts alone.
version: 1
title: The harmonic model from open material

steps:
  clips:
    synth:
      hours: 30
      seed: 1
      kind: &kinds {piano: 36, voice: 17, ensemble: 17, guitar: 12, solo: 5, keyboard: 4, band: 4, noise: 3, choir: 2}
  held_out:
    synth: {clips: 150, seed: 2, kind: *kinds}
  exam:
    synth: {clips: 150, seed: 3, kind: *kinds}
  model:
    train: {recipe: harmonic, preset: small, data: $clips, split: all, validate: $held_out}
  synthetic:
    evaluate: {dataset: $exam, model: $model}

scores: [note_f1, note_offset_f1, frame_f1]

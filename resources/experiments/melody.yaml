# The shipped f0 model's recipe, from the installed SoundFonts and generated parts alone.
version: 1
title: The melody model from open material

steps:
  melodies:
    synth: {hours: 7, seed: 3, kind: &leads {voice: 62, solo: 32, riff: 6}}
  backings:
    synth: {hours: 2, seed: 4, kind: {backing: 45, piano: 15, guitar: 10, keyboard: 10, ensemble: 12, noise: 8}}
  held_out:
    synth: {clips: 60, seed: 5, kind: *leads}
  exam:
    synth: {clips: 60, seed: 6, kind: *leads}
  model:
    train: {recipe: melody, preset: small, data: [$melodies, $backings], split: all, validate: $held_out}
  synthetic:
    evaluate: {dataset: $exam, model: $model}

scores: [raw_pitch_accuracy, overall_accuracy]

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.pitchlens.Pitchlens</id>
  <name>Pitchlens</name>
  <summary>Find, correct and export the notes in a recording</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>Pitchlens draws the notes and the pitch curve of a recording over its spectrogram. You can hear and correct them, measure tuning, vibrato and tempo, and export MIDI, tables and figures.</p>
    <p>Researchers can train and compare transcription models in it, and look at their filters and embeddings.</p>
  </description>
  <launchable type="desktop-id">pitchlens.desktop</launchable>
  <provides>
    <binary>pitchlens</binary>
    <binary>pitchlens-cli</binary>
    <mediatype>application/x-pitchlens</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

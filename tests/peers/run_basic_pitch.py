"""Spotify's `basic-pitch` command, in this interpreter."""

from basic_pitch.predict import main

main()

"""time_dataset.py FOLDER: reading every header and every label file, as a data loader would."""

import sys
from pathlib import Path

import pandas
import soundfile
from timing import print_seconds


def open_all() -> None:
    for file in Path(sys.argv[1]).iterdir():
        (pandas.read_csv if file.suffix == ".csv" else soundfile.info)(file)


print_seconds(open=open_all)

"""Reading the reference tables and their results. See README.md in this folder."""

import json
from pathlib import Path

import pandas as pd

from explorer.data.dataframe_to_dataset import dataset_of

HERE = Path(__file__).parent


def results(folder=HERE):
    return {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(folder.glob("expected/*.json"))}


def frame(result, folder=HERE):
    """The features and the target. Only an empty cell is missing."""
    text = result["categorical"] + [result["target"]] * (result["task"] == "classification")
    table = pd.read_csv(
        folder / "data" / result["file"],
        keep_default_na=False,
        na_values=[""],
        dtype=dict.fromkeys(text, str),
    )
    return table.drop(columns=result["target"]), table[result["target"]]


def dataset(result, folder=HERE):
    return dataset_of(*frame(result, folder), result["task"])

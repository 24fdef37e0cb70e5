"""The tables that come with the app. sample_data/SOURCES.md gives their origins in full."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from explorer.text.labels import Labelled
from explorer.text.messages import Message, Text

_PACKAGE = Path(__file__).resolve().parent.parent


class Group(Labelled):
    """The parts of the Table list, in its order."""

    SERVED = "served", Message("On this server")  # from the folder of `serve --tables`
    REAL = "real", Message("Real data")
    TEACHING = "teaching", Message("Classroom examples")


@dataclass(frozen=True)
class Sample:
    key: str  # the file's stem
    title: Text
    teaches: Message
    credit: Text
    target: str
    group: Group = Group.REAL
    version_of: str | None = None  # the sample whose line in the Table list it shares
    version: Message | None = None  # what tells it from the others of that line
    language: str | None = None  # in which that line opens on this version

    @property
    def path(self) -> Path:
        installed = _PACKAGE / "sample_data"
        return (installed if installed.is_dir() else _PACKAGE.parent / "sample_data") / f"{self.key}.csv"

    def read(self) -> bytes:
        return self.path.read_bytes()


def key_for(name: str) -> str:
    """Return a name as keys are spelt, so that neither letter case nor the way accents are stored matters."""
    return unicodedata.normalize("NFC", name).lower()


# `serve --tables` adds a folder's tables to these before the app starts.
SAMPLES = {
    sample.key: sample
    for sample in (
        Sample(
            "penguins",
            Message("Penguins"),
            Message("Numbers, categories and a few missing values in one table."),
            Message("Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020)"),
            "species",
        ),
        Sample(
            "iris",
            Message("Iris flowers"),
            Message("Thresholds on measurements separate three classes."),
            Message("Anderson; Fisher (1936)"),
            "species",
        ),
        Sample(
            "titanic",
            Message("Titanic"),
            Message("Leaves that stay mixed, so a prediction is a probability."),
            Message("British Board of Trade; Dawson (1995)"),
            "survived",
        ),
        Sample(
            "german_credit",
            Message("German credit"),
            Message("A full tree overfits, and pruning helps."),
            Message("Hofmann, University of Hamburg (UCI Statlog)"),
            "credit_risk",
        ),
        Sample(
            "diabetes_progression",
            Message("Diabetes progression"),
            Message("A regression tree: each leaf predicts a number."),
            Message("Efron, Hastie, Johnstone and Tibshirani (2004)"),
            "progression",
        ),
        Sample(
            "play_tennis",
            Message("Play tennis"),
            Message("Choose ID3 for the classic first tree."),
            Message("Quinlan (1986)"),
            "play",
            Group.TEACHING,
        ),
        Sample(
            "watermelon",
            Message("Watermelon (西瓜)"),
            Message("Choose ID3 for the book's tree, and see a row number fool it."),
            Message("Zhou Zhihua, Machine Learning (2016)"),
            "好瓜",
            Group.TEACHING,
            version=Message("2.0: categories"),
        ),
        Sample(
            "watermelon_en",
            Message("Watermelon (English)"),
            Message("Choose ID3 for the book's tree, and see a row number fool it."),
            Message("Zhou Zhihua, Machine Learning (2016), translated"),
            "good",
            Group.TEACHING,
            version_of="watermelon",
            version=Message("2.0 in English"),
        ),
        Sample(
            "watermelon_numeric",
            Message("Watermelon (numbers)"),
            Message("Choose ID3 for the book's thresholds on density and sugar."),
            Message("Zhou Zhihua, Machine Learning (2016), data set 3.0"),
            "好瓜",
            Group.TEACHING,
            version_of="watermelon",
            version=Message("3.0: with numbers"),
        ),
        Sample(
            "watermelon_missing",
            Message("Watermelon (missing values)"),
            Message("Choose ID3 to see rows with a missing value divided among the branches."),
            Message("Zhou Zhihua, Machine Learning (2016), data set 2.0α"),
            "好瓜",
            Group.TEACHING,
            version_of="watermelon",
            version=Message("2.0α: missing values"),
        ),
        Sample(
            "loan",
            Message("Loan applications"),
            Message("Two questions give a perfect tree."),
            Message("Li Hang, Statistical Learning Methods"),
            "approved",
            Group.TEACHING,
            version=Message("In English"),
        ),
        Sample(
            "loan_zh",
            Message("Loan applications (Chinese)"),
            Message("Two questions give a perfect tree."),
            Message("Li Hang, Statistical Learning Methods"),
            "类别",
            Group.TEACHING,
            version_of="loan",
            version=Message("In the book's Chinese"),
            language="zh",
        ),
        Sample(
            "ten_points",
            Message("Ten points"),
            Message("A regression tree small enough to work out by hand."),
            Message("Li Hang, Statistical Learning Methods, exercise 5.2"),
            "y",
            Group.TEACHING,
        ),
        Sample(
            "xor_decoy",
            Message("Two switches and a decoy"),
            Message("The best first question need not lead to the best tree."),
            Message("Generated for Tree Explorer"),
            "light",
            Group.TEACHING,
        ),
    )
}


def versions(line: str) -> list[Sample]:
    """Return the samples that share this line of the Table list, or none if it has only one."""
    return [sample for sample in SAMPLES.values() if sample.version and line in (sample.key, sample.version_of)]


def version_for(line: str, language: str) -> str:
    """Return the key of the sample that a line of the Table list opens in this language."""
    return next((sample.key for sample in versions(line) if sample.language == language), line)

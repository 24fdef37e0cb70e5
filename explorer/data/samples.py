"""The tables that come with the app. sample_data/SOURCES.md gives their origins in full."""

from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Sample:
    key: str  # the file's stem
    title: str
    teaches: str
    credit: str
    target: str

    @property
    def path(self) -> Path:
        installed = _PACKAGE / "sample_data"
        return (installed if installed.is_dir() else _PACKAGE.parent / "sample_data") / f"{self.key}.csv"

    def read(self) -> bytes:
        return self.path.read_bytes()


_ZHOU = "Zhou Zhihua, Machine Learning (2016)"
SAMPLES = {
    sample.key: sample
    for sample in (
        Sample("penguins", "Penguins", "Numbers, categories and a few gaps in one table.",
               "Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020)", "species"),
        Sample("play_tennis", "Play tennis", "Choose ID3 for the classic first tree.",
               "Quinlan (1986)", "play"),
        Sample("watermelon", "Watermelon (西瓜)", "Choose ID3 for the book's tree, and see a row number fool it.",
               _ZHOU, "好瓜"),
        Sample("watermelon_en", "Watermelon (English)", "Choose ID3 for the book's tree, and see a row number fool it.",
               f"{_ZHOU}, translated", "good"),
        Sample("loan", "Loan applications", "Two questions give a perfect tree.",
               "Li Hang, Statistical Learning Methods", "approved"),
        Sample("iris", "Iris flowers", "Thresholds on measurements separate three classes.",
               "Anderson; Fisher (1936)", "species"),
        Sample("titanic", "Titanic", "Leaves that stay mixed, so a prediction is a probability.",
               "British Board of Trade; Dawson (1995)", "survived"),
        Sample("german_credit", "German credit", "A full tree overfits, and pruning helps.",
               "Hofmann, University of Hamburg (UCI Statlog)", "credit_risk"),
        Sample("diabetes_progression", "Diabetes progression", "A regression tree: each leaf predicts a number.",
               "Efron, Hastie, Johnstone and Tibshirani (2004)", "progression"),
        Sample("xor_decoy", "Two switches and a decoy", "The best first question need not lead to the best tree.",
               "Generated for Tree Explorer", "light"),
    )
}  # fmt: skip

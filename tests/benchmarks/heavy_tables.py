"""Small tables that cost far more than their size suggests, each with the choices that make it so."""

from dataclasses import dataclass
from itertools import islice, product
from string import ascii_lowercase

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class HeavyTable:
    name: str
    content: bytes
    choices: dict[str, str]  # in the sidebar, by each box's key


def labels(kind, n):
    return np.array([f"{kind} {''.join(letters)}" for letters in islice(product(ascii_lowercase, repeat=3), n)])


def long_tailed(rng, n_rows, n_values):
    """By Zipf's law."""
    totals = np.cumsum(1 / np.arange(1, n_values + 1))
    return np.searchsorted(totals, rng.uniform(0, totals[-1], n_rows))


def sales(n_rows, missing=0.0):
    rng = np.random.default_rng(n_rows)
    sizes = {"street": n_rows // 10, "article": 800, "shop": 500, "region": 50}
    codes = {name: long_tailed(rng, n_rows, size) for name, size in sizes.items()}
    table = pd.DataFrame({name: labels(name, size)[codes[name]] for name, size in sizes.items()})
    table["items"], table["age"] = rng.integers(1, 9, n_rows), rng.integers(18, 80, n_rows)
    table["price"] = rng.gamma(2, 15, 800).round(2)[codes["article"]]
    table = table.where(rng.random(table.shape) >= missing)
    table["complaint"] = np.where(rng.random(n_rows) < 0.25 + 0.25 * (codes["article"] % 3), "yes", "no")
    return table.to_csv(index=False).encode()


def species(n_rows, n_classes):
    rng = np.random.default_rng(n_rows)
    table = pd.DataFrame(rng.normal(size=(n_rows, 5)).round(2), columns=list("abcde"))
    table["species"] = rng.permutation(np.resize(labels("species", n_classes), n_rows))
    return table.to_csv(index=False).encode()


def heavy_tables():
    return [
        HeavyTable("classes_and_categories.csv", sales(4000), {"target": "article"}),
        HeavyTable("many_classes.csv", species(40_000, 1000), {"target": "species"}),
        HeavyTable("gaps_c45.csv", sales(20_000, missing=0.1), {"criterion": "C4.5"}),
        HeavyTable("gaps_id3.csv", sales(10_000, missing=0.1), {"criterion": "ID3"}),
    ]

"""Time the reader beside a plain `pandas.read_csv`: python -m tests.benchmarks.reader [MEGABYTES ...]"""

import io
import sys
import time

import numpy as np
import pandas as pd

from explorer.data.table import parse_table

REPEATS = 5  # in turns, and the best of each counts


def numeric(rng, n_rows, n_columns=20):
    return pd.DataFrame(rng.normal(50, 20, (n_rows, n_columns)).round(4)).add_prefix("x")


def wide(rng, n_rows):
    return numeric(rng, n_rows, 5_000)


def mixed(rng, n_rows):
    """An identifier, dates, categories, whole numbers, decimals with gaps, and prices with signs and commas."""
    return pd.DataFrame(
        {
            "customer": [f"C-{number:07}" for number in rng.permutation(n_rows)],
            "joined": np.datetime64("2015-01-01") + rng.integers(0, 3_000, n_rows),
            "region": rng.choice(["north", "south", "east", "west"], n_rows),
            "plan": rng.choice(["basic", "family plan", "premium", ""], n_rows),
            "town": np.char.add("town ", rng.integers(0, 500, n_rows).astype(str)),
            "age": rng.integers(18, 90, n_rows),
            "visits": rng.poisson(4, n_rows),
            "balance": rng.normal(1_000, 900, n_rows).round(2),
            "score": np.where(rng.random(n_rows) < 0.1, np.nan, rng.random(n_rows).round(5)),
            "price": [f"${amount:,.2f}" for amount in rng.integers(1, 5_000, n_rows)],
            "churned": rng.choice(["yes", "no"], n_rows),
        }
    )


def file_of(make, megabytes):
    rng = np.random.default_rng(0)
    row_bytes = len(make(rng, 100).to_csv(index=False, header=False)) / 100
    return make(rng, int(megabytes * 2**20 / row_bytes)).to_csv(index=False).encode()


def cpu_seconds(read, source):
    start = time.process_time()
    read(source)
    return time.process_time() - start


def main(sizes):
    print("| file | MB | pandas, s | this reader, s | ratio |\n| --- | --- | --- | --- | --- |")
    for make in (numeric, mixed, wide):
        for megabytes in sizes:
            raw = file_of(make, megabytes)
            turns = [(cpu_seconds(pd.read_csv, io.BytesIO(raw)), cpu_seconds(parse_table, raw)) for _ in range(REPEATS)]
            theirs, ours = np.min(turns, axis=0)
            print(f"| {make.__name__} | {megabytes:g} | {theirs:.3f} | {ours:.3f} | {ours / theirs:.1f} |", flush=True)


if __name__ == "__main__":
    main([float(size) for size in sys.argv[1:]] or [5, 50])

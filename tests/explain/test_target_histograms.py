import numpy as np

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.explain.target_histograms import target_histograms
from tests.builder.tables import table


def test_each_nodes_histogram_counts_its_rows():
    data = table([0.0, 0.0, 10.0, 20.0], "regression", x=[1, 2, 3, 4])
    counts = target_histograms(grow(data, Settings(max_depth=1)), data).counts
    assert [np.repeat(np.arange(20), row.astype(int)).tolist() for row in counts] == [[0, 0, 10, 19], [0, 0], [10, 19]]

"""From an upload to its first tree, beside an earlier version: python -m tests.benchmarks.first_tree [CHECKOUT]

The table has 100,000 rows of 20 columns. The two servers take it in turn, each time from a new visitor.
"""

import argparse
import asyncio
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.benchmarks.repaint import large_table
from tests.benchmarks.visitor import Visitor
from tests.browser.driver import ROOT, serve

REPEATS = 5


async def seconds_to_tree(url, table):
    visitor = Visitor(url)
    await visitor.arrive()
    sample = visitor.viewer["token"]
    seconds = await visitor.upload("large.csv", table)
    await visitor.socket.close()
    assert (visitor.errors, visitor.viewer["token"] != sample) == ([], True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", nargs="?", type=Path, help="the folder of the version to compare with")
    roots, table = [ROOT, *filter(None, [parser.parse_args().earlier])], large_table().encode()
    with ExitStack() as servers:
        urls = [servers.enter_context(serve(root=root))[0] for root in roots]
        rounds = [[asyncio.run(seconds_to_tree(url, table)) for url in urls] for _ in range(REPEATS)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    for root, seconds in zip(roots, medians, strict=True):
        print(f"{root}: {seconds:.2f} s, {seconds / medians[-1]:.2f} of the last")


if __name__ == "__main__":
    main()

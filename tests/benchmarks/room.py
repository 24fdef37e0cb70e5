"""A room full of visitors beside a lone one, on loopback: python -m tests.benchmarks.room

Each visitor acts about every 5 seconds: clicks a node, moves alpha, opens a panel, changes the criterion, picks a
sample, or (once) uploads a table of their own. The lone visitor makes the same moves as the first few in the room,
on a server of its own. A last round times a visitor's clicks while another uploads a large table.
"""

import argparse
import asyncio
import random
import time

import numpy as np
import psutil

from explorer.builder.algorithms import ALGORITHMS
from explorer.data.samples import SAMPLES
from explorer.ui.session_cleanup import GRACE, INTERVAL
from explorer.ui.tabs.explore.tab import PANELS
from tests.benchmarks.repaint import large_table
from tests.benchmarks.visitor import Visitor
from tests.browser.driver import serve

PAUSE = 5
BRIEF_PAUSE = 0.5  # alone: long enough for the server to fall idle between moves
MOVES = {"click": 9, "alpha": 6, "panel": 4, "criterion": 2, "sample": 2}
# Those to which every criterion applies.
TITLES = [str(sample.title) for key, sample in SAMPLES.items() if key != "diabetes_progression"]


def own_table(seed, n_rows=1000):
    rng = np.random.default_rng(seed)
    numbers, codes = rng.normal(size=(n_rows, 5)).round(2), rng.integers(0, 5, (n_rows, 5))
    labels = numbers[:, 0] + numbers[:, 1] * (codes[:, 0] > 1) + rng.normal(size=n_rows) / 2 > 0
    rows = zip(numbers.tolist(), codes.tolist(), labels, strict=True)
    lines = (",".join([*map(str, x), *(f"kind {code}" for code in c), "yes" if y else "no"]) for x, c, y in rows)
    return "\n".join([",".join([*"abcdefghij", "label"]), *lines]).encode()


def act(visitor, move, rng):
    if move == "click":
        return visitor.point(node=rng.choice([card["id"] for card in visitor.viewer["nodes"][:15] if card["id"] >= 0]))
    if move == "alpha":
        return visitor.point(alpha=rng.choice(visitor.viewer["pruning"]["stops"])["alpha"], pruned=True)
    key, options = {
        "panel": ("detail", [str(panel.label) for panel in PANELS]),
        "criterion": ("criterion", [str(algorithm.title) for algorithm in ALGORITHMS.values()]),
        "sample": ("table", TITLES),
    }[move]
    return visitor.choose(key, rng.choice(options))


async def attend(url, seed, seconds, pause):
    rng, clock, visitor = random.Random(seed), random.Random(-seed), Visitor(url)
    moves = rng.choices(list(MOVES), list(MOVES.values()), k=int(seconds / PAUSE))
    moves[rng.randrange(len(moves))], table = "upload", own_table(seed)
    await asyncio.sleep(clock.uniform(0, pause))
    await visitor.arrive()
    times = []
    for move in moves:
        await asyncio.sleep(max(0, clock.uniform(0.5, 1.5) * pause - (times or [0])[-1]))
        times.append(await (visitor.upload("data.csv", table) if move == "upload" else act(visitor, move, rng)))
    await visitor.socket.close()
    return times, visitor.errors


async def alone(url, visitors, seconds):
    return [await attend(url, seed, seconds, pause=BRIEF_PAUSE) for seed in range(visitors)]


async def together(url, visitors, seconds):
    return await asyncio.gather(*(attend(url, seed, seconds, PAUSE) for seed in range(visitors)))


async def beside_a_large_upload(url):
    uploader, clicker, rng, table = Visitor(url), Visitor(url), random.Random(0), large_table(300_000).encode()
    await uploader.arrive()
    await clicker.arrive()
    upload, times = asyncio.create_task(uploader.upload("large.csv", table)), []
    while not upload.done():
        times.append(await act(clicker, "click", rng))
        await asyncio.sleep(0.2)
    print(f"A {len(table) / 1e6:.0f} MB upload took {upload.result():.1f} s to its tree.")
    await asyncio.gather(uploader.socket.close(), clicker.socket.close())
    return [(times, uploader.errors + clicker.errors)]


async def look_in(url):
    visitor = Visitor(url)
    await visitor.arrive()
    await visitor.socket.close()


def report(name, results, server):
    times, errors = ([item for result in results for item in result[part]] for part in (0, 1))
    median, p95, worst = np.percentile(times, [50, 95, 100]) * 1000
    print(
        f"{name}: {len(times)} actions, {len(errors)} errors; median {median:.0f} ms, 95th percentile {p95:.0f} ms, "
        f"worst {worst:.0f} ms; server {megabytes(server)}",
        *set(errors),
        flush=True,
    )
    return p95


def megabytes(server):
    return f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--release", action="store_true", help="then wait, and report the memory after all have left")
    options = parser.parse_args()
    with serve() as (url, server):
        asyncio.run(look_in(url))
        lone = report("Alone", asyncio.run(alone(url, min(10, options.visitors), options.seconds)), server)
    with serve() as (url, server):
        asyncio.run(look_in(url))
        print(f"Before the room: server {megabytes(server)}")
        room = report("In the room", asyncio.run(together(url, options.visitors, options.seconds)), server)
        print(f"95th percentile in the room ÷ alone: {room / lone:.2f}")
        report("Clicks beside it", asyncio.run(beside_a_large_upload(url)), server)
        if options.release:
            time.sleep(GRACE + 3 * INTERVAL)
            print(f"After all have left: server {megabytes(server)}")


if __name__ == "__main__":
    main()

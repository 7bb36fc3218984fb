"""How much of the machine one process keeps at work, and one build beside another."""
from __future__ import annotations

import os
import sys
from dataclasses import replace
from operator import attrgetter

from measure import Bench, quoted, show


def busy(bench: Bench) -> None:
    """the cores that harbor as MP4 keeps busy, with empty caches and then with full ones"""
    # NVIDIA's driver and Mesa both keep their compiled shaders under that folder, as wavereel does.
    (bench.folder / "cache").mkdir()
    command = f"XDG_CACHE_HOME=$PWD/cache {bench.render_command(f'{bench.harbor} -o out.mp4', bench.frames)}"
    for name in ("first run", "later run"):
        show(name, bench.frames, bench.shell(command))


def shards(bench: Bench) -> None:
    """harbor on the CPU as one process, and as a shard for each core"""
    count = len(os.sched_getaffinity(0))
    arguments = f"{bench.harbor} -o out.mp4 --device cpu"
    alone = bench.render(arguments)
    show("one process", bench.frames, alone)

    shard = bench.render_command(f"{arguments} --segment {max(1, bench.frames // count)}", bench.frames)
    together = bench.shell(f"seq {count} | xargs -P 0 -I @ {shard} --shard @/{count}")
    show(f"{count} shards, not joined", bench.frames, together)
    print(f"  one process reaches {together.seconds / alone.seconds:.0%} of the shards' speed")


def versus(bench: Bench) -> None:
    """river as MP4, by the build that --other names and by this one: the median of three in turn"""
    if bench.other is None:
        sys.exit("versus needs --other")
    arguments = f"{quoted(bench.scenes / 'river.json')} -o out.mp4"
    rounds = [(replace(bench, program=bench.other).render(arguments), bench.render(arguments)) for _ in range(3)]
    other, this = (sorted(runs, key=attrgetter("seconds"))[1] for runs in zip(*rounds))
    show("the other build", bench.frames, other)
    show("this build", bench.frames, this)
    print(f"  {other.seconds / this.seconds:.2f}x the speed")

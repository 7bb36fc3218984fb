"""wavereel beside itself: ten times the work, one rasteriser or the other, with captions or without."""
from __future__ import annotations

import json
import math
import shlex
import statistics
from typing import Any

from measure import Bench, quoted, show

Scene = dict[str, Any]


def stage(objects: Scene) -> Scene:
    """1080p with 4 samples and a sun that casts shadows, as harbor."""
    return {
        "output": {"size": [1920, 1080], "fps": 60, "samples": 4},
        "background": [0.55, 0.7, 0.9],
        "camera": {"position": [0, 9, -18], "look_at": [0, 0, 0], "fov": 45, "near": 0.1, "far": 100},
        "materials": {"water": {"color": "#4488cc", "waves": [{"amplitude": 0.3, "frequency": 2, "speed": 2}]}},
        "objects": objects,
    }


def sea(triangles: int) -> Scene:
    mesh = {"shape": "plane", "size": [16, 16], "segments": math.ceil(math.sqrt(triangles / 2))}
    return stage({"sea": {"mesh": mesh, "material": "water"}})


def crowd(copies: int) -> Scene:
    """Cubes in a square, each bobbing on its own, so that every one is placed anew in every frame."""
    side = math.ceil(math.sqrt(copies))
    position = [f"16*((i % {side})/{side} - 0.5)", "0.3*sin(2*t + i)", f"16*(floor(i/{side})/{side} - 0.5)"]
    return stage({"cubes": {"mesh": "cube", "count": copies, "scale": 10 / side, "position": position}})


def walls() -> Scene:
    """Six quads, of which each covers the whole picture."""
    return stage({"walls": {"mesh": {"shape": "quad", "size": [90, 90]}, "count": 6,
                            "position": [0, 0, "5 - i"], "rotation": [20, 0, "10*t + 15*i"]}})


def compare(bench: Bench, *runs: tuple[str, str, int], out: str = "out.mp4") -> None:
    """Measures two runs, each a name, arguments and a number of frames, and sets the second against the first."""
    results = []
    for name, arguments, frames in runs:
        results.append(bench.render(f"{arguments} -o {out}", frames))
        show(name, frames, results[-1])
    first, second = results
    print(f"  {second.seconds / first.seconds:.2f}x the time ({first.seconds / second.seconds:.2f}x the speed), "
          f"{second.peak_bytes / first.peak_bytes:.2f}x the memory")


def still(bench: Bench) -> None:
    """one 720p still of river with warm caches: the median of five"""
    runs = [bench.render(f"{quoted(bench.scenes / 'river.json')} --size 1280x720 -o still.png", 1) for _ in range(5)]
    median = statistics.median_low(run.seconds for run in runs)
    show("still", 1, next(run for run in runs if run.seconds == median))


def frames(bench: Bench) -> None:
    """harbor, and ten times its frames"""
    compare(bench, *((f"{count} frames", bench.harbor, count) for count in (bench.frames, 10 * bench.frames)))


def objects(bench: Bench) -> None:
    """10,000 and 100,000 moving cubes"""
    compare(bench, *((f"{count} objects", bench.write_scene(f"{count}.json", crowd(count)), bench.frames)
                     for count in (10_000, 100_000)))


def triangles(bench: Bench) -> None:
    """a sea of 1 and of 10 million triangles"""
    compare(bench, *((f"{count} triangles", bench.write_scene(f"{count}.json", sea(count)), bench.frames)
                     for count in (1_000_000, 10_000_000)))


def pixels(bench: Bench) -> None:
    """harbor at 1080p and at 8K, which has 16 times the pixels"""
    compare(bench, *((size, f"{bench.harbor} --size {size}", bench.frames) for size in ("1920x1080", "7680x4320")))


def compare_rasterisers(bench: Bench, name: str, arguments: str) -> None:
    compare(bench, *((f"{name}, {raster}", f"{arguments} --raster {raster}", bench.frames)
                     for raster in ("hardware", "auto")))


def stress(bench: Bench) -> None:
    """--raster hardware and auto: 10 million triangles, 100,000 copies, 12 screen-filling triangles"""
    for name, scene in (("triangles", sea(10_000_000)), ("copies", crowd(100_000)), ("screen-filling", walls())):
        compare_rasterisers(bench, name, bench.write_scene(f"{name}.json", scene))


def blur(bench: Bench) -> None:
    """--raster hardware and auto: harbor with 64 samples and a shutter"""
    compare_rasterisers(bench, "blur", f"{bench.harbor} --samples 64 --set output.shutter=0.5")


def captions(bench: Bench) -> None:
    """harbor without captions, and with a new one every two seconds"""
    cues = [{"text": f"Caption {start // 2}: the shadow follows the wave", "from": start, "to": start + 2}
            for start in range(0, bench.frames // 60 + 1, 2)]
    compare(bench, ("plain", bench.harbor, bench.frames),
            ("captions", f"{bench.harbor} --set {shlex.quote('captions=' + json.dumps(cues))}", bench.frames))

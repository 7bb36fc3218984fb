"""Unity shaders: beside the built-in materials, and in one rasteriser beside the other."""
from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import Bench, quoted, show
from scaling import compare, compare_rasterisers


def shaderlab(bench: Bench) -> None:
    """harbor from its own materials and from two .shader files, as MP4 and as a third as many PNG frames"""
    for out, frames in (("out.mp4", bench.frames), ("%04d.png", max(1, bench.frames // 3))):
        compare(bench, *((f"{name}, {out[-3:]}", quoted(bench.scenes / f"{name}.json"), frames)
                         for name in ("harbor", "harbor_shaderlab")), out=out)


def marched(bench: Bench) -> None:
    """the device's time for a frame of a ray marcher, with --raster hardware and auto"""
    for raster in ("hardware", "auto"):
        arguments = f"{quoted(bench.scenes / 'marched.json')} --raster {raster} -o out.mp4"
        print(f"  {raster:26} {bench.device_milliseconds(arguments):8.3f} ms a frame", flush=True)


def examples(bench: Bench) -> None:
    """--raster hardware and auto: each scene of examples/shaders at 1080p, and the whole tutorial film"""
    folder = bench.scenes.parent / "examples"
    for scene in sorted((folder / "shaders").glob("*.json")):
        if (folder / "shaders/golden" / scene.stem).exists():
            compare_rasterisers(bench, scene.stem, f"{quoted(scene)} --size 1920x1080")

    film = f"{quoted(bench.program)} render {quoted(folder / 'tutorial/film.json')} -o film.mp4 --fresh {bench.options}"
    for raster in ("hardware", "auto"):
        bench.shell(f"{film} --raster {raster}")  # Its shots have different shaders, so one frame would not warm up.
        measured = bench.shell(f"{film} --raster {raster}")
        show(f"film, {raster}", bench.count_frames("film.mp4"), measured)


def judge(bench: Bench, number: int, file: Path) -> tuple[str, str]:
    """What became of a shader, and the details."""
    def wavereel(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run([bench.program, *arguments], cwd=bench.folder, capture_output=True, text=True,
                              errors="replace", check=False)

    still = ["render", str(file), "--time", "1.3", "--size", "640x360", "--quiet", *shlex.split(bench.options)]
    if wavereel(*still, "--raster", "hardware", "-o", f"{number}h.png").returncode:
        return "not drawn", ""
    drawn = wavereel(*still, "--raster", "compute", "-o", f"{number}c.png", "--stats", "--json")
    if drawn.returncode:
        return "failed in compute", drawn.stderr
    if reasons := json.loads(drawn.stdout)["stats"]["hardware_reasons"]:
        return "left to the hardware", "; ".join(reasons)
    compared = wavereel("diff", f"{number}h.png", f"{number}c.png")
    return ("differs in compute", compared.stdout) if compared.returncode else ("alike in compute", "")


def agreement(bench: Bench) -> None:
    """a still of each shader under --shaders from both rasterisers, compared by diff"""
    files = sorted(bench.shaders.rglob("*.shader"))
    verdicts: Counter[str] = Counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for file, (verdict, details) in zip(files, pool.map(lambda pair: judge(bench, *pair), enumerate(files))):
            verdicts[verdict] += 1
            if details:
                print(f"  {file.relative_to(bench.shaders)}: {verdict}: {details.strip()}", flush=True)
    print(f"  of {len(files)} shaders: " + ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    if verdicts["failed in compute"] or verdicts["differs in compute"]:
        sys.exit("the rasterisers disagree")

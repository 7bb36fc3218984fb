"""The harbor scene beside other tools, and beside the limits of drawing and encoding."""
from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from measure import TAGS, TO_YUV, X264, Bench, quoted, show

PEERS = Path(__file__).resolve().parent / "peers"
SAME_SETTINGS = "--preset veryfast --crf 18"


def gl_drawing(bench: Bench, frames: int) -> str:
    built = shutil.which("harbor_gl") or shutil.which("harbor_gl", path=str(bench.program.parent))
    if not built:
        sys.exit("harbor_gl is missing: cmake --build build --target harbor_gl")
    return f"{quoted(Path(built).resolve())} {frames} water.rgba"


def peer_command(bench: Bench, peer: str, out: str) -> str:
    """Prepares a peer, outside its timed run. three and blender mirror the water's texture; the work is the same."""
    if peer == "three":
        bench.shell(f"cp {quoted(PEERS)}/{{harbor_three.mjs,package.json}} . && npm install --no-package-lock")
        return f"node harbor_three.mjs {bench.frames} {out}"
    if peer == "blender":  # Debian's Blender takes the first Python on PATH for its own.
        return (f"PATH=/usr/bin:$PATH xvfb-run -a blender -b --factory-startup --python-exit-code 1 "
                f"-P {quoted(PEERS / 'harbor_blender.py')} -- {bench.frames} {out.replace('%04d', '####')}")
    bench.shell("ffmpeg -v error -i water.png -f rawvideo -pix_fmt rgba water.rgba")
    bench.shell(f"{gl_drawing(bench, 1)} >/dev/null")  # Warms its caches too.
    encode = f"-vf {TO_YUV} {X264} {TAGS}" if out.endswith(".mp4") else "-pix_fmt rgb24"
    return (f"{gl_drawing(bench, bench.frames)} | "
            f"ffmpeg -v error -f rawvideo -pix_fmt rgba -s 1920x1080 -r 60 -i - {encode} {out}")


def race(bench: Bench, name: str) -> float:
    """Every contestant writes `name` in a folder of its own. Returns wavereel's frames/s."""
    video = name.endswith(".mp4")
    bench.copy_water_texture()
    results = {}
    for runner in [*bench.peers, "wavereel"]:
        (bench.folder / runner).mkdir()
        out = f"{runner}/{name}"
        measured = (bench.render(f"{bench.harbor} -o {out} {SAME_SETTINGS if video else ''}") if runner == "wavereel"
                    else bench.shell(peer_command(bench, runner, out)))
        files = list((bench.folder / runner).iterdir())
        written = bench.count_frames(out) if video else len(files)
        if written != bench.frames:
            sys.exit(f"{runner} wrote {written} frames, not {bench.frames}")
        size = sum(file.stat().st_size for file in files)
        results[runner] = measured.seconds, size
        show(runner, bench.frames, measured, f"{size / 1e6:8.2f} MB written")

    seconds, size = results.pop("wavereel")
    for peer, (peer_seconds, peer_size) in results.items():
        print(f"  wavereel is {peer_seconds / seconds:.2f}x as fast as {peer}, at {size / peer_size:.2f}x the size")
    if video and "gl" in results:
        agreement = bench.psnr(f"wavereel/{name}", f"gl/{name}")
        print(f"  its video and gl's agree to {agreement:.1f} dB")
        if agreement < 32:
            sys.exit("wavereel drew another picture")
    return bench.frames / seconds


def mp4(bench: Bench) -> None:
    """harbor as MP4, beside the peers"""
    race(bench, "out.mp4")


def png(bench: Bench) -> None:
    """harbor as PNG frames, beside the peers"""
    race(bench, "%04d.png")


def limits(bench: Bench) -> None:
    """as mp4, then gl's drawing alone and x264 alone on all cores"""
    ours = race(bench, "out.mp4")
    if "gl" in bench.peers:
        drawing = bench.frames / bench.shell(f"{gl_drawing(bench, bench.frames)} >/dev/null").seconds
        print(f"  drawing alone, by gl: {drawing:.1f} frames/s; wavereel reaches {ours / drawing:.0%} of it")

    sample, encoders = min(bench.frames, 300), max(1, len(os.sched_getaffinity(0)) // 2)
    bench.shell(f"ffmpeg -v error -i wavereel/out.mp4 -frames:v {sample} -f rawvideo sample.yuv")
    encode = (f"ffmpeg -v error -stream_loop 1 -f rawvideo -pix_fmt yuv420p -s 1920x1080 -r 60 -i sample.yuv "
              f"{X264} -threads 3 -f null -")
    encoding = 2 * sample * encoders / bench.shell(f"seq {encoders} | xargs -P 0 -I @ {encode}").seconds
    print(f"  x264 alone, {encoders} at once: {encoding:.1f} frames/s; wavereel reaches {ours / encoding:.0%} of it")


def quality(bench: Bench) -> None:
    """size and PSNR of harbor's segments, beside one unsegmented encode of the same frames by ffmpeg"""
    bench.render(f"{bench.harbor} -o frames/%04d.png")
    bench.render(f"{bench.harbor} -o segmented.mp4 {SAME_SETTINGS}")
    stream = bench.render_command(f"{bench.harbor} -o -", bench.frames)
    bench.shell(f"{stream} | ffmpeg -v error -i - {X264} {TAGS} unsegmented.mp4")

    results = []
    for name in ("unsegmented", "segmented"):
        size, psnr = (bench.folder / f"{name}.mp4").stat().st_size, bench.psnr(f"{name}.mp4", "frames/%04d.png")
        results.append((size, psnr))
        print(f"  {name:26} {size / 1e6:8.2f} MB {psnr:8.3f} dB against the PNG frames", flush=True)
    (whole_size, whole_psnr), (size, psnr) = results
    print(f"  segments give {size / whole_size:.3f}x the size and {psnr - whole_psnr:+.3f} dB")

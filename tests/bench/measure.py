"""Running programs and measuring them: whole processes, start-up included."""
from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

X264 = "-c:v libx264 -preset veryfast -crf 18"
TO_YUV = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p"
TAGS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"


@dataclass
class Measurement:
    seconds: float
    cpu_seconds: float
    peak_bytes: int  # Of the largest process.
    output: str


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


@dataclass
class Bench:
    """One case's settings, and the empty folder that it works in."""

    program: Path
    scenes: Path
    folder: Path
    frames: int
    peers: list[str]
    options: str
    shaders: Path
    other: Path | None  # Another build of the program.

    @property
    def harbor(self) -> str:
        return quoted(self.scenes / "harbor.json")

    def shell(self, command: str) -> Measurement:
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            began = time.monotonic()
            process = subprocess.Popen(["bash", "-o", "pipefail", "-c", command], cwd=self.folder,
                                       stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.monotonic() - began
            log.seek(0)
            output = log.read()
        if process.returncode:
            sys.exit(f"{output[-2000:]}\nfailed: {command}")
        return Measurement(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, output)

    def render_command(self, arguments: str, frames: int) -> str:
        """The duration makes room for the frames at any frame rate from 1 up."""
        return (f"{quoted(self.program)} render {arguments} --duration {frames} --frames 0-{frames - 1} --fresh "
                f"{self.options}")

    def render(self, arguments: str, frames: int | None = None) -> Measurement:
        """Measures wavereel after one frame that fills the driver's and its own pipeline caches."""
        self.shell(self.render_command(arguments, 1))
        measured = self.shell(self.render_command(arguments, frames or self.frames))
        if "--stats" in self.options:
            print(measured.output, end="")
        return measured

    def device_milliseconds(self, arguments: str) -> float:
        """The device's own time for one frame."""
        output = self.render(f"{arguments} --stats --json --quiet").output
        report = next(line for line in output.splitlines() if line.startswith("{"))
        return 1000 * float(sum(json.loads(report)["stats"]["device_seconds"].values())) / self.frames

    def write_scene(self, name: str, scene: dict[str, Any]) -> str:
        (self.folder / name).write_text(json.dumps(scene))
        return name

    def copy_water_texture(self) -> None:
        named = re.search(r'"([^"]+\.png)"', (self.scenes / "harbor.json").read_text())
        assert named, "harbor.json names no texture"
        shutil.copyfile(self.scenes / named[1], self.folder / "water.png")

    def count_frames(self, video: str) -> int:
        probe = "ffprobe -v error -count_packets -select_streams v -show_entries stream=nb_read_packets -of csv=p=0"
        return int(self.shell(f"{probe} {video}").output.strip(",\n"))

    def psnr(self, video: str, reference: str) -> float:
        """In dB, over the YUV samples of all frames. `reference` is what follows ffmpeg's -i."""
        by_number = "settb=1,setpts=N"
        graph = f"[0:v]{by_number}[a];[1:v]{by_number},{TO_YUV}[b];[a][b]psnr"
        log = self.shell(f"ffmpeg -i {video} -i {reference} -lavfi '{graph}' -f null -").output
        found = re.search(r"average:(\S+)", log)
        assert found, "ffmpeg printed no PSNR"
        return float(found[1])


def show(name: str, frames: int, measured: Measurement, more: str = "") -> None:
    print(f"  {name:26} {measured.seconds:8.2f} s {frames / measured.seconds:9.2f} frames/s "
          f"{measured.cpu_seconds / measured.seconds:5.1f} cores busy {measured.peak_bytes / 1e6:6.0f} MB peak  "
          f"{more}".rstrip(), flush=True)

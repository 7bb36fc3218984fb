"""What each output format costs."""
from __future__ import annotations

from measure import Bench, show


def formats(bench: Bench) -> None:
    """harbor in each picture format, with passes, and as video of 8 and 10 bits"""
    for name, output in (
        ("PNG", "frames/%04d.png"),
        ("PNG, 16 bits", "frames/%04d.png --bits 16"),
        ("JPEG", "frames/%04d.jpg"),
        ("WebP", "frames/%04d.webp"),
        ("EXR", "frames/%04d.exr"),
        ("EXR, 32 bits", "frames/%04d.exr --bits 32"),
        ("EXR, all passes", "frames/%04d.exr --passes depth,normal,id,motion"),
        ("HEVC", "out.mp4 --codec hevc"),
        ("HEVC, 10 bits", "out.mp4 --bits 10"),
        ("ProRes", "out.mov"),
    ):
        show(name, bench.frames, bench.render(f"{bench.harbor} -o {output}"))
        bench.shell("rm -rf frames out.mp4 out.mov")

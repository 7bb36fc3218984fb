"""What lessons add to a scene: overlays that move, and videos that play."""
from __future__ import annotations

import json
import shlex

from measure import Bench, quoted, show


def lesson(bench: Bench) -> None:
    """the whole Gerstner film: in landscape, in portrait and as a draft"""
    film = f"{quoted(bench.program)} render {quoted(bench.scenes.parent / 'examples/gerstner/film.json')} -o film.mp4"
    bench.shell(film)  # Its shots have different shaders, so one frame would not warm up.
    for name, option in (("landscape", ""), ("portrait", "--size 1080x1920"), ("draft", "--draft")):
        show(name, bench.count_frames("film.mp4"), bench.shell(f"{film} {option} --fresh {bench.options}"))


def overlays(bench: Bench) -> None:
    """harbor alone, and with a moving plot, 150 normals or a 1080p video"""
    bench.render(f"{bench.harbor} -o clip.mp4")
    for name, key, value in (
        ("alone", "overlays", []),
        ("plot", "overlays", {"type": "plot", "x": [0, 12], "curves": "sin(x - t)"}),
        ("normals", "overlays", {"type": "normals", "object": "sea"}),
        ("video overlay", "overlays", {"type": "video", "file": "clip.mp4"}),
        ("video texture", "materials.water.textures", "clip.mp4"),
    ):
        change = shlex.quote(f"{key}={json.dumps(value)}")
        show(name, bench.frames, bench.render(f"{bench.harbor} --set {change} -o out.mp4"))

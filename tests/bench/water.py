"""Scenes that use mirrors, refraction, simulations, particles and bloom."""
from __future__ import annotations

from measure import Bench, quoted, show
from scaling import compare, stage


def pond(bench: Bench) -> None:
    """pond as MP4, and the device's time for one of its frames"""
    arguments = f"{quoted(bench.scenes / 'pond.json')} -o out.mp4"
    show("pond", bench.frames, bench.render(arguments), f"{bench.device_milliseconds(arguments):.2f} ms a frame")


def particles(bench: Bench) -> None:
    """a fountain of 100,000 and of a million living particles"""
    def fountain(living: int) -> str:
        """Soft dots from a moving emitter, which are sorted by depth in every frame."""
        drops = {"position": ["2*cos(2*t)", 0, "2*sin(2*t)"], "direction": [0, 1, 0], "shape": "cone", "prewarm": True,
                 "rate": living / 4, "lifetime": 4, "speed": [6, 9], "gravity": 0.3, "drag": 0.6, "size": 0.03}
        return bench.write_scene(f"{living}.json", {**stage({}), "particles": {"drops": drops}})

    compare(bench, *((f"{living} particles", fountain(living), bench.frames) for living in (100_000, 1_000_000)))

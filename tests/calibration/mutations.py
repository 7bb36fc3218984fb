"""Small real changes to a scene, each as `--set` arguments."""
import json
import random
from collections.abc import Callable
from typing import Any

Entry = dict[str, Any]
Change = tuple[str, object]  # A path in the scene, and its new value.


def entries(scene: Entry, section: str) -> list[tuple[str, Entry]]:
    return [(f"{section}[{json.dumps(name)}]", entry) for name, entry in scene.get(section, {}).items()]


def drawn_objects(scene: Entry) -> list[tuple[str, Entry]]:
    return [(path, entry) for path, entry in entries(scene, "objects") if "mesh" in entry]


def scaled(value: object, factor: float) -> object:
    """A number, expression or vector times `factor`; None for keyframes."""
    if isinstance(value, list):
        return [scaled(each, factor) for each in value]
    if isinstance(value, str):
        return f"({value})*{factor}"
    return value * factor if isinstance(value, int | float) else None


def channels(color: object) -> list[float] | None:
    if isinstance(color, str):
        return [byte / 255 for byte in bytes.fromhex(color.removeprefix("#"))]
    return list(color) if isinstance(color, list) and all(isinstance(c, int | float) for c in color) else None


def shadow_gone(scene: Entry) -> list[Change]:
    casters = [path for path, entry in drawn_objects(scene) if entry.get("cast_shadows", True)]
    return [(f"{path}.cast_shadows", False) for path in casters]


def shadow_weaker(scene: Entry) -> list[Change]:
    changes: list[Change] = [(f"{path}.strength", scaled(projector.get("strength", 1), 0.9))
                             for path, projector in entries(scene, "projectors")]
    for path, light in entries(scene, "lights"):
        shadows = light.get("shadows", "soft")
        shadows = {"mode": shadows} if isinstance(shadows, str) else shadows
        changes.append((f"{path}.shadows", {**shadows, "strength": scaled(shadows.get("strength", 1), 0.9)}))
    return changes


def object_gone(scene: Entry) -> list[Change]:
    return [(f"{path}.scale", 0.0001) for path, _ in drawn_objects(scene)]


def copy_gone(scene: Entry) -> list[Change]:
    """One copy of many: the smallest thing that most scenes have."""
    changes: list[Change] = []
    for path, entry in drawn_objects(scene):
        count, scale = entry.get("count"), entry.get("scale", 1)
        if isinstance(count, int) and count > 1 and not isinstance(scale, dict):
            kept = f"clamp(abs(i-{count // 2}),0.0001,1)"
            sides = scale if isinstance(scale, list) else [scale] * 3
            changes.append((f"{path}.scale", [f"({side})*{kept}" for side in sides]))
    return changes


def object_smaller(scene: Entry) -> list[Change]:
    return [(f"{path}.scale", scaled(entry.get("scale", 1), 0.9)) for path, entry in drawn_objects(scene)]


def tint(scene: Entry) -> list[Change]:
    """A material's strongest channel, 5% weaker."""
    changes: list[Change] = []
    for path, material in entries(scene, "materials"):
        color = channels(material.get("color", [1, 1, 1]))
        if color and "shader" not in material:
            color[color.index(max(color[:3]))] *= 0.95
            changes.append((f"{path}.color", color))
    return changes


def wave_higher(scene: Entry) -> list[Change]:
    return [(f"{path}.waves.{index}.amplitude", scaled(wave.get("amplitude"), 1.2))
            for path, material in entries(scene, "materials") for index, wave in enumerate(material.get("waves", []))]


KINDS: list[Callable[[Entry], list[Change]]] = [
    shadow_gone, shadow_weaker, object_gone, copy_gone, object_smaller, tint, wave_higher]
OF_EACH_KIND = 2


def mutations(scene: Entry, chance: random.Random) -> dict[str, list[str]]:
    """Up to OF_EACH_KIND of each kind, by names such as "tint.0"."""
    chosen = {}
    for kind in KINDS:
        changes = [(path, value) for path, value in kind(scene) if value is not None]
        for index, (path, value) in enumerate(chance.sample(changes, min(OF_EACH_KIND, len(changes)))):
            chosen[f"{kind.__name__}.{index}"] = ["--set", f"{path}={json.dumps(value)}"]
    return chosen


def lettering(caption: str, readout: str) -> list[str]:
    """Gives a scene a caption and a readout that show these numbers."""
    return ["--set", f"captions={json.dumps({'text': f'Bias {caption}'})}",
            "--set", f"overlays={json.dumps({'type': 'readout', 'text': 'Bias', 'value': float(readout)})}"]


def digit_mutations(number: str, chance: random.Random) -> dict[str, list[str]]:
    """Each changes one digit of `lettering(number, number)`."""
    others = [number[:at] + digit + number[at + 1:]
              for at, old in enumerate(number) if old.isdigit() for digit in "0123456789" if digit != old]
    chosen = {}
    for index, other in enumerate(chance.sample(others, OF_EACH_KIND)):
        chosen[f"caption_digit.{index}"] = lettering(other, number)
        chosen[f"readout_digit.{index}"] = lettering(number, other)
    return chosen

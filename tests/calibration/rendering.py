"""Draws the pictures: FOLDER/plain/SCENE/SHOT.png and FOLDER/mutated/SCENE/SHOT/KIND.N.png."""
import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

from mutations import Entry, digit_mutations, lettering, mutations

SMALL = ["--size", "320x180"]


def read_scene(path: Path) -> Entry:
    string_or_comment = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/'
    text = re.sub(string_or_comment, lambda match: match[1] or "", path.read_text("utf-8-sig"), flags=re.DOTALL)
    scene: Entry = json.loads(text)
    return scene


def pictures_of(scene: Entry, name: str, seed: int, mutate: bool) -> dict[str, list[str]]:
    """The arguments that draw each of a scene's pictures, by its path in the folder."""
    chance = random.Random(f"{seed} {name}")
    output = scene.get("output", {})
    step = float(1 / Fraction(str(output.get("fps", 30))))
    times = [(third + chance.random()) / 3 * (output.get("duration", 5) - step) for third in range(3)]

    shots = {f"small-{index}": [*SMALL, "--time", f"{time:.4f}"] for index, time in enumerate(times)}
    shots["medium-1"] = ["--size", "1280x720", "--time", f"{times[1]:.4f}"]
    shots["large-2"] = ["--size", "1920x1080", "--time", f"{times[2]:.4f}"]
    shots["aliased-0"] = [*shots["small-0"], "--samples", "1"]
    shots["aliased-2"] = [*shots["small-2"], "--samples", "1"]
    digits = random.Random(f"{seed} {name} digits")
    number = f"{digits.uniform(0, 9.99):.2f}"
    shots["lettered-1"] = [*shots["small-1"], *lettering(number, number)]
    pictures = {f"plain/{name}/{shot}.png": arguments for shot, arguments in shots.items()}
    if mutate:
        pictures[f"mutated/{name}/small-1/frame_later.0.png"] = [*SMALL, "--time", f"{times[1] + step:.4f}"]
        for mutation, arguments in mutations(scene, chance).items():
            pictures[f"mutated/{name}/small-1/{mutation}.png"] = [*shots["small-1"], *arguments]
        for mutation, arguments in digit_mutations(number, digits).items():
            pictures[f"mutated/{name}/lettered-1/{mutation}.png"] = [*shots["small-1"], *arguments]
    return pictures


def render(scenes: Path, folder: Path, options: list[str], seed: int, mutate: bool, jobs: int) -> int:
    if folder.exists() and any(folder.iterdir()):
        sys.exit(f"{folder} is not empty, and pictures of two runs must not mix")
    commands = []
    for file in sorted(scenes.rglob("*.json")):
        scene = read_scene(file)
        if file.parent == scenes or "test" in scene:  # The rest are parts of these.
            name = "-".join(file.relative_to(scenes).with_suffix("").parts)
            commands += [["wavereel", "render", str(file), "-o", str(folder / picture), *arguments, *options]
                         for picture, arguments in pictures_of(scene, name, seed, mutate).items()]
    if not commands:
        sys.exit(f"there is no scene in {scenes}")

    def run(command: list[str]) -> bool:
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            print(f"{' '.join(command)}\n{done.stderr}", file=sys.stderr)
        return done.returncode == 0

    with ThreadPoolExecutor(jobs) as pool:
        drawn = sum(pool.map(run, commands))
    megabytes = sum(picture.stat().st_size for picture in folder.rglob("*.png")) / 1e6
    print(f"{drawn} of {len(commands)} pictures, {megabytes:.1f} MB, in {folder}")
    return 0 if drawn == len(commands) else 1

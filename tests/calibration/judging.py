"""Runs `wavereel diff` across two folders of pictures, and prints Markdown tables of its mistakes."""
import json
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

# A mutation is clear if, on the device that drew it, it moves this many pixels by this many levels.
CLEAR_PIXELS = 32
CLEAR_LEVELS = 8


@dataclass
class Trial:
    picture: Path
    group: str
    score: float
    passed: bool
    clear: bool = False


def trial(golden: Path, picture: Path, group: str) -> Trial:
    done = subprocess.run(["wavereel", "diff", str(golden), str(picture), "--json"], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return Trial(picture, group, json.loads(done.stdout)["worst"]["comparison"]["score"], done.returncode == 0)


def mutation_trial(picture: Path, own: Path, other: Path) -> Trial | None:
    """Judges a mutation against the other device's plain picture; None if it changed no pixel at all."""
    plain = "plain" / picture.parent.relative_to(own / "mutated").with_suffix(".png")
    before, after = (np.asarray(Image.open(path).convert("RGBA"), dtype=int) for path in (own / plain, picture))
    levels = np.abs(after - before).max(axis=-1)
    if not levels.any():
        return None
    result = trial(other / plain, picture, picture.name.partition(".")[0].replace("_", " "))
    result.clear = int(np.count_nonzero(levels >= CLEAR_LEVELS)) >= CLEAR_PIXELS
    return result


def grouped(trials: list[Trial]) -> list[tuple[str, list[Trial]]]:
    names = sorted({each.group for each in trials})
    return [(name, [each for each in trials if each.group == name]) for name in names] + [("all", trials)]


def print_false_alarms(trials: list[Trial]) -> None:
    print("| Same scene | Pairs | False alarms | Median score | Highest score |\n|---|---|---|---|---|")
    for name, group in grouped(trials):
        scores = [each.score for each in group]
        alarms = sum(not each.passed for each in group)
        print(f"| {name} | {len(group)} | {alarms} | {statistics.median(scores):.2f} | {max(scores):.2f} |")
    print("\nHighest scores:")
    for each in sorted(trials, key=lambda each: -each.score)[:10]:
        print(f"  {each.score:5.2f} {each.picture}")


def print_misses(trials: list[Trial]) -> None:
    print("\n| Mutation | Clear | Missed | Lowest score | Faint | Missed |\n|---|---|---|---|---|---|")
    for name, group in grouped(trials):
        clear = [each for each in group if each.clear]
        faint = [each for each in group if not each.clear]
        lowest = f"{min(each.score for each in clear):.2f}" if clear else ""
        print(f"| {name} | {len(clear)} | {sum(each.passed for each in clear)} | {lowest} "
              f"| {len(faint)} | {sum(each.passed for each in faint)} |")
    print("\nLowest scores of clear mutations:")
    for each in sorted((each for each in trials if each.clear), key=lambda each: each.score)[:10]:
        print(f"  {each.score:5.2f} {each.picture}")


def judge(first: Path, second: Path, jobs: int) -> int:
    names = sorted({path.relative_to(folder) for folder in (first, second) for path in folder.glob("plain/*/*.png")})
    if not names:
        sys.exit(f"no pictures in {first}/plain or {second}/plain")
    mutated = [(picture, own, other) for own, other in ((first, second), (second, first))
               for picture in sorted(own.glob("mutated/*/*/*.png"))]
    with ThreadPoolExecutor(jobs) as pool:
        same = list(pool.map(lambda name: trial(first / name, second / name, name.stem.partition("-")[0]), names))
        changed = [each for each in pool.map(lambda case: mutation_trial(*case), mutated) if each]

    print_false_alarms(same)
    print_misses(changed)
    print(f"\n{len(mutated) - len(changed)} of {len(mutated)} mutations changed no pixel and are left out.")
    return int(any(not each.passed for each in same))

"""Keeps the tables of docs/json.md and the keys that the program prints in agreement. $WAVEREEL names the program."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parents[2] / "docs/json.md"

# The heading of the table for what a key holds.
TABLES = {
    ("Progress event", "job"): "Job under way",
    ("Summary", "jobs"): "Job",
    ("Summary", "error"): "Message",
    ("Job", "messages"): "Message",
    ("Report", "scenes"): "Tested scene",
    ("Tested scene", "frames"): "Tested frame",
    ("Tested frame", "comparison"): "Comparison",
    ("Comparison", "worst"): "Worst place",
    ("Difference", "worst"): "Pair of frames",
    ("Pair of frames", "comparison"): "Comparison",
}


def documented() -> dict[str, set[str]]:
    sections = re.findall(r"^### (.*)\n((?:(?!#).*\n)*)", PAGE.read_text("utf-8"), re.MULTILINE)
    return {heading: set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", text, re.MULTILINE))))
            for heading, text in sections}


class Keys(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.printed: dict[str, set[str]] = defaultdict(set)

    def wavereel(self, command: str) -> str:
        return subprocess.run([os.environ["WAVEREEL"], *command.split()], cwd=self.folder, capture_output=True,
                              text=True, errors="replace", timeout=600).stdout

    def write_scene(self, name: str, grey: float) -> None:
        (self.folder / name).write_text(json.dumps({"output": {"size": [16, 16]}, "background": [grey] * 3}))

    def note(self, table: str, value: Any) -> None:
        for item in value if isinstance(value, list) else [value] if value else []:
            self.printed[table].update(item)
            self.assertEqual(item.get("version", 1), 1)
            for key in item:
                if (table, key) in TABLES:
                    self.note(TABLES[table, key], item[key])

    def test_the_page_has_the_keys_that_are_printed(self) -> None:
        self.write_scene("a.json", 0)
        self.write_scene(os.fsdecode(b"caf\xe9.json"), 0)
        self.note("Summary", json.loads(self.wavereel("render a.json none.json -o {scene}.png --json --stats")))

        endless = [os.environ["WAVEREEL"], *"render a.json -o a.mp4 --duration 10000 --progress json".split()]
        with subprocess.Popen(endless, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout
            self.note("Progress event", next(event for event in map(json.loads, process.stdout) if event["job"]))
            process.terminate()
            self.note("Progress event", [json.loads(line) for line in process.stdout])

        self.wavereel("test . --report report")
        self.wavereel("approve report")
        self.write_scene("a.json", 1)
        self.note("Report", json.loads(self.wavereel("test . --json")))
        self.wavereel("render a.json -o b.png")
        self.note("Difference", json.loads(self.wavereel("diff a.png b.png --json")))

        self.assertEqual(dict(self.printed), documented())

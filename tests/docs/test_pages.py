"""Runs the manual's commands, checks its scenes and follows its links. $WAVEREEL names the program."""

import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)

# Renders are made small, and cover the same span of time with fewer frames unless the command numbers its frames.
PRELUDE = """
set -eo pipefail
wavereel() {
    [[ $1 != render ]] || set -- "$@" --size 128x72 --samples 1
    [[ $1 != render || $* == *--frames* ]] || set -- "$@" --fps 2
    "$WAVEREEL" "$@"
}
"""


def blocks(page: Path, language: str) -> list[str]:
    return [text for _, name, text in FENCED.findall(page.read_text("utf-8")) if name == language]


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text("utf-8"))


def commands(page: Path) -> list[str]:
    """The lines of its shell blocks that run the program."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    matches = (re.fullmatch(r" *(?:wavereel|scripts/run|build/wavereel)( .*)", line) for line in lines)
    return ["wavereel" + match[1] for match in matches if match]


def anchors(page: Path) -> set[str]:
    """Those written out, and those of its headings as GitHub names them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    names = {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return names.union(re.findall(r'<a id="(.*?)">', prose(page)))


@contextmanager
def scratch_checkout() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("scenes", "examples"):
            shutil.copytree(ROOT / name, Path(folder, name))
        yield Path(folder)


class Pages(unittest.TestCase):
    def expect_success(self, command: str, folder: Path) -> None:
        run = subprocess.run(["bash", "-c", PRELUDE + command], cwd=folder, stdin=subprocess.DEVNULL,
                             capture_output=True, text=True, errors="replace", timeout=600)
        self.assertEqual(run.returncode, 0, run.stdout[-2000:] + run.stderr)

    def test_commands_succeed_in_order(self) -> None:
        self.assertTrue(any(map(commands, PAGES)))
        for page in filter(commands, PAGES):
            with scratch_checkout() as folder:
                for command in commands(page):
                    with self.subTest(page=str(page.relative_to(ROOT)), command=command):
                        self.expect_success(command, folder)

    def test_json_blocks_are_scenes(self) -> None:
        scenes = [(page, number, text) for page in PAGES for number, text in enumerate(blocks(page, "json"), 1)]
        self.assertTrue(scenes)
        with scratch_checkout() as folder:
            for page, number, text in scenes:
                with self.subTest(page=str(page.relative_to(ROOT)), block=number):
                    (folder / "block.json").write_text(text, "utf-8")
                    self.expect_success("wavereel check block.json", folder)

    def test_relative_links_resolve(self) -> None:
        pattern = re.compile(r'(?:\]\(|\b(?:src|href)=")(?!\w+:)([^)"#\s]*)#?([^)"\s]*)')
        links = [(page, link) for page in PAGES for link in pattern.findall(re.sub(r"`[^`\n]*`", "", prose(page)))]
        self.assertTrue(links)
        for page, (path, anchor) in links:
            with self.subTest(page=str(page.relative_to(ROOT)), path=path):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), "no such file")
                if anchor:
                    self.assertIn(anchor, anchors(target))

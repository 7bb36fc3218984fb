"""Ties docs/limits.md to the code. A comment after each figure there names its constant: `32<!-- lights -->`.

A name that several files define is written `file.cpp:name`, and the comment may do arithmetic: `3 * meshTriangles`.
"""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/limits.md").read_text("utf-8")
FIGURES = re.findall(r"(\d[\d,.^]*)( [KM]iB)?<!-- (.*?) -->", PAGE)
NAME = re.compile(r"(?<![\w.])(?:(\w+\.[ch]pp):)?([A-Za-z]\w*)")
CONSTANTS = [
    (file.name, name, expression)
    for pattern in ("src/**/*.?pp", "cli/*.?pp")
    for file in ROOT.glob(pattern)
    for name, expression in re.findall(r"constexpr \w+ (\w+) = ([^;]*);", file.read_text("utf-8"))
]


def constant(wanted_file: str | None, wanted_name: str) -> float:
    found = [text for file, name, text in CONSTANTS if name == wanted_name and wanted_file in (None, file)]
    if len(found) != 1:
        raise LookupError(f"{len(found)} constants are named {wanted_name}")
    return evaluate(re.sub(r"\w+\{(.*?)\}", r"\1", found[0].replace("'", "")))


def evaluate(expression: str) -> float:
    """Our constants use only arithmetic that C++ and Python share."""
    return float(eval(NAME.sub(lambda name: f"{constant(name[1], name[2]):.17g}", expression)))


class Limits(unittest.TestCase):
    def test_figures_equal_their_constants(self) -> None:
        self.assertEqual(len(FIGURES), PAGE.count("<!--"))
        for figure, unit, expression in FIGURES:
            with self.subTest(constant=expression):
                scale = {"": 1, " KiB": 2**10, " MiB": 2**20}[unit]
                self.assertEqual(evaluate(figure.replace(",", "").replace("^", "**")) * scale, evaluate(expression))

    def test_the_limit_headers_are_listed_whole(self) -> None:
        listed = {name for _, _, expression in FIGURES for _, name in NAME.findall(expression)}
        in_headers = {name for file, name, _ in CONSTANTS if file.endswith("limits.hpp")}
        self.assertTrue(in_headers)
        self.assertEqual(in_headers - listed, set())

"""Runs scripts/install-packages with stand-ins for apt-get and dpkg-query, so nothing is ever installed."""

import platform
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
LINES = [line.split() for line in (SCRIPTS / "packages.txt").read_text().splitlines() if line and line[0] != "#"]
SYSTEMS = next(names for key, *names in LINES if key == "systems")


class Outcome(NamedTuple):
    status: int
    message: str
    asked: set[str] | None  # Of apt-get, or None if it was not run.


def install(system: str, *groups: str, installed: Iterable[str] = (), has_apt: bool = True) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        for tool in ("bash", "dirname", "env", "grep", "sed", "sort", "tr"):
            Path(folder, tool).symlink_to(shutil.which(tool) or tool)
        states = "".join(f"installed {name}\n" for name in installed) + "config-files cmake"
        stand_ins = {"sudo": 'exec "$@"', "apt-get": f'echo "$@" >"{log}"', "dpkg-query": f"echo '{states}'"}
        for tool, code in stand_ins.items() if has_apt else ():
            Path(folder, tool).write_text(f"#!/bin/sh\n{code}\n")
            Path(folder, tool).chmod(0o755)
        run = subprocess.run([SCRIPTS / "install-packages", *groups], env={"PATH": folder, "WAVEREEL_SYSTEM": system},
                             capture_output=True, text=True)
        assert not run.stdout, "standard output is left to the program that scripts/run starts"
        asked = set(log.read_text().partition("--no-install-recommends")[2].split()) if log.exists() else None
        return Outcome(run.returncode, run.stderr, asked)


def needed(system: str, *groups: str) -> set[str]:
    return install(system, *groups).asked or set()


class InstallPackages(unittest.TestCase):
    def test_each_system_gets_its_own_names(self) -> None:
        twelve, thirteen = (needed(system, "lint", "sanitize") for system in ("debian-12", "debian-13"))
        self.assertLess({"g++", "libgtest-dev", "shellcheck"}, twelve & thirteen)
        self.assertLess({"clang-16", "clang-tidy-16"}, twelve - thirteen)
        self.assertLess({"clang-19", "clang-tidy-19"}, thirteen - twelve)

    def test_a_group_that_differs_has_a_line_for_every_system(self) -> None:
        keys = {key for key, *_ in LINES if "@" in key}
        self.assertEqual(keys, {f"{key.partition('@')[0]}@{system}" for key in keys for system in SYSTEMS})

    def test_a_build_takes_no_other_group(self) -> None:
        self.assertEqual(needed("debian-13", "build") & {"cmake", "libgtest-dev", "clang-19", "git"}, {"cmake"})

    def test_only_what_is_missing_is_installed(self) -> None:
        everything = needed("debian-13")
        self.assertEqual(install("debian-13", installed=everything - {"cmake", "g++"}).asked, {"cmake", "g++"})
        self.assertEqual(install("debian-13", installed=everything), (0, "", None))

    def test_an_unknown_system_is_told_what_it_needs_and_the_build_goes_on(self) -> None:
        for system, has_apt in (("fedora-43", False), ("ubuntu-24.04", True), ("debian-1", True), ("debian", True)):
            with self.subTest(system):
                status, message, asked = install(system, "sanitize", has_apt=has_apt)
                self.assertEqual((status, asked), (0, None))
                self.assertIn(f"this is {system}.", message)
                self.assertLess(needed(SYSTEMS[-1], "sanitize"), set(message.split()))
                self.assertEqual("WAVEREEL_SYSTEM" in message, has_apt)

    def test_an_unknown_system_that_has_everything_is_told_nothing(self) -> None:
        self.assertEqual(install("ubuntu-24.04", installed=needed(SYSTEMS[-1])), (0, "", None))

    def test_the_system_is_read_from_os_release(self) -> None:
        release = platform.freedesktop_os_release()
        system = "-".join(release[key] for key in ("ID", "VERSION_ID") if key in release)
        self.assertEqual(install("", "sanitize"), install(system, "sanitize"))

    def test_an_unknown_group_is_refused(self) -> None:
        status, message, asked = install("debian-13", "tests")
        self.assertEqual((status, asked), (2, None))
        self.assertIn("usage:", message)

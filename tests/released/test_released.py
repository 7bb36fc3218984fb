"""What users stored with a release opens, whole, in this one. Each folder here was made by the release that it names.

Never change such a folder: if a test fails, fix the program or give it a migration. Only where CHANGELOG.md tells
users to approve a changed picture does `redrawn/RELEASE` hold today's picture of that frame, to be matched instead.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from schema_names import names

RELEASES = sorted(path.parent for path in Path(__file__).resolve().parent.glob("*/names.txt"))
REDRAWN = Path(__file__).resolve().parent / "redrawn"


def files(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def golden_name(scene: dict[str, Any], frame: dict[str, Any]) -> Path:
    return Path(Path(scene["file"]).stem, f"{frame['frame']:04}.{'exr' if frame['pictures']['exr'] else 'png'}")


class Released(unittest.TestCase):
    def for_each_release(self, check: Callable[[Path], None]) -> None:
        self.assertTrue(RELEASES)
        for release in RELEASES:
            with self.subTest(release.name), tempfile.TemporaryDirectory() as folder:
                self.copy = Path(shutil.copytree(release, Path(folder, "copy")))
                check(release)

    def wavereel(self, *arguments: str, status: int = 0) -> str:
        """Its standard output."""
        done = subprocess.run([os.environ["WAVEREEL"], *arguments], cwd=self.copy, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotIn("warning", done.stderr)  # It would mean that something was not understood.
        return done.stdout

    def test_every_key_and_named_value_is_still_known(self) -> None:
        def check(release: Path) -> None:
            known = names(json.loads(self.wavereel("schema")))
            for line in (release / "names.txt").read_text().splitlines():
                kind, *listed = line.split()
                self.assertEqual(set(listed) - set(known[kind]), set(), kind)

        self.for_each_release(check)

    def test_scenes_give_their_goldens_and_the_old_report_is_replaced(self) -> None:
        def check(release: Path) -> None:
            redrawn = files(REDRAWN / release.name)
            printed = self.wavereel("test", "scenes", "--json", "--report", "report", status=1 if redrawn else 0)
            report = json.loads(printed)
            named = {golden_name(scene, frame): frame for scene in report["scenes"] for frame in scene["frames"]}
            frames = named.values()
            wanted = {name: "changed" if name in redrawn else "passed" for name in files(release / "scenes/golden")}
            self.assertEqual({name: frame["verdict"] for name, frame in named.items()}, wanted)
            for name in redrawn:
                self.wavereel("diff", str(REDRAWN / release.name / name), f"report/{named[name]['pictures']['new']}")
            self.assertEqual({scene["log"] for scene in report["scenes"]}, {""})
            self.assertTrue(all(frame["golden_origin"]["driver"] for frame in frames))
            shown = {picture for frame in frames for picture in frame["pictures"].values() if picture}
            self.assertEqual({f"pictures/{name}" for name in files(self.copy / "report/pictures")}, shown)

        self.for_each_release(check)

    def test_a_film_keeps_its_sound_subtitles_and_chapters(self) -> None:
        def check(release: Path) -> None:
            self.wavereel("render", "scenes/film.json", "-o", "film.mp4", "--size", "64x36", "--quiet")
            probe = ["ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_chapters", "film.mp4"]
            film = json.loads(subprocess.check_output(probe, cwd=self.copy))
            self.assertLessEqual({"video", "audio", "subtitle"}, {stream["codec_type"] for stream in film["streams"]})
            self.assertEqual([chapter["tags"]["title"] for chapter in film["chapters"]], ["Water"])

        self.for_each_release(check)

    def test_a_report_can_be_merged(self) -> None:
        def check(release: Path) -> None:
            merged = json.loads(self.wavereel("merge", "report", "--report", "merged", "--json", status=1))
            stored = json.loads((release / "report/report.json").read_text())
            for frame in (frame for scene in stored["scenes"] for frame in scene["frames"]):
                frame["pictures"] = {"exr": None, "golden_exr": None, **frame["pictures"]}
            self.assertEqual(merged["scenes"], [{"origin": stored["origin"], **scene} for scene in stored["scenes"]])
            self.assertEqual(files(self.copy / "merged/pictures"), files(release / "report/pictures"))

        self.for_each_release(check)

    def test_a_report_can_be_approved(self) -> None:
        def check(release: Path) -> None:
            shutil.rmtree(self.copy / "scenes/golden")
            self.wavereel("approve", "report", "--passed")
            scenes = json.loads((release / "report/report.json").read_text())["scenes"]
            self.assertEqual({scene["verdict"] for scene in scenes}, {"changed", "missing", "passed"})
            reported = {Path(scene["file"]).stem for scene in scenes}
            stored = files(release / "scenes/golden")
            wanted = {path: data for path, data in stored.items() if path.parent.name in reported}
            self.assertEqual(files(self.copy / "scenes/golden"), wanted)

        self.for_each_release(check)

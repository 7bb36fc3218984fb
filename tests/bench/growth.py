"""Jobs that are long rather than heavy, each beside one of ten times the size. Their pictures are tiny."""
from __future__ import annotations

from typing import Callable

from measure import Bench, quoted

TINY = {"size": [32, 18], "samples": 1}


def tenfold(bench: Bench, unit: str, usual: int, arguments: Callable[[int], str]) -> None:
    """`arguments` writes the files for a size, and gives wavereel's arguments."""
    results = []
    for size in (usual, 10 * usual):
        results.append(measured := bench.shell(f"{quoted(bench.program)} {arguments(size)} --quiet {bench.options}"))
        print(f"  {size:6} {unit:19} {measured.seconds:8.2f} s {measured.cpu_seconds:8.2f} s of CPU "
              f"{measured.peak_bytes / 1e6:6.0f} MB peak", flush=True)
    first, second = results
    print(f"  {second.cpu_seconds / first.cpu_seconds:.2f}x the CPU time, "
          f"{second.peak_bytes / first.peak_bytes:.2f}x the memory")


def write_noise(bench: Bench, seconds: int) -> str:
    bench.shell(f"ffmpeg -v error -y -f lavfi -i anoisesrc=c=pink:r=48000:d={seconds}:seed=1 -ac 2 noise.wav")
    return "noise.wav"


def cut_into_shots(bench: Bench, scene: dict[str, object], count: int) -> str:
    """Two seconds each, and each from a camera of its own."""
    name = bench.write_scene("scene.json", {**scene, "output": {**TINY, "duration": 2 * count}})
    cuts = [{"scene": name, "from": 2 * index, "to": 2 * index + 2, "camera": {"position": [index, 9, -20]}}
            for index in range(count)]
    return bench.write_scene("film.json", {"output": {**TINY, "fps": 1}, "shots": cuts})


def shots(bench: Bench) -> None:
    """check a film of 80 and of 800 shots of one scene with 50 bouncing balls"""
    balls = {"mesh": "sphere", "count": 50, "position": ["1.2*(i%7)-4", 3, "1.2*floor(i/7)-4"], "body": {"bounce": 1}}
    scene: dict[str, object] = {"objects": {"floor": {"mesh": "plane", "body": "static"}, "balls": balls}}
    tenfold(bench, "shots", 80, lambda count: f"check {cut_into_shots(bench, scene, count)}")


def narration(bench: Bench) -> None:
    """a film of 80 and of 800 shots of one scene with one long sound"""
    tenfold(bench, "shots", 80, lambda count: "render -o out.mp4 --fresh " +
            cut_into_shots(bench, {"audio": write_noise(bench, 2 * count)}, count))


def sequences(bench: Bench) -> None:
    """100 and 1,000 sequences of 30 frames into one folder"""
    scene = bench.write_scene("scene.json", {"output": {**TINY, "duration": 1}, "params": {"n": 0}})
    tenfold(bench, "sequences", 100, lambda count: f"render {scene} -o {count}/{{value}}_%04d.png "
            f"--sweep params.n={','.join(map(str, range(count)))}")


def sound(bench: Bench) -> None:
    """a video with 6 minutes and with an hour of 48 kHz stereo WAV"""
    tenfold(bench, "seconds", 360, lambda seconds: "render -o out.mp4 " + bench.write_scene(
        "scene.json", {"output": {**TINY, "fps": 1, "duration": seconds}, "audio": write_noise(bench, seconds)}))


def write_unity_project(bench: Bench, assets: int) -> str:
    """Ten assets a folder, and a material that names a shader among them."""
    root = bench.folder / f"game{assets}"
    (root / "ProjectSettings").mkdir(parents=True)
    for index in range(assets):
        asset = root / f"Assets/{index // 1000}/{index // 10}/{index}.shader"
        asset.parent.mkdir(parents=True, exist_ok=True)
        asset.write_text(f'Shader "{index}" {{ SubShader {{ Pass {{ }} }} }}')
        asset.with_suffix(".shader.meta").write_text(f"fileFormatVersion: 2\nguid: {index + 1:032x}\n")
    (root / "Assets/Plain.mat").write_text(
        f"%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {{fileID: 4800000, guid: {assets:032x}, type: 3}}\n")
    return f"{root.name}/Assets/Plain.mat"


def project(bench: Bench) -> None:
    """check a material in a Unity project of 5,000 and of 50,000 assets"""
    tenfold(bench, "assets", 5000, lambda count: f"check {write_unity_project(bench, count)}")

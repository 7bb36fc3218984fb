#!/usr/bin/python3
"""Generates the textures, the terrain, the skies and the robot in scenes/assets/.

Needs python3-numpy and python3-pil. Every random number is seeded, so running it again changes nothing.
The benchmark's scenes/water.png is not made here: it must stay as it is for timings to compare.
"""
import itertools
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]  # Rows from the top, then columns, then channels if there are any.

FOLDER = Path(__file__).resolve().parent.parent / "scenes" / "assets"


# Building blocks

def rgb(code: str) -> Field:
    return np.array(list(bytes.fromhex(code[1:]))) / 255


def linear(color: Field) -> Field:
    return np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def smoothstep(low: float, high: float, value: Field) -> Field:
    part = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))


def mix(a: Field, b: Field, part: Field) -> Field:
    """Between two colours or pictures, by one number a pixel."""
    return a + (b - a) * part[..., None]


def ramp(value: Field, stops: dict[float, str]) -> Field:
    colors = np.array([rgb(code) for code in stops.values()])
    return np.dstack([np.interp(value, list(stops), channel) for channel in colors.T])


def coordinates(width: int, height: int) -> tuple[Field, Field]:
    """u and v at each pixel's centre, with v upwards."""
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, 1 - (np.arange(height) + 0.5) / height)
    return u, v


def noise(seed: int, width: int, height: int, across: float, along: float, octaves: int = 1) -> Field:
    """Smooth noise that tiles, of deviation 1, with about that many bumps across and along."""
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(height, width)))
    pitch = np.hypot(np.fft.fftfreq(width, 1 / width) / across, np.fft.fftfreq(height, 1 / height)[:, None] / along)
    spectrum *= sum(np.exp(-(pitch / 2 ** octave) ** 2) / 4 ** octave for octave in range(octaves))
    field = np.fft.ifft2(spectrum).real
    return np.asarray((field - field.mean()) / field.std())


def tiled_distance(u: Field, v: Field, x: float, y: float) -> Field:
    return np.asarray(np.hypot((u - x + 0.5) % 1 - 0.5, (v - y + 0.5) % 1 - 0.5))


def save(name: str, *channels: Field) -> None:
    pixels = np.rint(255 * np.clip(np.dstack(channels), 0, 1)).astype(np.uint8).squeeze()
    Image.fromarray(pixels).save(FOLDER / name, optimize=True, quality=88)


def save_radiance(name: str, light: Field) -> None:
    """Radiance's RGBE, with each channel of a row run-length coded."""
    exponent = np.frexp(light.max(-1))[1]
    rgbe = np.dstack([light * 2.0 ** (8 - exponent[..., None]), exponent + 128]).astype(np.uint8)
    height, width = exponent.shape
    data = bytearray(f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n".encode())
    for row in rgbe:
        data += struct.pack(">BBH", 2, 2, width)
        for channel in row.T:
            runs = [bytes(run) for _, run in itertools.groupby(channel)]
            for repeated, group in itertools.groupby(runs, lambda run: len(run) > 2):
                for span in group if repeated else [b"".join(group)]:
                    for piece in (span[start:start + 127] for start in range(0, len(span), 127)):
                        data += bytes([128 + len(piece), piece[0]]) if repeated else bytes([len(piece)]) + piece
    (FOLDER / name).write_bytes(data)


# Water

def make_river() -> None:
    """Flows along v: deep in the middle, with streaks of light and foam along both banks."""
    size = 256, 512
    u, _ = coordinates(*size)
    inland = 1 - np.abs(2 * u - 1) + 0.018 * noise(1, *size, 3, 9)
    depth = inland + 0.09 * noise(2, *size, 7, 2.5)
    color = ramp(depth, {0.1: "#6fe8dc", 0.4: "#14bcd6", 0.9: "#0080c8"})
    color = mix(color, rgb("#8fe9f2"), 0.45 * smoothstep(0.75, 0.85, noise(3, *size, 13, 3)))
    foam = np.maximum(smoothstep(1.95, 2.1, noise(4, *size, 20, 4)), smoothstep(0.13, 0.11, inland))
    save("river.png", mix(color, rgb("#ffffff"), foam), smoothstep(0.03, 0.05, inland) * (0.94 + 0.06 * foam))


def make_ripples() -> None:
    """A normal map, with green along +v."""
    height = 0.55 * noise(5, 256, 256, 6, 9, octaves=3)
    normal = np.dstack([np.roll(height, 1, 1) - np.roll(height, -1, 1),
                        np.roll(height, -1, 0) - np.roll(height, 1, 0), np.ones_like(height)])
    save("ripples.png", 0.5 + 0.5 * normal / np.linalg.norm(normal, axis=-1, keepdims=True))


def make_bubbles() -> None:
    """Light on black, to be added."""
    u, v = coordinates(512, 512)
    random = np.random.default_rng(6)
    light = np.zeros_like(u)
    for column, row in itertools.product(range(5), repeat=2):
        x, y = (np.array([column, row]) + random.uniform(0.1, 0.9, 2)) / 5
        radius = 0.008 + 0.036 * random.random() ** 2.5
        reach = tiled_distance(u, v, x, y) / radius
        skin = (0.06 + 0.6 * np.minimum(reach, 1) ** 6) * smoothstep(1 + 0.003 / radius, 1, reach)
        glint = smoothstep(0.27, 0.12, tiled_distance(u, v, x - 0.36 * radius, y + 0.4 * radius) / radius)
        light = np.maximum(light, np.maximum(skin, glint))
    save("bubbles.png", light)


def make_caustics() -> None:
    """The bright net that ripples throw on a bed: the borders of warped Voronoi cells."""
    u, v = coordinates(256, 256)
    u, v = u + 0.02 * noise(7, 256, 256, 4, 4), v + 0.02 * noise(8, 256, 256, 4, 4)
    random = np.random.default_rng(9)
    points = [(np.array(cell) + random.uniform(0.1, 0.9, 2)) / 5 for cell in itertools.product(range(5), repeat=2)]
    distances = np.sort([tiled_distance(u, v, x, y) for x, y in points], axis=0)
    save("caustics.png", np.exp(-(distances[1] - distances[0]) / 0.02) * (0.3 + 4.5 * distances[0]))


# Props

def make_grid() -> None:
    """Two by two squares, nearly white, for a material to tint."""
    u, v = coordinates(256, 256)
    to_line = np.minimum(np.abs((2 * u + 0.5) % 1 - 0.5), np.abs((2 * v + 0.5) % 1 - 0.5))
    squares = np.where((u < 0.5) == (v < 0.5), 1, 0.965)
    save("grid.png", squares * (1 - 0.13 * smoothstep(0.02, 0.008, to_line)))


def make_lattice() -> None:
    """One cell of a garden lattice: two slats that cross, and the holes between them."""
    u, v = coordinates(128, 128)
    over, under = (smoothstep(0.095, 0.075, np.abs((u + side * v + 0.5) % 1 - 0.5)) for side in (1, -1))
    save("lattice.png", mix(rgb("#d8d2c4"), rgb("#ffffff"), over), np.maximum(over, under))


def make_crate() -> None:
    """Pale planks in a frame with a brace, for a material to tint."""
    u, v = coordinates(256, 256)
    to_edge = np.minimum(np.minimum(u, 1 - u), np.minimum(v, 1 - v))
    to_frame = np.minimum(to_edge - 0.125, np.abs(u - v) / np.sqrt(2) - 0.06)
    grain = noise(10, 256, 256, 2, 40)
    gaps = smoothstep(0.05, 0.015, np.abs((v * 16 / 3 - 2 / 3 + 0.5) % 1 - 0.5))
    planks = (0.84 + 0.018 * grain) * (1 - 0.25 * gaps) * (1 - 0.35 * smoothstep(0.035, 0, to_frame))
    frame = 0.97 + 0.012 * np.where(np.abs(u - 0.5) > np.abs(v - 0.5), grain.T, grain)
    nails = smoothstep(0.02, 0.012, np.hypot(np.abs(u - 0.5) - 0.437, np.abs(v - 0.5) - 0.437))
    save("crate.png", np.where(to_frame < 0, frame, planks) * (1 - 0.45 * nails))


def make_balloon() -> None:
    """Twelve gores, white and grey by turns for a material to tint, with the mouth on the origin."""
    profile = [(0.2 + 0.75 * part ** 0.95, 1.05 * part) for part in np.linspace(0, 1, 5, endpoint=False)]
    profile += [(1.1 * np.cos(angle), 1.6 + 1.1 * np.sin(angle)) for angle in np.radians(np.arange(-30, 91, 12))]
    lines, across = [], 4
    for gore in range(12):
        first, grey = gore * across * len(profile) + 1, 1 if gore % 2 else 0.62
        for (radius, y), part in itertools.product(profile, np.linspace(0, 1, across)):
            reach, turn = radius * (1 + 0.035 * np.sin(np.pi * part)), (gore + part) * np.pi / 6
            lines.append(f"v {reach * np.cos(turn):.3f} {y:.3f} {reach * np.sin(turn):.3f} {grey} {grey} {grey}")
        for row, column in itertools.product(range(len(profile) - 1), range(across - 1)):
            corner = first + row * across + column
            lines.append(f"f {corner} {corner + across} {corner + across + 1} {corner + 1}")
    (FOLDER / "balloon.obj").write_text("\n".join(["s 1", *lines, ""]))


# An island

ISLAND_METRES = 40, 7  # Its side and its height, as scenes/shadow_map.json gives them.


def island_heights(side: int) -> Field:
    u, v = coordinates(side, side)
    x, z = 2 * u - 1 + 0.045 * noise(11, side, side, 4, 4), 2 * v - 1 + 0.045 * noise(12, side, side, 4, 4)
    land = smoothstep(0.92, 0.45, np.hypot(x, z))
    peaks = sum(height * np.exp(-(np.hypot(x - at_x, z - at_z) / width) ** 1.5) for at_x, at_z, width, height in
                [(-0.2, 0.3, 0.24, 0.72), (0.22, 0.36, 0.18, 0.42), (0.42, -0.1, 0.2, 0.2),
                 (-0.38, -0.18, 0.2, 0.16), (0.05, -0.3, 0.15, 0.1)])
    ridges = 1 - np.abs(noise(13, side, side, 7, 7, octaves=2))
    heights = land * (0.2 + 0.016 * noise(14, side, side, 9, 9, octaves=2) + peaks * (1 + 0.16 * ridges))
    return np.asarray(heights / heights.max())


def sky_visibility(metres: Field, cell: float) -> Field:
    """The part of an even sky's light that reaches each point, from the horizon in 16 directions."""
    visible = np.zeros_like(metres)
    for angle in np.arange(16) * np.pi / 8:
        horizon = np.zeros_like(metres)
        for steps in (2, 3, 5, 8, 12, 18, 26, 38):
            shift = round(steps * np.sin(angle)), round(steps * np.cos(angle))
            horizon = np.maximum(horizon, (np.roll(metres, shift, (0, 1)) - metres) / (cell * np.hypot(*shift)))
        visible += 1 / (1 + horizon ** 2) / 16
    return visible


def make_island() -> None:
    side = 256
    heights = island_heights(side)
    Image.fromarray(np.rint(65535 * heights).astype(np.uint16)).save(FOLDER / "island_height.png", optimize=True)

    cell, metres = ISLAND_METRES[0] / side, ISLAND_METRES[1] * heights
    slope = np.hypot(*np.gradient(metres, cell))
    ragged = noise(15, side, side, 24, 24)
    snow = smoothstep(0.66, 0.72, heights + 0.025 * ragged)
    rock = (1 - snow) * smoothstep(0.95, 1.15, slope + 1.1 * heights + 0.06 * ragged)
    sand = (1 - snow - rock) * smoothstep(0.165, 0.145, heights + 0.004 * ragged)
    save("island_splat.png", 1 - snow - rock - sand, rock, sand, snow)
    save("island_light.jpg", mix(rgb("#4a5578"), rgb("#d5e3ff"), sky_visibility(metres, cell) ** 1.6))
    shore = {0: "#1f93c6", 0.012: "#27a9d0", 0.05: "#5fd3d8", 0.066: "#9be8de", 0.072: "#ffffff"}
    save("island_sea.png", ramp(heights, shore))

    for seed, (name, dark, light, bumps) in enumerate([("grass", "#629c48", "#8cb95a", (5, 5)),
                                                       ("rock", "#77706d", "#aaa196", (4, 9)),
                                                       ("sand", "#e0c894", "#f1e0b4", (5, 14)),
                                                       ("snow", "#e4ecf7", "#ffffff", (5, 5))]):
        save(f"{name}.jpg", ramp(noise(20 + seed, 128, 128, *bumps, octaves=4), {-3: dark, 3: light}))


# Skies: equirectangular, with +Z at the centre

def sky_angles(width: int) -> tuple[Field, Field]:
    """Degrees to the right of +Z, and above the horizon."""
    u, v = coordinates(width, width // 2)
    return 360 * (u - 0.5), 180 * (v - 0.5)


def make_sunset() -> None:
    """The sun is straight ahead, 6 degrees up."""
    turn, rise = sky_angles(1024)
    sunward = ramp(rise, {0: "#ffbf8a", 3: "#ffab7d", 8: "#e89c9c", 15: "#989bcc", 30: "#5684c4", 90: "#3566ad"})
    away = ramp(rise, {0: "#c9aeb8", 10: "#94a0c4", 30: "#5684c4", 90: "#3566ad"})
    sky = linear(mix(sunward, away, smoothstep(40, 140, np.abs(turn))))
    clouds = smoothstep(0.3, 1.8, noise(30, 1024, 512, 9, 70, octaves=3)) * smoothstep(3, 8, rise)
    sky = mix(sky, linear(rgb("#ffc9a8")), 0.8 * clouds * smoothstep(32, 12, rise))
    to_sun = np.hypot(turn, rise - 6)
    glow = 0.9 * np.exp(-to_sun / 6) + 9 * np.exp(-(to_sun / 1.3) ** 2)
    save_radiance("sunset.hdr", sky + glow[..., None] * linear(rgb("#ffc27d")))


def make_studio() -> None:
    """A grey room with three soft boxes."""
    turn, rise = sky_angles(512)
    room = linear(ramp(rise, {-90: "#77787d", -3: "#9b9da3", 3: "#6a7180", 35: "#a9b1c0", 90: "#d5dbe6"}))
    for at_turn, at_rise, width, height, color, power in [(-125, 38, 24, 15, "#fff1de", 9),
                                                          (110, 18, 9, 24, "#cfe2ff", 5),
                                                          (20, 55, 45, 7, "#ffffff", 4)]:
        box = smoothstep(2, -2, np.abs(turn - at_turn) - width) * smoothstep(2, -2, np.abs(rise - at_rise) - height)
        room = mix(room, power * linear(rgb(color)), box)
    save_radiance("studio.hdr", room)


# A robot

Vector = tuple[float, float, float]


class Gltf:
    """Collects a model of rounded boxes on animated joints, and writes it as one .glb file."""

    def __init__(self) -> None:
        self.binary = bytearray()
        self.lists: dict[str, list[Any]] = {}
        self.root = self.add("nodes", {"name": "root", "children": []})
        self.clip: dict[str, Any] = {"name": "run", "samplers": [], "channels": []}

    def add(self, kind: str, entry: dict[str, Any]) -> int:
        self.lists.setdefault(kind, []).append(entry)
        return len(self.lists[kind]) - 1

    def accessor(self, values: NDArray[Any]) -> int:
        """Of one row a value. Whole numbers are indices."""
        indices = values.dtype.kind == "i"
        stored = values.astype("<u2" if indices else "<f4").reshape(len(values), -1)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": stored.nbytes})
        self.binary += stored.tobytes() + bytes(-stored.nbytes % 4)
        return self.add("accessors", {
            "bufferView": view, "componentType": 5123 if indices else 5126, "count": len(stored),
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[stored.shape[1]],
            "min": stored.min(0).tolist(), "max": stored.max(0).tolist()})

    def material(self, name: str, color: str, glows: bool = False) -> int:
        light = [float(part) for part in linear(rgb(color)).round(4)]
        return self.add("materials", {
            "name": name,
            "pbrMetallicRoughness": {"baseColorFactor": light + [1], "metallicFactor": 0, "roughnessFactor": 0.5},
            "emissiveFactor": light if glows else [0, 0, 0]})

    def joint(self, parent: int, at: Vector, **parts: Any) -> int:
        node = self.add("nodes", {"translation": at, **parts})
        self.lists["nodes"][parent].setdefault("children", []).append(node)
        return node

    def box(self, parent: int, material: int, at: Vector, size: Vector, radius: float) -> None:
        """A sphere whose eight octants are pulled apart."""
        quarter = np.linspace(1e-4, np.pi / 2 - 1e-4, 4)
        turn, tilt = np.meshgrid(np.concatenate([quarter + n * np.pi / 2 for n in range(4)]),
                                 np.concatenate([quarter, quarter + np.pi / 2]))
        normals = np.dstack([np.sin(tilt) * np.cos(turn), np.cos(tilt), np.sin(tilt) * np.sin(turn)]).reshape(-1, 3)
        positions = radius * normals + np.sign(normals) * (np.array(size) / 2 - radius)
        ring = np.arange(len(normals)).reshape(turn.shape)
        onward = np.roll(ring, -1, 1)
        sides = np.dstack([ring[:-1], onward[:-1], onward[1:], ring[:-1], onward[1:], ring[1:]]).ravel()
        caps = np.concatenate([ring[0, [0, 8, 4, 0, 12, 8]], ring[-1, [0, 4, 8, 0, 8, 12]]])
        mesh = self.add("meshes", {"primitives": [{
            "attributes": {"POSITION": self.accessor(positions), "NORMAL": self.accessor(normals)},
            "indices": self.accessor(np.concatenate([sides, caps])), "material": material}]})
        self.joint(parent, at, mesh=mesh)

    def swing(self, node: int, degrees: float, outward: float = 0) -> None:
        """To and fro about x, twice a second, while leaning that many degrees about z."""
        times = np.linspace(0, 0.5, 13)
        x, z = np.radians(degrees) * np.sin(4 * np.pi * times) / 2, np.radians(outward) / 2
        turns = np.stack([np.sin(x) * np.cos(z), -np.sin(x) * np.sin(z), np.cos(x) * np.sin(z),
                          np.cos(x) * np.cos(z)], -1)
        self.clip["channels"].append({"sampler": len(self.clip["samplers"]),
                                      "target": {"node": node, "path": "rotation"}})
        self.clip["samplers"].append({"input": self.accessor(times), "output": self.accessor(turns)})

    def save(self, name: str) -> None:
        text = json.dumps({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [self.root]}], **self.lists,
                           "animations": [self.clip], "buffers": [{"byteLength": len(self.binary)}]},
                          separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN")
        (FOLDER / name).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary))
                                    + chunks + self.binary)


def make_robot() -> None:
    """Two metres tall with its aerial, standing on the origin and facing +Z."""
    model = Gltf()
    shell, trim = model.material("shell", "#f2643c"), model.material("trim", "#f6f1e7")
    dark, lamp = model.material("dark", "#2b3242"), model.material("lamp", "#7df3ff", glows=True)
    model.box(model.root, shell, (0, 0.86, 0), (0.56, 0.56, 0.4), 0.14)
    model.box(model.root, trim, (0, 0.88, 0.17), (0.3, 0.24, 0.1), 0.05)
    model.box(model.root, dark, (0, 1.17, 0), (0.16, 0.2, 0.16), 0.07)
    model.box(model.root, trim, (0, 1.45, 0), (0.7, 0.48, 0.5), 0.16)
    model.box(model.root, dark, (0, 1.45, 0.2), (0.52, 0.28, 0.14), 0.07)
    model.box(model.root, dark, (0, 1.78, 0), (0.04, 0.24, 0.04), 0.02)
    model.box(model.root, shell, (0, 1.93, 0), (0.14, 0.14, 0.14), 0.07)
    for side in (-1, 1):
        model.box(model.root, lamp, (0.12 * side, 1.46, 0.26), (0.08, 0.13, 0.04), 0.02)
        model.box(model.root, shell, (0.37 * side, 1.45, 0), (0.12, 0.2, 0.2), 0.06)
        arm = model.joint(model.root, (0.32 * side, 1.04, 0))
        model.box(arm, dark, (0, -0.18, 0), (0.11, 0.44, 0.11), 0.055)
        model.box(arm, trim, (0, -0.44, 0), (0.19, 0.2, 0.19), 0.08)
        model.swing(arm, 55 * side, outward=24 * side)
        leg = model.joint(model.root, (0.15 * side, 0.62, 0))
        model.box(leg, dark, (0, -0.24, 0), (0.13, 0.54, 0.13), 0.06)
        model.box(leg, trim, (0, -0.54, 0.05), (0.2, 0.16, 0.32), 0.07)
        model.swing(leg, -40 * side)
    model.save("robot.glb")


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for make in (make_river, make_ripples, make_bubbles, make_caustics, make_grid, make_lattice, make_crate,
                 make_balloon, make_island, make_sunset, make_studio, make_robot):
        make()

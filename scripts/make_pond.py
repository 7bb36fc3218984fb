#!/usr/bin/python3
"""Generates the ground, plants, props and sky of scenes/pond.json, in scenes/assets/pond/. See make_assets.py."""
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from make_assets import (FOLDER, Field, coordinates, linear, mix, noise, ramp, rgb, save, save_radiance, sky_angles,
                         smoothstep, tiled_distance)


# Meshes

@dataclass
class Mesh:
    """In a scene's own axes, with a row a vertex."""

    positions: Field
    normals: Field
    colors: Field
    uvs: Field
    triangles: NDArray[np.int64]


def unit(vectors: Field) -> Field:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def sheet(points: Field, colors: Field, normals: Field | None = None) -> Mesh:
    """A grid of points, whose front is the side from which its columns run right and its rows up."""
    rows, columns = points.shape[:2]
    if normals is None:
        normals = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1))
    at = np.arange(rows * columns).reshape(rows, columns)
    corners = np.dstack([at[:-1, :-1], at[1:, :-1], at[1:, 1:], at[:-1, :-1], at[1:, 1:], at[:-1, 1:]])
    uvs = np.dstack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)))
    return Mesh(points.reshape(-1, 3), np.broadcast_to(unit(normals), points.shape).reshape(-1, 3),
                np.broadcast_to(colors, points.shape).reshape(-1, 3), uvs.reshape(-1, 2), corners.reshape(-1, 3))


def two_sided(mesh: Mesh) -> Mesh:
    """Both sides are lit alike, as a thin leaf is."""
    mesh.triangles = np.concatenate([mesh.triangles, mesh.triangles[:, ::-1]])
    return mesh


def turned(profile: list[tuple[float, float]], sides: int) -> Field:
    """The points of a profile of (radius, height) that is swept about +Y."""
    radius, height = np.array(profile).T[..., None]
    angle = np.linspace(0, 2 * np.pi, sides + 1)
    return np.dstack([radius * np.cos(angle), height + 0 * angle, radius * np.sin(angle)])


def blade(root: Field, angle: float, length: float, lean: float, widths: list[float]) -> Field:
    """The points of a leaf that rises from its root and curves outwards."""
    along = np.linspace(0, 1, len(widths))[:, None, None]
    out, side = np.array([np.cos(angle), 0, np.sin(angle)]), np.array([-np.sin(angle), 0, np.cos(angle)])
    spine = root + length * along * (out * np.sin(lean * along) + np.array([0, 1, 0]) * np.cos(lean * along))
    return np.asarray(spine + np.array(widths)[:, None, None] * np.array([-0.5, 0.5])[:, None] * side)


def save_mesh(name: str, parts: list[Mesh]) -> None:
    """As binary PLY. Importing negates x, so this does too."""
    firsts = np.cumsum([0] + [len(part.positions) for part in parts])
    vertices = np.zeros(firsts[-1], [("numbers", "<f4", 8), ("color", "u1", 3)])
    vertices["numbers"] = np.concatenate([np.hstack([part.positions, part.normals, part.uvs]) for part in parts])
    vertices["numbers"][:, [0, 3]] *= -1
    vertices["color"] = np.rint(255 * np.clip(np.concatenate([part.colors for part in parts]), 0, 1))
    triangles = np.concatenate([part.triangles[:, ::-1] + first for part, first in zip(parts, firsts)])
    faces = np.zeros(len(triangles), [("count", "u1"), ("corners", "<u2", 3)])
    faces["count"], faces["corners"] = 3, triangles
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(vertices)}",
              *(f"property float {part}" for part in "x y z nx ny nz s t".split()),
              *(f"property uchar {part}" for part in ("red", "green", "blue")),
              f"element face {len(faces)}", "property list uchar ushort vertex_indices", "end_header", ""]
    (FOLDER / "pond" / name).write_bytes("\n".join(header).encode() + vertices.tobytes() + faces.tobytes())


# The ground

GROUND_METRES = 24, 1.25  # Its side and its height, as the scene gives them. The water stands 1 m above the bed.


def shore_radius(angle: Field) -> Field:
    """The scene places its rocks and plants by the same formula."""
    return np.asarray(5.6 + 0.6 * np.sin(2 * angle + 1) + 0.4 * np.sin(3 * angle))


def make_ground() -> None:
    u, v = coordinates(160, 160)
    x, z = GROUND_METRES[0] * (u - 0.5), GROUND_METRES[0] * (v - 0.5)
    ashore = np.hypot(x, z) - shore_radius(np.arctan2(z, x))
    bed = (1 - np.exp(np.minimum(ashore, 0) / 2.6)) * (1 + 0.04 * noise(40, 160, 160, 14, 14))
    metres = 1 - bed + 0.25 * smoothstep(0, 0.7, ashore)
    heights = np.rint(1023 * np.clip(metres / GROUND_METRES[1], 0, 1)) * 65535 // 1023
    Image.fromarray(heights.astype(np.uint16)).save(FOLDER / "pond/ground_height.png", optimize=True)
    grass = smoothstep(0.1, 0.5, ashore + 0.1 * noise(41, 160, 160, 30, 30))
    save("pond/ground_splat.png", grass, 1 - grass, 0 * grass, 0 * grass)


def make_pebbles() -> None:
    u, v = coordinates(512, 512)
    u, v = u + 0.004 * noise(42, 512, 512, 16, 16), v + 0.004 * noise(43, 512, 512, 16, 16)
    random = np.random.default_rng(44)
    color, top = np.zeros((512, 512, 3)) + rgb("#2e2a20"), np.zeros_like(u)
    tints = [rgb(code) for code in ("#a39a86", "#857c6c", "#6d6a62", "#b7a684", "#8a7256", "#c4bca8")]
    for _ in range(700):
        radius = random.uniform(0.016, 0.046)
        dome = np.sqrt(np.maximum(1 - (tiled_distance(u, v, *random.random(2)) / radius) ** 2, 0))
        height = np.where(dome > 0, radius * dome + random.uniform(0, 0.05), 0)
        color[height > top] = (tints[random.integers(len(tints))] * (0.4 + 0.6 * dome[..., None]))[height > top]
        top = np.maximum(top, height)
    save("pond/pebbles.jpg", color * (1 + 0.04 * noise(45, 512, 512, 90, 90))[..., None])


def make_rock() -> None:
    """A ball that planes have cut, with moss on top."""
    random = np.random.default_rng(46)
    points = turned([(np.cos(tilt), np.sin(tilt)) for tilt in np.linspace(-1.2, 1.57, 16)], 32)
    for way in unit(random.normal(size=(26, 3))):
        points -= 0.85 * np.maximum(points @ way - random.uniform(0.62, 0.9), 0)[..., None] * way
    moss = smoothstep(0.35, 0.7, points[..., 1] + 0.25 * np.sin(4 * points[..., 0]) * np.cos(5 * points[..., 2]))
    stone = rgb("#c9c4bd") * (0.55 + 0.45 * smoothstep(-0.2, 0.3, points[..., 1:2]))
    save_mesh("rock.ply", [sheet(points / 2, mix(stone, rgb("#8fae58"), moss))])


# Plants

def make_tuft(name: str, seed: int, blades: int, length: float, width: float, joints: int, stems: int) -> None:
    random = np.random.default_rng(seed)
    along = np.linspace(0, 1, joints)[:, None]
    parts = []
    for _ in range(blades):
        root, angle = random.normal(size=3) * [0.09, 0, 0.09], random.uniform(0, 7)
        points = blade(root, angle, length * random.uniform(0.5, 1), random.uniform(0.1, 0.9),
                       list(width * (1 - along[:, 0] ** 3)))
        color = mix(rgb("#2f4a22"), rgb("#a3bd55") * random.uniform(0.75, 1), along)
        parts.append(two_sided(sheet(points, color, np.array([0.6 * np.cos(angle), 1, 0.6 * np.sin(angle)]))))
    for _ in range(stems):
        points = turned([(0.006, 0), (0.005, 0.9), (0.018, 0.91), (0.018, 1.06), (0.002, 1.07), (0, 1.17)], 5)
        points += points[..., 1:2] * random.normal(size=3) * 0.09
        parts.append(sheet(length * points, mix(rgb("#6d8440"), rgb("#5a3a22"), 1.0 * (np.arange(6) > 1)[:, None])))
    save_mesh(name, parts)


def make_leaves(name: str, leaves: int) -> None:
    """A spray of pale leaves, for a material to tint."""
    u, v = coordinates(256, 256)
    random = np.random.default_rng(47)
    shade, cover = np.full_like(u, 0.8), np.zeros_like(u)
    for _ in range(leaves):
        reach, angle = 0.39 * np.sqrt(random.random()), random.uniform(0, 7)
        x, y = u - 0.5 - reach * np.cos(angle), v - 0.5 - reach * np.sin(angle)
        angle += random.normal() / 2
        along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        leaf = smoothstep(-0.002, 0.002, 0.024 * (1 - (along / 0.06) ** 2) - np.abs(across))
        shade, cover = np.where(leaf > 0, random.uniform(0.7, 1), shade), np.maximum(cover, leaf)
    save(f"pond/{name}", shade, cover)


def make_tree() -> None:
    """Four metres tall: a trunk with boughs, and sprays around the end of each. Far trees have fewer, fuller ones."""
    random = np.random.default_rng(48)
    wood, sprays, far_sprays = [], [], []
    for bough in range(13):
        up = 1 - bough / 13
        end = np.array([1.9 * np.sqrt(1 - up ** 2) * np.cos(2.4 * bough), 1.7 + 1.9 * up ** 1.3,
                        1.9 * np.sqrt(1 - up ** 2) * np.sin(2.4 * bough)])
        along = np.linspace(0, 1, 8)[:, None, None]
        spine = end * np.dstack([along ** 2.6, along, along ** 2.6]) + 0.12 * np.sin(5 * along) * [1, 0, 0.5]
        wood.append(sheet(spine + turned([(0.13 * (1.05 - part / 7) ** 1.3, 0) for part in range(8)], 6), np.ones(3)))
        for offset in unit(random.normal(size=(22, 3))) * random.uniform(0.4, 1, (22, 1)) * [0.75, 0.36, 0.75]:
            right, top = np.linalg.qr(random.normal(size=(3, 2)) * [[1], [0.7], [1]])[0].T
            points = end + offset + 0.42 * np.array([[-right - top, right - top], [top - right, right + top]])
            light = 0.72 + 0.6 * offset[1] + random.uniform(-0.08, 0.08)
            sprays.append(two_sided(sheet(points, np.full(3, light), points - end * [0.6, 0.8, 0.6])))
        far_sprays += sprays[-11:]
    save_mesh("trunk.ply", wood)
    save_mesh("crown.ply", sprays)
    save_mesh("far_crown.ply", far_sprays)


def make_lily_pad() -> None:
    radius, angle = np.linspace(1, 0.01, 4)[:, None], np.linspace(0.12, 2 * np.pi - 0.12, 33)
    points = np.dstack([radius * np.cos(angle), radius ** 6 * (0.035 + 0.025 * np.sin(5 * angle)),
                        radius * np.sin(angle)])
    veins = (1 - radius ** 4) * (np.arange(33) % 3 == 1)
    save_mesh("lily_pad.ply", [sheet(points / 2, mix(rgb("#4f8a3a"), rgb("#93b85a"), 0.6 * veins))])


def make_lily() -> None:
    petals = []
    for petal in range(26):
        lean, angle = 0.35 + petal / 30, 2.4 * petal
        points = blade(np.zeros(3), angle, 0.5, 0, [0.04, 0.17, 0.2, 0.14, 0])
        out, rise = np.array([np.cos(angle), 0, np.sin(angle)]), points[..., 1:2].copy()
        points += rise * (out * np.sin(lean * (1.3 - rise)) + np.array([0, np.cos(lean) - 1, 0]))
        color = mix(rgb("#fff4e0"), rgb("#ff8fb8"), 2 * rise[..., 0])
        petals.append(two_sided(sheet(points, color, np.array([0, 1, 0]) - 0.5 * out)))
    heart = sheet(turned([(0.07, 0), (0.09, 0.2), (0, 0.22)], 8), rgb("#ffc832"))
    save_mesh("lily.ply", [*petals, heart])


# Props

def make_koi() -> None:
    """A metre long, with its head towards +Z."""
    along = np.linspace(0, 1, 20)
    girth = 0.012 + 0.1 * np.sin(np.pi * along ** 1.6) ** 0.75
    body = turned(list(zip(girth * (along < 1), 0.8 * along - 0.3)), 12)[..., [0, 2, 1]][:, ::-1] * [0.9, 1, 1]
    patches = smoothstep(-0.5, -0.2, np.sin(15 * body[..., 2] + 2 * np.sin(22 * body[..., 0] + 1)))
    parts = [sheet(body, mix(rgb("#fff6ea"), rgb("#ff5a14"), patches))]
    reach, spread = np.array([0.02, 1])[:, None], np.linspace(-1, 1, 9)
    for x, z, heading, length, notch in [(0, -0.25, np.pi, 0.3, 0.35), (0.06, 0.28, 2.1, 0.17, -0.15),
                                         (-0.06, 0.28, -2.1, 0.17, -0.15)]:
        radius, angle = reach * length * (1 - notch * np.cos(1.8 * spread)), heading + 0.45 * spread
        fin = np.dstack([x + radius * np.sin(angle), 0 * radius - 0.01, z + radius * np.cos(angle)])
        parts.append(two_sided(sheet(fin, mix(rgb("#ff8a4a"), rgb("#d8d0c8"), reach), np.array([0.0, 1, 0]))))
    save_mesh("koi.ply", parts)


def make_fountain() -> None:
    """Its rim is 0.6 m above its foot."""
    profile = [(0.34, -1), (0.34, 0.06), (0.3, 0.1), (0.16, 0.13), (0.11, 0.24), (0.13, 0.33), (0.3, 0.39),
               (0.5, 0.48), (0.6, 0.56), (0.64, 0.58), (0.63, 0.61), (0.58, 0.61), (0.55, 0.56), (0.1, 0.55),
               (0.06, 0.62), (0.09, 0.7), (0.04, 0.78), (0, 0.78)]
    save_mesh("fountain.ply", [sheet(turned(profile, 32), np.ones(3))])


def make_lantern() -> None:
    """Ribbed paper that is brightest beside the flame."""
    u, v = coordinates(64, 128)
    glow = np.exp(-((v - 0.4) / 0.42) ** 2) * (1 - 0.25 * smoothstep(0.2, 0.05, np.abs(9 * v % 1 - 0.5)))
    frame = smoothstep(0.44, 0.46, np.maximum(np.abs(u - 0.5), np.abs(v - 0.5) * 0.97))
    save("pond/lantern.png", ramp(glow * (1 - frame), {0: "#1a0a04", 0.25: "#a8400e", 0.7: "#ff9c3c", 1: "#ffd896"}))


def make_planks() -> None:
    grain = noise(49, 64, 256, 20, 2, octaves=3)
    save("pond/plank.jpg", ramp(grain, {-3: "#5b4330", 0: "#93755a", 3: "#b39877"}))


def make_mist() -> None:
    """White wisps that fade towards every edge."""
    u, v = coordinates(256, 64)
    wisps = smoothstep(-2.5, 2.5, noise(52, 256, 64, 4, 1.5, octaves=3))
    save("pond/mist.png", np.ones_like(u), wisps * (np.sin(np.pi * u) * np.sin(np.pi * v)) ** 2)


def make_dusk() -> None:
    """The sun is straight ahead, 7 degrees up."""
    turn, rise = sky_angles(512)
    sunward = ramp(rise, {0: "#ffc27a", 4: "#ffa66e", 10: "#d98a94", 19: "#7d7db4", 36: "#3f5c9c", 90: "#27407a"})
    away = ramp(rise, {0: "#b092ac", 10: "#7782b4", 36: "#3f5c9c", 90: "#27407a"})
    sky = linear(mix(sunward, away, smoothstep(15, 120, np.abs(turn))))
    to_sun = np.hypot(turn, rise - 7)
    glow = 1.1 * np.exp(-to_sun / 6) + 20 * np.exp(-(to_sun / 1.1) ** 2)
    save_radiance("pond/dusk.hdr", sky + glow[..., None] * linear(rgb("#ffb868")))


if __name__ == "__main__":
    (FOLDER / "pond").mkdir(parents=True, exist_ok=True)
    make_tuft("grass.ply", seed=50, blades=16, length=0.3, width=0.016, joints=3, stems=0)
    make_tuft("reeds.ply", seed=51, blades=18, length=1.15, width=0.022, joints=6, stems=3)
    make_leaves("leaves.png", leaves=70)
    make_leaves("far_leaves.png", leaves=150)
    for make in (make_ground, make_pebbles, make_rock, make_tree, make_lily_pad, make_lily, make_koi,
                 make_fountain, make_lantern, make_planks, make_mist, make_dusk):
        make()

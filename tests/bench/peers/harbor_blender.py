"""The harbor scene in Blender's Eevee. It reads water.png from the working folder.

    xvfb-run -a blender -b --factory-startup --python-exit-code 1 -P harbor_blender.py -- FRAMES OUTPUT

OUTPUT is a .mp4, or a PNG pattern such as out/####.png. Frame n is at t = n/60.
"""
import os
import sys
from math import cos, pi, radians, sin
from typing import Any, Callable

import bpy  # type: ignore[import]
import numpy as np
from mathutils import Vector  # type: ignore[import]

# Amplitude, frequency, speed, and the direction's x and z.
WAVES = [(.25, .9, 1.3, 1, 0), (.15, 1.7, 1.9, .6, .8), (.08, 3.1, 2.7, -.8, .6), (.04, 5.3, 3.7, 0, 1)]

Animation = Callable[[float], None]


def z_up(x: float, y: float, z: float) -> Any:
    return Vector((x, -z, y))


def facing(x: float, y: float, z: float) -> Any:
    return z_up(x, y, z).to_track_quat("-Z", "Y").to_euler()


def node(tree: Any, kind: str, **inputs: Any) -> Any:
    """An input named _0 is the socket with index 0."""
    added = tree.nodes.new("ShaderNode" + kind)
    for name, value in inputs.items():
        socket = added.inputs[int(name[1:]) if name[0] == "_" else name]
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        else:
            socket.default_value = value
    return added


def empty_material() -> Any:
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    material.node_tree.nodes.clear()
    return material


def lambert(material: Any, albedo: Any, **normal: Any) -> Any:
    """Ambient light is emission here, since light from the world would tint the scene blue."""
    tree = material.node_tree
    diffuse = node(tree, "BsdfDiffuse", Color=albedo, **normal).outputs[0]
    ambient = node(tree, "Emission", Color=albedo, Strength=.25).outputs[0]
    node(tree, "OutputMaterial", Surface=node(tree, "AddShader", _0=diffuse, _1=ambient).outputs[0])
    return material


def add_stage(scene: Any) -> None:
    scene.world = bpy.data.worlds.new("world")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    background = tree.nodes["Background"]
    background.inputs[0].default_value = [((c + .055) / 1.055) ** 2.4 for c in (.55, .7, .9)] + [1]
    tree.links.new(node(tree, "LightPath").outputs["Is Camera Ray"], background.inputs[1])

    bpy.ops.object.camera_add(location=z_up(0, 9, 18), rotation=facing(0, -9, -18))
    scene.camera = bpy.context.object
    lens = scene.camera.data
    lens.sensor_fit, lens.angle_y, lens.clip_start, lens.clip_end = "VERTICAL", radians(45), .1, 100

    bpy.ops.object.light_add(type="SUN", rotation=facing(-.5, -1, -.3))
    sun = bpy.context.object.data
    sun.energy, sun.specular_factor, sun.angle = .75 * pi, 0, radians(1)
    sun.shadow_cascade_count, sun.shadow_cascade_max_distance = 1, 45

    bpy.ops.mesh.primitive_plane_add(size=40)
    bpy.context.object.data.materials.append(lambert(empty_material(), (.6, .6, .6, 1)))


def add_water() -> Animation:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=256, y_subdivisions=256, size=12, location=z_up(0, 1.5, 0))
    bpy.ops.object.shade_smooth()
    water, material = bpy.context.object.data, empty_material()
    water.attributes.new("N", "FLOAT_VECTOR", "POINT")
    positions = np.array([vertex.co for vertex in water.vertices], np.float32)

    tree = material.node_tree
    uv = node(tree, "Mapping", Vector=node(tree, "TexCoord").outputs["UV"], Scale=(2, 2, 1))
    texture, normal = node(tree, "TexImage", Vector=uv.outputs[0]), node(tree, "Attribute")
    texture.image = bpy.data.images.load(os.path.abspath("water.png"))
    normal.attribute_name = "N"
    water.materials.append(lambert(material, texture.outputs[0], Normal=normal.outputs["Vector"]))

    def animate(t: float) -> None:
        normals = np.zeros_like(positions)
        normals[:, 2] = 1
        positions[:, 2] = 0
        for amplitude, frequency, speed, dx, dz in WAVES:
            phase = frequency * (dx * positions[:, 0] - dz * positions[:, 1]) + speed * t
            positions[:, 2] += amplitude * np.sin(phase)
            normals[:, :2] -= np.outer(amplitude * frequency * np.cos(phase), (dx, -dz))
        normals /= np.linalg.norm(normals, axis=1)[:, None]
        water.vertices.foreach_set("co", positions.ravel())
        water.attributes["N"].data.foreach_set("vector", normals.ravel())
        water.update()
        uv.inputs["Location"].default_value = (.05 * t, .1 * t, 0)

    return animate


def add_buoys() -> Animation:
    buoys, clay = [], lambert(empty_material(), (.8, .3, .2, 1))
    for _ in range(24):
        bpy.ops.mesh.primitive_uv_sphere_add(segments=32, ring_count=16, radius=.6)
        bpy.ops.object.shade_smooth()
        bpy.context.object.data.materials.append(clay)
        buoys.append(bpy.context.object)

    def animate(t: float) -> None:
        for index, buoy in enumerate(buoys):
            angle = 2 * pi * index / 24 + .5 * t
            buoy.location = z_up(8 * cos(angle), 3, 8 * sin(angle))

    return animate


def set_output(scene: Any, frames: int, output: str) -> None:
    render, eevee = scene.render, scene.eevee
    render.engine, render.resolution_x, render.resolution_y, render.fps = "BLENDER_EEVEE", 1920, 1080, 60
    render.dither_intensity, render.filter_size, scene.view_settings.view_transform = 0, 1, "Standard"
    eevee.taa_render_samples, eevee.shadow_cascade_size, eevee.use_soft_shadows = 4, "2048", True
    scene.frame_start, scene.frame_end, render.filepath = 0, frames - 1, os.path.abspath(output)
    if output.endswith(".mp4"):
        video = render.ffmpeg
        render.image_settings.file_format, video.format, video.codec = "FFMPEG", "MPEG4", "H264"
        # Blender offers only named settings: these are crf 17 and superfast.
        video.constant_rate_factor, video.ffmpeg_preset, video.gopsize = "PERC_LOSSLESS", "REALTIME", 250
    render.image_settings.color_mode = "RGB"


def main() -> None:
    frames, output = sys.argv[sys.argv.index("--") + 1:]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_stage(bpy.context.scene)
    animations = [add_water(), add_buoys()]

    def on_frame(scene: Any, _: Any) -> None:
        for animate in animations:
            animate(scene.frame_current / 60)

    bpy.app.handlers.frame_change_pre.append(on_frame)
    set_output(bpy.context.scene, int(frames), output)
    bpy.ops.render.render(animation=True)


main()

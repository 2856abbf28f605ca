# Builds the level of test.mjs in Blender, where the player runs toward +Y, and exports it in several ways.
import os

import bpy
import numpy

# Blender 3.4's exporter uses a name that later NumPy versions lack.
numpy.bool = bool


def add_box(name, location, size):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location)
    bpy.context.object.name, bpy.context.object.scale = name, size
    return bpy.context.object


def export(name, **options):
    bpy.ops.export_scene.gltf(filepath=os.path.abspath(name), use_visible=True, export_apply=True, **options)


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_plane_add(size=1, location=(0, 20, 0))
bpy.context.object.scale = (12, 40, 1)
far_floor = add_box("Far floor", (0, 64, -0.5), (12, 40, 1))
add_box("Wall", (3, 25, 3), (-6, 1, 6))
add_box("Hazard lava", (0, 60, 0), (12, 2, 0.2))
add_box("Hidden wall", (0, 70, 3), (12, 1, 6)).hide_set(True)
bpy.ops.mesh.primitive_monkey_add(location=(5, 12, 1))
for name, y in (("Start", 4), ("Goal", 78)):
    bpy.ops.object.empty_add(location=(0, y, 0))
    bpy.context.object.name = name

export("blender.glb")
export("blender.gltf", export_format="GLTF_SEPARATE")
far_floor.location.y, far_floor.scale.y = 77, 14
export("blender-hole.glb")

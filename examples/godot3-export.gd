# Writes a scene's visible meshes and its markers as glTF, for Godot 3 versions that have no exporter:
#   godot3 --path PROJECT -s godot3-export.gd res://level.tscn level.gltf
# It reads MeshInstance nodes only, so not CSG, GridMap or MultiMeshInstance.
extends SceneTree

var gltf = {"asset": {"version": "2.0"}, "nodes": [], "meshes": [], "accessors": [], "bufferViews": []}
var bytes = StreamPeerBuffer.new()

func append(key, item):
	gltf[key].append(item)
	return gltf[key].size() - 1

func add_mesh(mesh):
	var corners = mesh.get_faces()
	var offset = bytes.get_size()
	var box = AABB(corners[0], Vector3())
	# Godot winds its triangles the other way.
	corners.invert()
	for corner in corners:
		box = box.expand(corner)
		for axis in 3:
			bytes.put_float(corner[axis])
	var accessor = append("accessors", {
		"bufferView": append("bufferViews", {"buffer": 0, "byteOffset": offset, "byteLength": 12 * corners.size()}),
		"componentType": 5126, "type": "VEC3", "count": corners.size(),
		"min": [box.position.x, box.position.y, box.position.z], "max": [box.end.x, box.end.y, box.end.z],
	})
	return append("meshes", {"primitives": [{"attributes": {"POSITION": accessor}}]})

func add_node(node, is_shown):
	var entry = {"name": node.name}
	if node is Spatial:
		var t = node.transform
		is_shown = is_shown and node.visible
		entry.matrix = []
		for column in [t.basis.x, t.basis.y, t.basis.z, t.origin]:
			entry.matrix += [column.x, column.y, column.z, 0]
		entry.matrix[15] = 1
	if is_shown and node is MeshInstance and node.mesh:
		entry.mesh = add_mesh(node.mesh)
	elif is_shown and (node is CSGShape or node is GridMap or node is MultiMeshInstance):
		printerr("Left out, since it is no MeshInstance: ", node.name)
	for child in node.get_children():
		entry.children = entry.get("children", []) + [add_node(child, is_shown)]
	return append("nodes", entry)

func _init():
	var args = OS.get_cmdline_args()
	var level = load(args[-2]).instance()
	gltf.scenes = [{"nodes": [add_node(level, true)]}]
	level.free()
	var data = Marshalls.raw_to_base64(bytes.data_array)
	gltf.buffers = [{"byteLength": bytes.get_size(), "uri": "data:application/octet-stream;base64," + data}]
	var file = File.new()
	file.open(args[-1], File.WRITE)
	file.store_string(to_json(gltf))
	file.close()
	quit()

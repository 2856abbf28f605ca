# Writes a scene's visible meshes and its markers as glTF, for Godot 3 versions that have no exporter:
#   godot3 --path PROJECT -s godot3-export.gd res://level.tscn level.gltf
# The scene runs for a frame first, so that CSG shapes, grid maps and whatever `_ready` generates are built.
extends SceneTree

var gltf = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "nodes": [], "meshes": [], "accessors": [], "bufferViews": []}
var mesh_indices = {}
var problem = ""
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

# Pairs of a transform within the node and a mesh.
func meshes_of(node):
	if node is MeshInstance and node.mesh:
		return [Transform(), node.mesh]
	if node is GridMap or (node is CSGShape and node.is_root_shape()):
		return node.get_meshes()
	var pairs = []
	if node is MultiMeshInstance and node.multimesh:
		if OS.get_name() == "Server":
			problem = "The server build does not know where the instances of %s are. Use the desktop build." % node.name
		for i in node.multimesh.instance_count:
			pairs += [node.multimesh.get_instance_transform(i), node.multimesh.mesh]
	return pairs

func add_entry(name, t, entry):
	entry.name = name
	entry.matrix = []
	for column in [t.basis.x, t.basis.y, t.basis.z, t.origin]:
		entry.matrix += [column.x, column.y, column.z, 0]
	entry.matrix[15] = 1
	gltf.scenes[0].nodes.append(append("nodes", entry))

# The file is flat, so a hazard passes its name to its children.
func add_node(node, hazard):
	if node.name.to_lower().begins_with("hazard"):
		hazard = node.name
	if node is Spatial and node.name.to_lower() in ["start", "goal"]:
		add_entry(node.name, node.global_transform, {})
	var pairs = meshes_of(node) if node is Spatial and node.is_visible_in_tree() else []
	for i in range(0, pairs.size(), 2):
		if not pairs[i + 1] in mesh_indices:
			mesh_indices[pairs[i + 1]] = add_mesh(pairs[i + 1])
		var entry = {"mesh": mesh_indices[pairs[i + 1]]}
		add_entry(hazard if hazard else node.name + " mesh", node.global_transform * pairs[i], entry)
	for child in node.get_children():
		add_node(child, hazard)

func _initialize():
	var args = OS.get_cmdline_args()
	var level = load(args[-2]).instance()
	root.add_child(level)
	for _frame in 2:
		yield(self, "idle_frame")
	add_node(level, "")
	if problem:
		printerr(problem)
		quit(1)
		return
	var data = Marshalls.raw_to_base64(bytes.data_array)
	gltf.buffers = [{"byteLength": bytes.get_size(), "uri": "data:application/octet-stream;base64," + data}]
	var file = File.new()
	file.open(args[-1], File.WRITE)
	file.store_string(to_json(gltf))
	file.close()
	quit()

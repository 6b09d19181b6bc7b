package parity_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// object is a part of a glTF file, or a dictionary of an .import file.
type object = map[string]any

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool                  { return d.IntN(n) == 0 }
func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }
func (d dice) vector(low, high float32) geom.Vec3 {
	return geom.Vec3{d.between(low, high), d.between(low, high), d.between(low, high)}
}
func (d dice) turn() geom.Transform { return geom.FromEuler(d.vector(-3, 3), geom.YXZ) }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// name is of the kinds that clash, get mended, or ask for something by their suffix.
func (d dice) name() string {
	name := oneOf(d, "", "Cube", "Cube", "Cube.001", "Cube_001", "Wall", "Wall1", "Wall02", "Tür", "立方体", "a:b/c",
		"50% @x", "Mesh", "Node", "Camera",
		"Armature", "Skeleton3D", "AnimationPlayer", "StaticBody3D", "CollisionShape3D", "model", "model_Cube",
		"Object_4", "bone", " pad ", "7")
	if d.oneIn(4) {
		name += oneOf(d, "-", "-", "_", "$") + oneOf(d, "col", "col", "Col", "convcol", "colonly", "colonly",
			"convcolonly", "noimp", "rigid", "navmesh",
			"occ", "occonly", "vehicle", "wheel") + oneOf(d, "", "", "", ".001", "2")
	}
	return name
}

// gltfMaker writes a random model.
type gltfMaker struct {
	dice
	lists   map[string][]object // the file's nodes, meshes and so on
	buffer  []byte
	single  bool              // its first node is the root, as Godot exports it
	parents []int             // by node
	joints  []int             // of all skins
	human   map[string]string // the model's name for each bone of the humanoid profile
}

func (g *gltfMaker) add(list string, item object) int {
	g.lists[list] = append(g.lists[list], item)
	return len(g.lists[list]) - 1
}

func (g *gltfMaker) view(numbers any) int {
	start := len(g.buffer)
	g.buffer, _ = binary.Append(g.buffer, binary.LittleEndian, numbers) // all have a fixed size
	return g.add("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": len(g.buffer) - start})
}

const gltfIndex, gltfFloat = 5125, 5126

func (g *gltfMaker) accessor(kind string, component, count int, numbers any) int {
	return g.add("accessors", object{
		"bufferView": g.view(numbers), "type": kind, "componentType": component, "count": count,
	})
}

func (g *gltfMaker) points(count int, reach float32) int {
	points := make([]geom.Vec3, count)
	for i := range points {
		points[i] = g.vector(-reach, reach)
	}
	i := g.accessor("VEC3", gltfFloat, count, points)
	if a := g.lists["accessors"][i]; g.oneIn(6) {
		a["sparse"] = object{"count": 1, "values": object{"bufferView": g.view(g.vector(-2*reach, 2*reach))},
			"indices": object{"bufferView": g.view(g.Uint32N(uint32(count))), "componentType": gltfIndex}}
		if reach < 1 { // as Blender writes a morph target
			delete(a, "bufferView")
		}
	}
	return i
}

func (g *gltfMaker) mesh(skinned bool) int {
	if shared := g.IntN(3*len(g.lists["meshes"]) + 1); shared < len(g.lists["meshes"]) && !skinned {
		return shared
	}
	var primitives []object
	morphs := oneOf(g.dice, 0, 0, 0, 1, 2)
	for i := range 1 + g.IntN(2) {
		count := oneOf(g.dice, 6, 12)
		attributes := object{"POSITION": g.points(count, 1)}
		p := object{"attributes": attributes}
		if skinned {
			attributes["JOINTS_0"] = g.accessor("VEC4", 5123, count, make([][4]uint16, count))
			attributes["WEIGHTS_0"] = g.accessor("VEC4", gltfFloat, count, slices.Repeat([]float32{1, 0, 0, 0}, count))
		}
		if !g.oneIn(4) {
			attributes["NORMAL"] = g.accessor("VEC3", gltfFloat, count, slices.Repeat([]float32{0, 1, 0}, count))
		}
		if g.oneIn(2) {
			attributes["TEXCOORD_0"] = g.accessor("VEC2", gltfFloat, count, make([][2]float32, count))
		}
		if !g.oneIn(5) {
			var indices []uint32
			for _, i := range g.Perm(count)[:6] {
				indices = append(indices, uint32(i))
			}
			p["indices"] = g.accessor("SCALAR", gltfIndex, 6, indices)
		}
		if g.oneIn(3) {
			p["material"] = g.add("materials", object{
				"name": oneOf(g.dice, "Paint", "Glass-alpha"), "alphaMode": oneOf(g.dice, "OPAQUE", "OPAQUE",
					"MASK", "BLEND"),
			})
		}
		if i > 0 && g.oneIn(4) {
			p["mode"] = g.IntN(7)
		}
		for range morphs {
			targets, _ := p["targets"].([]object)
			p["targets"] = append(targets, object{"POSITION": g.points(count, 0.5)})
		}
		primitives = append(primitives, p)
	}
	return g.add("meshes", object{"name": oneOf(g.dice, "Cube", "Plane", g.name()), "primitives": primitives})
}

// node adds a node with a random transform below parent, which may be -1.
func (g *gltfMaker) node(parent int, name string) (int, object) {
	n, size := object{}, g.between(0.5, 2)
	if name != "" || g.oneIn(2) {
		n["name"] = name
	}
	switch t := g.turn().ScaledLocal(g.vector(0.5, 2)); g.IntN(12) {
	case 0:
		t.X = oneOf(g.dice, t.X, geom.Scaled(t.X, -1), t.X.Add(geom.Scaled(t.Y, 0.3)))
		n["matrix"] = slices.Concat(t.X[:], []float32{0}, t.Y[:], []float32{0}, t.Z[:], []float32{0, 1, 2, 3, 1})
	case 1, 2:
	case 3, 4:
		n["scale"] = oneOf(g.dice, geom.Vec3{size, size, size}, geom.Vec3{-1, 1, size}, g.vector(0.5, 2))
		fallthrough
	default:
		n["translation"], n["rotation"] = g.vector(-2, 2), t.Quaternion()
	}
	g.parents = append(g.parents, parent)
	return g.add("nodes", n), n
}

func (g *gltfMaker) body() object {
	kind := oneOf(g.dice, "box", "sphere", "capsule", "cylinder")
	shape := g.add("shapes", object{
		"type": kind, kind: g.sometimes(2, object{
			"size": g.vector(1, 3), "radius": g.between(0.2, 1.5), "height": g.between(0.5, 3),
		}),
	})
	return g.sometimes(2, object{
		"motion": object{
			"type": oneOf(g.dice, "static", "kinematic", "dynamic"),
		}, "collider": object{"shape": shape}, "trigger": oneOf(g.dice, object{}, object{"shape": shape}),
	})
}

// thing adds a mesh, a camera, a light, a body or an empty node.
func (g *gltfMaker) thing(parent int) {
	_, n := g.node(parent, g.name())
	if g.oneIn(2) {
		n["mesh"] = g.mesh(false)
	}
	switch g.IntN(10) {
	case 0:
		n["camera"] = g.add("cameras", object{"type": "perspective", "perspective": object{"yfov": 0.7, "znear": 0.1}})
	case 1:
		light := object{"type": oneOf(g.dice, "point", "spot", "directional"), "spot": object{
			"innerConeAngle": 0.1, "outerConeAngle": g.between(0.2, 1.5),
		}}
		if g.oneIn(2) {
			light["range"] = g.between(1, 20)
		}
		n["extensions"] = object{"KHR_lights_punctual": object{"light": g.add("lights", light)}}
	case 2:
		n["extensions"] = object{"OMI_physics_body": g.body()}
	}
}

func (g *gltfMaker) anyNode() int { return g.IntN(len(g.parents)+1) - 1 }

// rig adds an armature with bones, and meshes that they move.
func (g *gltfMaker) rig() {
	armature := oneOf(g.dice, -1, -1, g.anyNode())
	if !g.oneIn(6) || g.single {
		armature, _ = g.node(armature, "Armature")
	}
	var joints []int
	if g.human == nil && g.oneIn(2) {
		joints = g.humanoid(armature)
	} else {
		for nodes := []int{armature}; len(joints) < 2 || !g.oneIn(4); {
			i, n := g.node(oneOf(g.dice, nodes...),
				oneOf(g.dice, "Bone", "Bone.001", "mixamorig:Arm", "Tail", g.name()))
			nodes = append(nodes, i)
			if !g.oneIn(6) {
				joints = append(joints, i)
			}
			if g.oneIn(12) {
				n["mesh"] = g.mesh(false)
			}
		}
	}
	g.joints = append(g.joints, joints...)
	skin := g.add("skins", object{"joints": joints})
	for range g.IntN(3) {
		if g.oneIn(4) {
			first := g.IntN(len(joints))
			skin = g.add("skins", object{"joints": joints[first : first+1+g.IntN(len(joints)-first)]})
		}
		var n object
		if host := oneOf(g.dice, armature, joints[len(joints)-1]); host > 0 && g.oneIn(5) {
			n = g.lists["nodes"][host]
			delete(n, "extensions")
		} else {
			_, n = g.node(oneOf(g.dice, armature, armature, armature, -1, g.anyNode()), g.name())
		}
		n["mesh"], n["skin"] = g.mesh(true), skin
	}
}

// humanoid adds most bones of the humanoid profile, and some that it lacks.
func (g *gltfMaker) humanoid(armature int) (joints []int) {
	g.human = map[string]string{}
	prefix, bones := oneOf(g.dice, "", "mixamorig:", "DEF-"), map[string]int{"": armature}
	chain := func(from, side, parts string) {
		parent := bones[from]
		for part := range strings.FieldsSeq(parts) {
			if !g.oneIn(8) {
				i, n := g.node(parent, prefix+side+part)
				delete(n, "scale")
				delete(n, "matrix")
				n["translation"] = g.vector(-0.5, 0.5)
				parent, joints = i, append(joints, i)
				if part != "Twist" && !g.oneIn(20) {
					g.human[side+part] = strings.ReplaceAll(prefix, ":", "_") + side + part
				}
			}
			bones[side+part] = parent
		}
	}
	chain("", "", "Root Hips Spine Chest UpperChest Neck Head Jaw")
	for _, side := range []string{"Left", "Right"} {
		chain("Head", side, "Eye")
		chain("Hips", side, "UpperLeg LowerLeg Foot Toes")
		chain("UpperChest", side, "Shoulder UpperArm Twist LowerArm Hand ThumbMetacarpal ThumbProximal ThumbDistal")
		finger := oneOf(g.dice, "Index", "Ring", "Little")
		chain(side+"Hand", side, "MiddleProximal MiddleIntermediate MiddleDistal")
		chain(side+"Hand", side, finger+"Proximal "+finger+"Intermediate "+finger+"Distal")
	}
	return joints
}

func (g *gltfMaker) animation(name string) {
	var channels, samplers []object
	times := g.accessor("SCALAR", gltfFloat, 2, []float32{0, 1})
	for _, node := range g.Perm(len(g.parents))[:min(4, len(g.parents))] {
		if g.lists["nodes"][node]["matrix"] != nil {
			continue
		}
		var output int
		path := oneOf(g.dice, "translation", "rotation", "scale")
		if path == "rotation" {
			output = g.accessor("VEC4", gltfFloat, 2, [][4]float32{g.turn().Quaternion(), g.turn().Quaternion()})
		} else {
			output = g.accessor("VEC3", gltfFloat, 2, []geom.Vec3{g.vector(0.5, 2), g.vector(0.5, 2)})
		}
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": node, "path": path}})
		samplers = append(samplers, object{"input": times, "output": output})
	}
	if channels != nil {
		g.add("animations", object{"name": name, "channels": channels, "samplers": samplers})
	}
}

// document makes the model. Exporters number nodes in any order, so it shuffles them at the end.
func (g *gltfMaker) document() object {
	g.single = g.oneIn(8)
	g.thing(-1)
	rigs := 0 // with more than two, bones of one name may be numbered in another order
	for range g.IntN(12) {
		switch kind := g.IntN(10); {
		case kind == 0 && rigs < 2:
			rigs++
			g.rig()
		case kind < 4:
			g.thing(oneOf(g.dice, append(g.joints, -1)...))
		default:
			g.thing(oneOf(g.dice, -1, g.anyNode()))
		}
	}
	for _, name := range []string{"Walk-loop", "RESET"} {
		if g.oneIn(4) && (name == "RESET" || g.human == nil) { // the two together are a known difference in retargeting
			g.animation(name)
		}
	}
	number := g.Perm(len(g.parents))
	if g.single || g.oneIn(2) {
		slices.Sort(number)
	}
	nodes, roots := make([]object, len(number)), []int{}
	for i, n := range g.lists["nodes"] {
		nodes[number[i]] = n
		if parent := g.parents[i]; parent >= 0 || g.single && i > 0 {
			above := g.lists["nodes"][max(parent, 0)]
			children, _ := above["children"].([]int)
			above["children"] = append(children, number[i])
		} else if i == 0 || g.lists["animations"] != nil || !g.oneIn(10) {
			roots = append(roots, number[i])
		}
	}
	for _, skin := range g.lists["skins"] {
		joints := slices.Clone(skin["joints"].([]int))
		for at, i := range joints {
			joints[at] = number[i]
		}
		skin["joints"] = joints
	}
	for _, animation := range g.lists["animations"] {
		for _, channel := range animation["channels"].([]object) {
			target := channel["target"].(object)
			target["node"] = number[target["node"].(int)]
		}
	}
	g.lists["nodes"] = nodes
	if g.oneIn(6) {
		g.add("scenes", object{"name": "Other", "nodes": roots[:1]})
	}
	used := []string{"KHR_lights_punctual", "OMI_physics_body", "OMI_physics_shape"}
	if g.single {
		used = append(used, "GODOT_single_root")
	}
	extensions := object{}
	doc := object{"asset": object{"version": "2.0"}, "extensionsUsed": used, "extensions": extensions,
		"scene": g.add("scenes", object{
			"name": oneOf(g.dice, "Scene", "Scene", "", "Sketchfab_Scene", "Root Scene", g.name()), "nodes": roots,
		})}
	for list, items := range g.lists {
		switch list {
		case "lights":
			extensions["KHR_lights_punctual"] = object{list: items}
		case "shapes":
			extensions["OMI_physics_shape"] = object{list: items}
		default:
			doc[list] = items
		}
	}
	return doc
}

// file gives the model as a .gltf or a .glb.
func (g *gltfMaker) file() (ending string, data []byte) {
	doc := g.document()
	g.view(float32(0)) // a buffer may not be empty
	buffer := object{"byteLength": len(g.buffer)}
	doc["buffers"] = []object{buffer}
	if g.oneIn(2) {
		buffer["uri"] = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(g.buffer)
		data, _ = json.Marshal(doc) // it holds nothing that cannot be written
		return ".gltf", data
	}
	text, _ := json.Marshal(doc)
	text = append(text, "   "[:-len(text)&3]...)
	size := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return ".glb", slices.Concat([]byte("glTF"), size(2), size(28+len(text)+len(g.buffer)), size(len(text)),
		[]byte("JSON"), text,
		size(len(g.buffer)), []byte("BIN\x00"), g.buffer)
}

package importer

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// The beginnings of the options' names.
const (
	renamer    = "retarget/bone_renamer/"
	restFixer  = "retarget/rest_fixer/"
	silhouette = restFixer + "fix_silhouette/"
)

// Values of retarget_method.
const (
	keepAxes = iota
	overwriteAxes
	useModifier
)

// retargeter is a skeleton that is being fitted to the humanoid profile.
type retargeter struct {
	skeleton *Node
	bones    []Bone
	options  Settings
	profile  []profileBone
	mapped   map[string]int // the skeleton's bone for a name in the profile
	renames  bool
}

// retarget fits the skeleton at the end of a line from the root, if it has a bone map.
func (j *Job) retarget(line []*Node, options Settings) {
	reference := options["retarget/bone_map"]
	boneMap := Settings(reference.Map())
	if reference.Type() == tscn.ResourcePath {
		boneMap = j.ReadResource(reference)
	}
	if len(boneMap) == 0 {
		return
	}
	skeleton := line[len(line)-1]
	f := &retargeter{
		skeleton: skeleton, bones: skeleton.Bones, options: options, profile: humanoid(),
		renames: options.Bool(renamer+"rename_bones", true),
	}
	f.mapBones(boneMap)
	if f.renames && options.Bool(renamer+"unique_node/make_unique", true) {
		renameSkeleton(line, cmp.Or(LegalName(options.text(renamer+"unique_node/skeleton_name")), "GeneralSkeleton"))
	}
	if len(f.mapped) > 0 || boneMap["profile"].Present() && boneMap["profile"].Type() != tscn.Null {
		f.fixRest(line)
	}
}

func renameSkeleton(line []*Node, name string) {
	skeleton := line[len(line)-1]
	if len(line) > 1 && name != skeleton.Name {
		name = line[len(line)-2].childNames().free(name)
	}
	skeleton.Name = name
	skeleton.Set("unique_name_in_owner", tscn.MakeBool(true))
}

// mapBones finds the profile's bones. Once renamed, they are known by their names alone, so a bone
// that happens to have a name of the profile counts too.
func (f *retargeter) mapBones(boneMap Settings) {
	byName := make(map[string]int, len(f.bones))
	for i, bone := range f.bones {
		byName[bone.Name] = i
	}
	f.mapped = map[string]int{}
	claimed, onlyTurns := map[int]bool{}, f.options.Bool("retarget/remove_tracks/unimportant_positions", true)
	for _, p := range f.profile {
		if i, ok := byName[boneMap.text("bone_map/"+p.name)]; ok && !claimed[i] {
			f.mapped[p.name], claimed[i] = i, true
			if reset := f.bones[i].Reset; reset != nil && onlyTurns && p.name != "Root" && p.name != "Hips" {
				reset.Moves = false
			}
		}
	}
	if !f.renames {
		return
	}
	for _, p := range f.profile {
		namesake, exists := byName[p.name]
		i, ok := f.mapped[p.name]
		if ok {
			f.bones[i].Name = p.name
		}
		if !exists || claimed[namesake] {
			continue
		}
		if !ok {
			f.mapped[p.name] = namesake
		}
		for number := 2; ok && exists; number++ {
			f.bones[namesake].Name = p.name + strconv.Itoa(number)
			_, exists = byName[f.bones[namesake].Name]
		}
	}
	// The bones of any other profile only get their names.
	for _, key := range slices.Sorted(maps.Keys(boneMap)) {
		name, isBone := strings.CutPrefix(key, "bone_map/")
		if i, ok := byName[boneMap.text(key)]; isBone && ok && !claimed[i] {
			f.bones[i].Name, claimed[i] = name, true
		}
	}
}

func (f *retargeter) fixRest(line []*Node) {
	scale, method := geom.Identity(), f.options.Int(restFixer+"retarget_method", overwriteAxes)
	absorbs := f.options.Bool(restFixer+"apply_node_transforms", true)
	straightens := f.options.Bool(silhouette+"enable", false)
	if absorbs {
		scale = scale.ScaledLocal(f.absorb(line))
		f.skeleton.eachBind(func(b *Bind) { b.BoneFromMesh = scale.Mul(b.BoneFromMesh) })
	}
	if slices.ContainsFunc(f.bones,
		func(b Bone) bool { return b.Reset != nil && (b.Reset.Moves || b.Reset.Turns || b.Reset.Scales) }) {
		for _, i := range f.mapped {
			f.bones[i].resetToRest(false, true)
		}
	}
	if straightens {
		f.fixSilhouette()
	}
	before := f.spaces()
	switch {
	case method == useModifier:
		f.addModifier(before)
		return
	case method != keepAxes:
		f.turnAxes(before)
	case !absorbs && !straightens:
		return
	}
	after := f.spaces()
	f.skeleton.eachBind(func(b *Bind) {
		if b.Bone < len(after) {
			b.BoneFromMesh = relative(after[b.Bone], before[b.Bone]).Mul(b.BoneFromMesh)
		}
	})
	for _, attachment := range f.skeleton.Children {
		if attachment.Class == "BoneAttachment3D" && attachment.Bone < len(after) {
			for _, held := range attachment.Children {
				held.Local = scale.Mul(relative(after[attachment.Bone], before[attachment.Bone])).Mul(held.Local)
			}
		}
	}
	if f.options.Bool(restFixer+"reset_all_bone_poses_after_import", true) {
		for i, bone := range f.bones {
			f.bones[i].Pose = PoseOf(bone.Rest)
		}
	}
}

// spaces gives each bone's rest in skeleton space.
func (f *retargeter) spaces() []geom.Transform {
	spaces := make([]geom.Transform, len(f.bones))
	for i, bone := range f.bones {
		spaces[i] = spaceOf(spaces, bone.Parent).Mul(bone.Rest)
	}
	return spaces
}

func spaceOf(spaces []geom.Transform, bone int) geom.Transform {
	if bone < 0 {
		return geom.Identity()
	}
	return spaces[bone]
}

// relative is inner as seen from outer, when both are given in one space.
func relative(outer, inner geom.Transform) geom.Transform { return inverse(outer).Mul(inner) }

func inverse(t geom.Transform) geom.Transform {
	if inverse, ok := t.Inverse(); ok {
		return inverse
	}
	return geom.Identity()
}

// absorb moves the rotation and scale of the skeleton, and of all nodes above it, into the bones. Their
// translation is lost. It gives the scale, which Godot measures along the root's axes.
func (f *retargeter) absorb(line []*Node) (scale geom.Vec3) {
	outer := geom.Identity()
	for _, n := range line {
		outer, n.Local = outer.Mul(basis(n.Local)), geom.Identity()
	}
	rows := outer.Rows()
	scale = geom.Transform{X: geom.Vec3(rows[0:]), Y: geom.Vec3(rows[3:]), Z: geom.Vec3(rows[6:])}.Scale()
	turn, stretch := outer.Orthonormalized(), geom.Identity().ScaledLocal(scale)
	for i := range f.bones {
		bone, keyed := &f.bones[i], stretch
		if bone.Parent < 0 {
			bone.Rest, bone.Pose.Position, keyed = turn.Mul(bone.Rest), turn.Vector(bone.Pose.Position), outer
			bone.eachPose(func(p *Pose) {
				p.Rotation, p.Scale = outer.Rotation().Mul(p.Rotation), turn.ScaledLocal(p.Scale).Scale()
			})
		}
		bone.Rest.Origin, bone.Pose.Position = stretch.Vector(bone.Rest.Origin), stretch.Vector(bone.Pose.Position)
		if bone.Reset != nil {
			bone.Reset.Position = keyed.Vector(bone.Reset.Position)
		}
	}
	return scale
}

// fixSilhouette turns each bone that points too far from where the profile's does, as from an A to a T.
func (f *retargeter) fixSilhouette() {
	const shortest = 0.00001 // squared
	leftAlone := map[string]bool{}
	for _, item := range f.options[silhouette+"filter"].Items() {
		name, _ := item.Text()
		leftAlone[name] = true
	}
	spaces, leeway := f.spaces(), float64(f.options.float(silhouette+"threshold", 15))*math.Pi/180
	for _, p := range f.profile {
		i, known := f.mapped[p.name]
		var has geom.Vec3
		for _, name := range p.tails {
			tail, ok := f.mapped[name]
			known = known && ok
			if known {
				has = has.Add(geom.Scaled(spaces[tail].Origin.Sub(spaces[i].Origin), 1/float32(len(p.tails))))
			}
		}
		if !known || leftAlone[p.name] || geom.Dot(has, has) < shortest {
			continue
		}
		has, wants := geom.Unit(has), geom.Unit(p.axes.Y)
		if math.Atan2(float64(geom.Length(geom.Cross(has, wants))), float64(geom.Dot(has, wants))) > leeway {
			bone := &f.bones[i]
			bone.Rest = relative(spaceOf(spaces, bone.Parent), arc(has, wants).Mul(spaces[i])).WithOrigin(
				bone.Rest.Origin)
			spaces = f.spaces()
		}
	}
	if hips := slices.IndexFunc(f.bones, func(b Bone) bool { return b.Name == "Hips" }); hips >= 0 {
		bone := &f.bones[hips]
		lift := inverse(spaceOf(spaces, bone.Parent).Rotation()).Vector(geom.Vec3{
			0, f.options.float(silhouette+"base_height_adjustment", 0), 0,
		})
		bone.Rest.Origin = bone.Rest.Origin.Add(lift)
		if bone.Reset != nil {
			bone.Reset.Position = bone.Reset.Position.Add(lift)
		}
	}
}

// arc is the shortest turn from one unit vector to another.
func arc(from, to geom.Vec3) geom.Transform {
	const almostOne = 0.99999975
	axis, cosine := geom.Cross(from, to), geom.Dot(from, to)
	if cosine < -almostOne { // any axis across them would do; this is Godot's
		other, size := geom.Vec3{0, 1, 0}, func(i int) float32 { return max(from[i], -from[i]) }
		if size(0) <= min(size(1), size(2)) {
			other = geom.Vec3{1, 0, 0}
		}
		axis, cosine = geom.Cross(from, other), -1
	}
	return geom.FromQuaternion([4]float32{axis[0], axis[1], axis[2], 1 + cosine})
}

// turnAxes gives each mapped bone the axes of the profile, and moves none. Any other takes its parent's
// axes, or keeps its own if no mapped one lies below it.
func (f *retargeter) turnAxes(before []geom.Transform) {
	after, mapped, aboveMapped := slices.Clone(before), make([]bool, len(before)), make([]bool, len(before))
	for _, p := range f.profile {
		if i, ok := f.mapped[p.name]; ok {
			after[i], mapped[i] = p.axes.WithOrigin(before[i].Origin), true
		}
	}
	for i, bone := range slices.Backward(f.bones) {
		if bone.Parent >= 0 && (mapped[i] || aboveMapped[i]) {
			aboveMapped[bone.Parent] = true
		}
	}
	keepsLeftovers := f.renames && f.options.Bool(restFixer+"keep_global_rest_on_leftovers", true)
	for i := range f.bones {
		bone := &f.bones[i]
		parent := spaceOf(after, bone.Parent)
		if !mapped[i] && (aboveMapped[i] || !keepsLeftovers) {
			after[i] = parent.WithOrigin(before[i].Origin)
		}
		bone.carry(spaceOf(before, bone.Parent), parent, relative(parent, after[i]))
	}
}

// carry gives a bone a new rest. Its poses keep their departure from the rest, as the skeleton sees it.
func (b *Bone) carry(oldParent, newParent, rest geom.Transform) {
	change, turn := basis(relative(newParent, oldParent)), basis(relative(newParent.Rotation(), oldParent.Rotation()))
	b.eachPose(func(p *Pose) {
		p.Position = rest.Origin.Add(change.Vector(p.Position.Sub(b.Rest.Origin)))
		p.Rotation = basis(turn.Mul(p.Rotation).Mul(inverse(turn.Mul(b.Rest.Rotation()))).Mul(rest.Rotation()))
		p.Scale = change.ScaledLocal(p.Scale).Mul(inverse(change.Mul(b.Rest))).Mul(rest).Scale()
	})
	b.Rest = rest
}

// addModifier puts a skeleton of the whole profile in the model's place, to drive that by a modifier.
func (f *retargeter) addModifier(before []geom.Transform) {
	turned := *f
	turned.bones = slices.Clone(f.bones)
	for i := range turned.bones {
		turned.bones[i].Reset = nil
	}
	for _, i := range f.mapped { // their tracks now lead to the new skeleton
		turned.bones[i].Reset, f.bones[i].Reset = f.bones[i].Reset, nil
	}
	turned.turnAxes(before)
	original := f.skeleton.become("Skeleton3D")
	original.Name = cmp.Or(LegalName(f.options.text(restFixer+"original_skeleton_name")), "OriginalSkeleton")
	original.Local, original.Children = f.skeleton.Local, f.skeleton.Children
	f.skeleton.Local, f.skeleton.Children, f.skeleton.Properties = geom.Identity(), nil, original.Properties
	original.Properties = []tscn.Field{field("unique_name_in_owner", tscn.MakeBool(true))}
	f.skeleton.addPlain("RetargetModifier3D").Add(original)
	spaces := make([]geom.Transform, len(f.profile))
	for at, p := range f.profile {
		parent := spaceOf(spaces, p.parent)
		spaces[at] = p.axes.WithOrigin(parent.Origin)
		bone := Bone{Name: p.name, Parent: p.parent}
		if i, ok := f.mapped[p.name]; ok {
			spaces[at].Origin, bone.Reset = before[i].Origin, turned.bones[i].Reset
		}
		bone.Rest = relative(parent, spaces[at])
		bone.Pose = PoseOf(bone.Rest)
		f.skeleton.Bones = append(f.skeleton.Bones, bone)
	}
}

package edit

// This file turns a CSG root into a mesh with a static body.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/meshwriter"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// BakeMesh makes a CSG root a MeshInstance3D of the same shape and materials, with a StaticBody3D below it, and
// selects it. It keeps its name and place, so references to it hold. Its brushes are deleted, and the other nodes
// among them become its children.
func (tx *Tx) BakeMesh(ctx context.Context, ref model.NodeRef) error {
	if err := checkMeshBake(tx, ref); err != nil {
		return err
	}
	n, solved, err := bakeMixedGenerators(ctx, tx, ref)
	if err != nil {
		return err
	}
	solid := &solved.Solids[slices.IndexFunc(solved.Solids, func(s blockout.Solid) bool { return s.Node == n.ID() })]
	if solid.Triangles == 0 {
		return fmt.Errorf("%s has no faces to bake", n.Path())
	}
	mesh, shape := writeSolid(tx, n, solid)
	if err := removeBrushes(tx, n); err != nil {
		return err
	}
	becomeMeshInstance(tx, n, mesh)
	if _, err := tx.Scene(ctx); err != nil { // the node has another class now
		return err
	}
	var physics []Assigned
	for _, name := range []string{"collision_layer", "collision_mask", "collision_priority"} {
		if value := ValueOf(n, name); value.Present() {
			physics = append(physics, Assigned{name, Plain(value)})
		}
	}
	body, err := tx.Add(Place{Parent: ref}, NodeSpec{Class: "StaticBody3D", Properties: physics})
	if err != nil {
		return err
	}
	_, err = tx.Add(Place{Parent: body},
		NodeSpec{Class: "CollisionShape3D", Properties: []Assigned{{"shape", Plain(shape)}}})
	tx.Select(ref)
	return err
}

func checkMeshBake(tx *Tx, ref model.NodeRef) error {
	if _, err := tx.owned(ref, "bake"); err != nil {
		return err
	}
	n, _ := tx.Node(ref)
	switch root, isCSG := tx.csgRoot(ref); {
	case !isCSG:
		return fmt.Errorf("%s is no CSG node", tx.Path(ref))
	case root != ref:
		return fmt.Errorf("%s is only a part of a solid; bake its CSG root, %s", tx.Path(ref), tx.Path(root))
	case n.InstanceOf() != "":
		return fmt.Errorf("%s is an instance of %s; open that scene to bake it", tx.Path(ref), n.InstanceOf())
	case tx.oldFormat():
		return errGodot3
	}
	return nil
}

// brushesOf lists a CSG node and the CSG nodes right below it, and so on down.
func brushesOf(top model.Node) []model.Node {
	brushes := []model.Node{top}
	for child := range top.Children() {
		if child.Is(model.CSGShape) {
			brushes = append(brushes, brushesOf(child)...)
		}
	}
	return brushes
}

// bakeMixedGenerators bakes the generators of a solid whose copies are more than brushes, which the mesh would not
// hold. It gives the scene after that.
func bakeMixedGenerators(ctx context.Context, tx *Tx, ref model.NodeRef) (model.Node, *blockout.Result, error) {
	n, solved, err := solve(ctx, tx, ref)
	if err != nil {
		return n, nil, err
	}
	for _, brush := range brushesOf(n) {
		generator, ok := solved.Generator(brush.ID())
		if !ok || len(generator.Copies) == 0 {
			continue
		}
		first := solved.Scene.Node(generator.Copies[0])
		onlyBrushes := first.Is(model.CSGShape) && len(brushesOf(first)) == len(slices.Collect(first.Subtree()))
		if !onlyBrushes || NodeProperties(brush).Bool(blockout.RestOption) {
			if err := tx.Bake(ctx, brush.Ref()); err != nil {
				return n, nil, err
			}
			return bakeMixedGenerators(ctx, tx, ref)
		}
	}
	return n, solved, nil
}

// writeSolid adds an ArrayMesh with a surface for each material, and a ConcavePolygonShape3D.
func writeSolid(tx *Tx, root model.Node, solid *blockout.Solid) (mesh, shape tscn.Value) {
	var materials []*model.Resource
	surfaces, detailed := map[*model.Resource]*meshwriter.Surface{}, map[*geom.Mesh]*geom.Mesh{}
	for _, piece := range solid.Pieces {
		if detailed[piece.Mesh] == nil {
			detailed[piece.Mesh] = piece.Mesh.WithAttributes()
		}
		for surface := range max(1, len(piece.Mesh.SurfaceEnds)) {
			material := solid.Material(piece, surface)
			if surfaces[material] == nil {
				materials, surfaces[material] = append(materials, material), &meshwriter.Surface{}
			}
			surfaces[material].Add(detailed[piece.Mesh], surface, piece.LocalFromMesh, piece.Flipped)
		}
	}
	var items []tscn.Value
	var faces []float32
	for _, material := range materials {
		if surface := surfaces[material]; !surface.Empty() {
			items, faces = append(items, surface.Value(referenceTo(tx, root, material))), surface.AppendFaces(faces)
		}
	}
	return tx.tree.NewResource("ArrayMesh", []tscn.Field{{Key: "_surfaces", Value: tscn.MakeArray(items...)}}),
		tx.tree.NewResource("ConcavePolygonShape3D",
			[]tscn.Field{{Key: "data", Value: tscn.MakeNumbers(tscn.PackedVector3s, faces...)}})
}

// removeBrushes deletes the CSG nodes of a solid, after moving their other children to its root.
func removeBrushes(tx *Tx, root model.Node) error {
	brushes := brushesOf(root)[1:]
	for _, brush := range brushes {
		for child := range brush.Children() {
			if child.Is(model.CSGShape) {
				continue
			}
			kept := []model.NodeRef{child.Ref()}
			var err error
			if !child.Owned() { // it cannot leave its instance
				kept = tx.insertInherited(child, Place{Parent: root.Ref()})
			} else {
				err = tx.Move(Place{Parent: root.Ref()}, kept...)
			}
			if err == nil && child.Is(model.Node3D) {
				err = keepInPlace(tx, kept[0], child, root)
			}
			if err != nil {
				return err
			}
		}
	}
	var refs []model.NodeRef
	for child := range root.Children() {
		if child.Is(model.CSGShape) {
			refs = append(refs, child.Ref())
		}
	}
	return tx.Delete(refs...)
}

// keepInPlace makes a node that was moved up to root look as it did.
func keepInPlace(tx *Tx, moved model.NodeRef, was, root model.Node) error {
	for above := was; above != root; above, _ = above.Parent() {
		if !above.Visible() {
			tx.setOnNode(moved, "visible", tscn.MakeBool(false))
		}
	}
	if was.Owned() {
		return nil
	}
	return tx.SetWorld(moved, was.World())
}

// becomeMeshInstance changes the class of a CSG node, and drops the lines that the new one has no use for.
func becomeMeshInstance(tx *Tx, n model.Node, mesh tscn.Value) {
	class, _ := model.ClassNamed("MeshInstance3D")
	holder, section := ownerOf(n, ""), tx.ownSection(n.Ref())
	keepsScript := blockout.ClassOf(n.Script()) == "" && class.Inherits(n.Script().Members().Base)
	if n.Script() != nil && !keepsScript && blockout.ClassOf(n.Script()) == "" {
		tx.Note(fmt.Sprintf("The script of %s does not fit a MeshInstance3D, so it was taken off.", n.Path()))
	}
	var dropped []tscn.Field
	for _, field := range section.Properties {
		_, ofNewClass := class.Property(field.Key)
		_, ofOldClass := holder.class.Property(field.Key)
		keep := ofNewClass && field.Key != "mesh" || isTransformLine(field.Key)
		if isMetadata(field.Key) {
			keep = !strings.HasPrefix(field.Key, "metadata/scenescope_") &&
				(keepsScript || field.Key != "metadata/_custom_type_script")
		} else if field.Key == "script" || !ofOldClass && !keep {
			keep = keepsScript
		}
		if !keep {
			dropped, section = append(dropped, field), section.WithoutProperty(field.Key)
		}
	}
	if !keepsScript {
		section = section.WithAttribute("node_paths", tscn.Value{})
	}
	holder.class, holder.script = class, nil
	tx.tree.Put(withLine(tx, section.WithAttribute("type", tscn.MakeString(class.Name())), holder, "mesh", mesh))
	tx.tree.RemoveUnused(tx.tree.Needed(&tscn.Section{Properties: dropped}))
	tx.touch(n.Ref())
}

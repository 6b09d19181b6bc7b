package extract

import (
	"context"
	"errors"
	"fmt"

	"github.com/scenescope/scenescope/extract/internal/startup"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// This file adds the nodes that scripts make when the game starts.

func (s *startUp) add(rule *startup.Rule, by, target model.Node) error {
	scope := s.scope(by, target)
	on, err := holds(rule, scope)
	for _, child := range rule.Add {
		if on && err == nil {
			err = s.addChild(target, child, scope)
		}
	}
	if on && err == nil && rule.Spheres != nil {
		err = s.addSpheres(target, rule.Spheres, scope)
	}
	return err
}

// template builds a scene from the text of its resources and nodes.
func (s *startUp) template(text string) (model.Node, error) {
	if s.templates[text] == nil {
		file := tscn.Parse(StartUpFile, "[gd_scene format=3]\n"+text)
		scene, err := s.scene.BuildExcerpt(context.Background(), file.Sections[1:]...)
		if err != nil {
			return model.Node{}, err
		}
		s.templates[text] = scene
	}
	return s.templates[text].Root(), nil
}

func (s *startUp) addTemplate(parent model.NodeID, text, name string, local geom.Transform) (model.NodeID, error) {
	template, err := s.template(text)
	if err != nil {
		return model.NoNode, err
	}
	return s.builder.AddCopy(parent, template, name, local)
}

func (s *startUp) addChild(parent model.Node, child startup.Child, scope startup.Scope) error {
	text := fmt.Sprintf("[node name=\"Added\" type=%q]\n", child.Class)
	if child.Radius.Present() {
		numbers, err := numbersOf(scope, &child.Radius)
		if err != nil {
			return err
		}
		r := max(numbers[0], 0)
		text = fmt.Sprintf("[sub_resource type=\"PlaceholderMesh\" id=\"1\"]\naabb = %s\n%smesh = SubResource(\"1\")\n",
			tscn.MakeNumbers(tscn.AABB, -r, -r, -r, 2*r, 2*r, 2*r), text)
	}
	_, err := s.addTemplate(parent.ID(), text, child.Name, geom.Identity())
	return err
}

// numbersOf evaluates expressions. One that is absent is 0.
func numbersOf(scope startup.Scope, expressions ...*startup.Expression) ([]float32, error) {
	numbers := make([]float32, len(expressions))
	for i, e := range expressions {
		if !e.Present() {
			continue
		}
		value, err := e.Value(scope)
		if err != nil {
			return nil, err
		}
		number, ok := value.Float()
		numbers[i] = float32(number)
		if !ok || numbers[i]*0 != 0 {
			return nil, fmt.Errorf("%.60s is no finite number", value.String())
		}
	}
	return numbers, nil
}

const sphereBody = `[sub_resource type="SphereMesh" id="1"]
radius = %[1]v
height = %[2]v
[sub_resource type="SphereShape3D" id="2"]
radius = %[1]v
[node name="Added" type="StaticBody3D"]
[node name="MeshInstance3D" type="MeshInstance3D" parent="."]
mesh = SubResource("1")
[node name="CollisionShape3D" type="CollisionShape3D" parent="."]
shape = SubResource("2")
`

func (s *startUp) addSpheres(parent model.Node, p *startup.Spheres, scope startup.Scope) error {
	const mostSpheres = 1_000_000
	n, err := numbersOf(scope, &p.Mode, &p.CountX, &p.CountY, &p.SpacingX, &p.SpacingY, &p.Radius, &p.Centre)
	if err != nil {
		return err
	}
	counts, radius := [2]float32{max(n[1], 1), max(n[2], 1)}, n[5]
	if counts[0]*counts[1] > mostSpheres {
		return errors.New("its pattern has more than the limit of a million spheres")
	}
	var origin geom.Vec3
	if p.Origin.Present() {
		value, err := p.Origin.Value(scope)
		if err != nil {
			return err
		}
		origin, _ = value.Vec3()
	}
	const plain = `[node name="Added" type="Node3D"]`
	holder, err := s.addTemplate(parent.ID(), plain, model.LegalName(p.Holder), geom.Identity())
	text := fmt.Sprintf(sphereBody, radius, 2*radius)
	for i, offset := range patternOffsets(int(n[0]), counts, [2]float32{max(n[3], 0), max(n[4], 0)}, n[6] != 0) {
		if err == nil {
			name := fmt.Sprintf("%s%03d", model.LegalName(p.Prefix), i)
			_, err = s.addTemplate(holder, text, name, geom.Translation(origin.Add(offset)))
		}
	}
	return err
}

// patternOffsets lists the places of a pattern about its middle, each once.
func patternOffsets(mode int, counts, spacing [2]float32, withCentre bool) (offsets []geom.Vec3) {
	const point, rowX, rowY, grid = 0, 1, 2, 4 // any other is both rows
	seen := map[geom.Vec3]bool{}
	add := func(x, y float32) {
		if at := (geom.Vec3{x, y}); !seen[at] {
			seen[at], offsets = true, append(offsets, at)
		}
	}
	along := func(axis, i int) float32 { return (float32(i) - (counts[axis]-1)/2) * spacing[axis] }
	for y := 0; mode == grid && y < int(counts[1]); y++ {
		for x := range int(counts[0]) {
			add(along(0, x), along(1, y))
		}
	}
	for x := 0; mode != point && mode != rowY && mode != grid && x < int(counts[0]); x++ {
		add(along(0, x), 0)
	}
	for y := 0; mode != point && mode != rowX && mode != grid && y < int(counts[1]); y++ {
		add(0, along(1, y))
	}
	if mode == point || withCentre {
		add(0, 0)
	}
	return offsets
}

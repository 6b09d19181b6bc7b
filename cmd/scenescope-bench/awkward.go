package main

// Each of these shapes makes some simple algorithm take quadratic time.

import "fmt"

func siblings(count int) shape {
	return func(s *sceneText) {
		s.props()
		s.root("Row", "Node3D")
		for i := range count {
			s.node(fmt.Sprint("Prop", i), "MeshInstance3D", ".", onGrid(i, count, 2), useMesh)
		}
	}
}

// chain's file grows with the square of its depth, since each node spells out its parent's path.
func chain(depth int) shape {
	return func(s *sceneText) {
		s.props()
		s.root("Chain", "Node3D")
		s.node("N", "MeshInstance3D", ".", useMesh)
		for parent := "N"; len(parent) < 2*depth-1; parent += "/N" {
			s.node("N", "MeshInstance3D", parent, at(1.5, 0.01, 0, 0.02), useMesh)
		}
	}
}

// fieldPile has all its fields on one point.
func fieldPile(count int) shape {
	return func(s *sceneText) {
		s.props()
		s.root("Pile", "Node3D")
		for i := range count {
			s.field(i, ".", at(0, 0, 0, 0))
		}
	}
}

// cutFloor is one slab, with round holes all over it.
func cutFloor(holes int) shape {
	return func(s *sceneText) {
		s.root("Floor", "CSGBox3D", "size = Vector3(100, 0.5, 100)")
		for i := range holes {
			s.node(fmt.Sprint("Hole", i), "CSGCylinder3D", ".", onGrid(i, holes, 3), subtract)
		}
	}
}

// heap has brushes that all overlap, at random places within a width and a height.
func heap(count int, class string, width, height float64, lines ...string) shape {
	return func(s *sceneText) {
		s.root("Heap", "CSGCombiner3D")
		for i := range count {
			place := at(s.between(0, width), s.between(0, height), s.between(0, width), 0)
			s.node(fmt.Sprint("Part", i), class, ".", append([]string{place}, lines...)...)
		}
	}
}

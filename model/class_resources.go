package model

import (
	"math"

	"github.com/scenescope/scenescope/model/tscn"
)

// resourceFamilies lists the resource classes whose properties are read.
func resourceFamilies() []family {
	segments := count("radial_segments", 64, 4, 256)
	flat := func(side float32, orientation int64) Table {
		return Table{
			numbers("size", tscn.Vector2, side, side), numbers("center_offset", tscn.Vector3, 0, 0, 0),
			choice("orientation", orientation, "Face X", "Face Y", "Face Z"),
		}
	}
	sections := Table{count("sections", 5, 2, 128), length("section_length", 0.2), reference("curve", "")}
	return []family{
		{names: "Resource"},
		{names: "PackedScene Mesh Shape3D Curve MeshLibrary ShaderMaterial", base: "Resource"},
		{"Curve3D", "Resource", 0, Table{
			length("bake_interval", 0.2), toggle("closed", false), toggle("up_vector_enabled", true),
		}},
		{"StandardMaterial3D ORMMaterial3D", "Resource", 0, Table{
			numbers("albedo_color", tscn.Color, 1, 1, 1, 1).within(0, 1),
			choice("transparency", 0, "Disabled", "Alpha", "Alpha scissor", "Alpha hash", "Depth pre-pass"),
			choice("cull_mode", 0, "Back", "Front", "Disabled"),
		}},
		{"MultiMesh", "Resource", 0, Table{
			reference("mesh", meshClasses), choice("transform_format", 0, "2D", "3D"), toggle("use_colors",
				false), toggle("use_custom_data", false),
			count("instance_count", 0, 0, math.Inf(1)), count("visible_instance_count", -1, -1, math.Inf(1)),
		}},

		{names: "ArrayMesh ImmediateMesh", base: "Mesh"},
		{"PlaceholderMesh", "Mesh", 0, Table{numbers("aabb", tscn.AABB, 0, 0, 0, 0, 0, 0)}},
		{"PrimitiveMesh", "Mesh", 0, Table{reference("material", ""), toggle("flip_faces", false)}},
		{names: "PointMesh", base: "PrimitiveMesh"},
		{"BoxMesh", "PrimitiveMesh", 0, Table{boxSize(1)}},
		{"PlaneMesh", "PrimitiveMesh", 0, flat(2, 1)},
		{"QuadMesh", "PrimitiveMesh", 0, flat(1, 2)},
		{"PrismMesh", "PrimitiveMesh", 0, Table{boxSize(1), number("left_to_right", 0.5)}},
		{"CylinderMesh", "PrimitiveMesh", 0, Table{
			number("top_radius", 0.5).within(0, math.Inf(1)), number("bottom_radius", 0.5).within(0,
				math.Inf(1)), length("height", 2),
			segments, toggle("cap_top", true), toggle("cap_bottom", true),
		}},
		{
			"SphereMesh", "PrimitiveMesh", 0, Table{
				length("radius", 0.5), length("height", 1), segments, count("rings", 32, 1, 256),
				toggle("is_hemisphere", false),
			},
		},
		{"CapsuleMesh", "PrimitiveMesh", 0, Table{
			length("radius", 0.5), length("height", 2), segments, count("rings", 8, 0, 256),
		}},
		{
			"TorusMesh", "PrimitiveMesh", 0, Table{
				length("inner_radius", 0.5), length("outer_radius", 1), count("rings", 64, 3, 256),
				count("ring_segments", 32, 3, 256),
			},
		},
		{"TubeTrailMesh", "PrimitiveMesh", 0, append(Table{
			length("radius", 0.5), count("radial_steps", 8, 3, 128), count("section_rings", 3, 1,
				128), toggle("cap_top", true), toggle("cap_bottom", true),
		}, sections...)},
		{
			"RibbonTrailMesh", "PrimitiveMesh", 0, append(Table{
				length("size", 1), choice("shape", 1, "Flat", "Cross"), count("section_segments", 3, 1, 128),
			}, sections...),
		},
		{"TextMesh", "PrimitiveMesh", 0, append(textLayout(16, 0.01), number("depth", 0.05))},

		{"BoxShape3D", "Shape3D", 0, Table{boxSize(1)}},
		{"SphereShape3D", "Shape3D", 0, Table{length("radius", 0.5)}},
		{"CapsuleShape3D CylinderShape3D", "Shape3D", 0, Table{length("radius", 0.5), length("height", 2)}},
		{names: "ConvexPolygonShape3D ConcavePolygonShape3D", base: "Shape3D"},
		{"HeightMapShape3D", "Shape3D", 0, Table{
			count("map_width", 2, 1, math.Inf(1)), count("map_depth", 2, 1, math.Inf(1)),
		}},
		{"SeparationRayShape3D", "Shape3D", 0, Table{length("length", 1)}},
		{"WorldBoundaryShape3D", "Shape3D", 0, Table{numbers("plane", tscn.Plane, 0, 1, 0, 0)}},

		{"BoxOccluder3D", "Resource", 0, Table{boxSize(1)}},
		{"SphereOccluder3D", "Resource", 0, Table{length("radius", 1)}},
		{"QuadOccluder3D", "Resource", 0, Table{numbers("size", tscn.Vector2, 1, 1)}},
	}
}

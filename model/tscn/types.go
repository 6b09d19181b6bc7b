package tscn

// Type is the type of a value, under its Godot 4 name.
type Type string

// The types of values. Those of Godot 3 map to the same ones.
const (
	Absent       Type = "" // the zero Value
	Null         Type = "null"
	Bool         Type = "bool"
	Int          Type = "int"
	Float        Type = "float"
	String       Type = "String" // also StringName
	NodePath     Type = "NodePath"
	Array        Type = "Array"
	Dictionary   Type = "Dictionary"
	Object       Type = "Object"
	ExtResource  Type = "ExtResource"
	SubResource  Type = "SubResource"
	ResourcePath Type = "Resource"
	Opaque       Type = "Opaque" // RID, Callable and Signal, which carry nothing in a file

	Vector2     Type = "Vector2" // also Vector2i, and so on
	Vector3     Type = "Vector3"
	Vector4     Type = "Vector4"
	Rect2       Type = "Rect2"
	Plane       Type = "Plane"
	Color       Type = "Color"
	Quaternion  Type = "Quaternion"
	AABB        Type = "AABB"
	Transform2D Type = "Transform2D"
	Basis       Type = "Basis"
	Transform3D Type = "Transform3D"
	Projection  Type = "Projection"

	PackedBytes    Type = "PackedByteArray"
	PackedInts     Type = "PackedInt32Array"   // also 64 bits
	PackedFloats   Type = "PackedFloat32Array" // also 64 bits
	PackedStrings  Type = "PackedStringArray"
	PackedVector2s Type = "PackedVector2Array"
	PackedVector3s Type = "PackedVector3Array"
	PackedVector4s Type = "PackedVector4Array"
	PackedColors   Type = "PackedColorArray"
)

// TypeNamed is the type that Godot's scripts call by a name. An Object is a [SubResource]. It gives [Absent] for a
// name that is no type of value.
func TypeNamed(name string) Type {
	switch name {
	case "bool", "int", "float", "String":
		return Type(name)
	case "StringName":
		return String
	case "Object":
		return SubResource
	case "Resource", "true", "false", "null", "nil", "inf", "inf_neg", "nan", "ExtResource", "SubResource":
		return Absent
	}
	kind, _ := typeOfWord(name)
	return kind
}

// typeOfWord gives the type that a word starts, and how many numbers it takes if that is fixed.
func typeOfWord(word string) (Type, int) {
	switch word {
	case "Transform3D", "Transform":
		return Transform3D, 12
	case "Vector3", "Vector3i":
		return Vector3, 3
	case "ExtResource", "SubResource", "NodePath", "Array", "Dictionary", "Object", "Resource":
		return Type(word), 0
	case "true", "false":
		return Bool, 0
	case "null", "nil":
		return Null, 0
	case "inf", "inf_neg", "nan":
		return Float, 0
	case "RID", "Callable", "Signal":
		return Opaque, 0
	case "Vector2", "Vector2i":
		return Vector2, 2
	case "Vector4", "Vector4i":
		return Vector4, 4
	case "Rect2", "Rect2i":
		return Rect2, 4
	case "Plane", "Color":
		return Type(word), 4
	case "Quaternion", "Quat":
		return Quaternion, 4
	case "AABB", "Rect3":
		return AABB, 6
	case "Transform2D", "Matrix32":
		return Transform2D, 6
	case "Basis", "Matrix3":
		return Basis, 9
	case "Projection":
		return Projection, 16
	}
	return packedType(word), 0
}

func packedType(word string) Type {
	switch word {
	case "PackedByteArray", "PoolByteArray", "ByteArray":
		return PackedBytes
	case "PackedInt32Array", "PackedInt64Array", "PackedIntArray", "PoolIntArray", "IntArray":
		return PackedInts
	case "PackedFloat32Array", "PackedFloat64Array", "PackedRealArray", "PoolRealArray", "FloatArray":
		return PackedFloats
	case "PackedStringArray", "PoolStringArray", "StringArray":
		return PackedStrings
	case "PackedVector2Array", "PoolVector2Array", "Vector2Array":
		return PackedVector2s
	case "PackedVector3Array", "PoolVector3Array", "Vector3Array":
		return PackedVector3s
	case "PackedVector4Array", "PoolVector4Array", "Vector4Array":
		return PackedVector4s
	case "PackedColorArray", "PoolColorArray", "ColorArray":
		return PackedColors
	}
	return Absent
}

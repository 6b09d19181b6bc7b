// Package entity puts the things that a game spawns into a scene: guards, projectiles, other players.
//
// A [Snapshot] says where one entity is and which scene shows it. A [Facade] takes snapshots and keeps
// one root for each id, and its [Population] adds those roots to a scene. Nothing here is ever saved.
package entity

import (
	"math"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// ContractVersion is the version of [Snapshot] and [Inventory]. Within a version things are only added.
const ContractVersion = 1

// Code says why a command was refused. Codes never change.
type Code string

// The reasons to refuse. UnknownEntity, InvalidCommand, InvalidTarget and InvalidValue are for whatever reads
// commands and passes them to a [Facade]; this package gives the others.
const (
	InvalidEntityID   Code = "entity_presentation_invalid_entity_id"
	InvalidPosition   Code = "entity_presentation_invalid_position"
	InvalidYaw        Code = "entity_presentation_invalid_yaw"
	InvalidVisualPath Code = "entity_presentation_invalid_visual_path"
	InvalidScale      Code = "entity_presentation_invalid_scale"
	MissingVisual     Code = "entity_presentation_missing_visual"
	InvalidVisualRoot Code = "entity_presentation_invalid_visual_root"
	UnknownEntity     Code = "entity_presentation_unknown_entity"
	InvalidCommand    Code = "entity_presentation_invalid_command"
	InvalidRotation   Code = "entity_presentation_invalid_rotation"
	InvalidTarget     Code = "entity_presentation_invalid_target"
	InvalidValue      Code = "entity_presentation_invalid_value"
)

// Refusal is the error of a command that changed nothing.
type Refusal struct {
	Code   Code
	Reason string
}

// Error is the reason, then the code in square brackets.
func (r *Refusal) Error() string { return r.Reason + " [" + string(r.Code) + "]" }

// Snapshot is the whole state of one entity. It cannot be changed, and only the zero value is invalid.
type Snapshot struct {
	id, visualPath string
	position       geom.Vec3
	yaw, scale     float32
	visible        bool
	// rotation is a quaternion, or zero for an entity that only has a yaw.
	rotation [4]float32
}

// NewSnapshot checks and captures an entity's state. The position is in the world, the yaw is in radians
// about +Y, and the visual path names a scene. The error is a *[Refusal] about the first bad argument.
func NewSnapshot(
	id string, position geom.Vec3, yaw float32, visualPath string, scale float32, visible bool,
) (Snapshot, error) {
	switch {
	case strings.TrimSpace(id) == "":
		return Snapshot{}, &Refusal{InvalidEntityID, "the id must be a name or a number"}
	case !geom.Finite(position):
		return Snapshot{}, &Refusal{InvalidPosition, "the position must be three finite numbers"}
	case !(max(yaw, -yaw) <= math.MaxFloat32):
		return Snapshot{}, &Refusal{InvalidYaw, "the yaw must be a finite number of radians"}
	case strings.TrimSpace(visualPath) == "":
		return Snapshot{}, &Refusal{InvalidVisualPath, "the scene must be a path, such as res://guard.tscn"}
	case !(scale > 0 && scale <= math.MaxFloat32):
		return Snapshot{}, &Refusal{InvalidScale, "the scale must be a finite number above 0"}
	}
	return Snapshot{id: id, visualPath: visualPath, position: position, yaw: yaw, scale: scale, visible: visible}, nil
}

// WithRotation is the snapshot with a full rotation in place of its yaw: the quaternion x, y, z, w, of any length but
// 0. The error is a *[Refusal].
func (s Snapshot) WithRotation(quaternion [4]float32) (Snapshot, error) {
	if quaternion == [4]float32{} || !geom.Finite(geom.Vec3(quaternion[:3])) || quaternion[3]*0 != 0 {
		return Snapshot{}, &Refusal{
			InvalidRotation, "the rotation must be three angles in radians, or the four numbers of a quaternion",
		}
	}
	s.rotation, s.yaw = quaternion, geom.FromQuaternion(quaternion).Euler(geom.YXZ)[1]
	return s, nil
}

// Rotation is the entity's whole rotation in the world.
func (s Snapshot) Rotation() geom.Transform {
	if s.rotation == [4]float32{} {
		return geom.AxisRotation(1, s.yaw)
	}
	return geom.FromQuaternion(s.rotation)
}

// ID names the entity for as long as the world lasts.
func (s Snapshot) ID() string { return s.id }

// Position is in the world, in metres.
func (s Snapshot) Position() geom.Vec3 { return s.position }

// Yaw is in radians about +Y. At 0 the entity faces -Z.
func (s Snapshot) Yaw() float32 { return s.yaw }

// VisualPath is the scene that shows the entity.
func (s Snapshot) VisualPath() string { return s.visualPath }

// Scale is the same on every axis.
func (s Snapshot) Scale() float32 { return s.scale }

// Visible reports whether the entity is shown.
func (s Snapshot) Visible() bool { return s.visible }

func (s Snapshot) worldFromLocal() geom.Transform {
	return s.Rotation().ScaledLocal(geom.Vec3{s.scale, s.scale, s.scale}).WithOrigin(s.position)
}

package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/model/diag"
)

func referenceRules() []Rule {
	return []Rule{
		{
			Code: "dead-node-path", Node: deadNodePaths,
			Cause: "a node path or an exported node leads to no node, and Godot leaves it null without a word",
			Cure:  "pick the node again, or clear the property",
		},
		{
			Code: "dead-track", Classes: []string{"AnimationMixer"}, Node: deadTracks,
			Cause: "an animation track names a node that is not there, so Godot skips the track",
			Cure:  "correct the track's path or the player's root_node, or delete the track",
		},
		{
			Code: "dead-gridmap-item", Classes: []string{"GridMap"}, Node: deadCells,
			Cause: "cells of a GridMap hold an item that its MeshLibrary lacks, so nothing is drawn there",
			Cure:  "put the item back into the library under its old number, or paint the cells again",
		},
		{
			Code: "dead-placeholder", Classes: []string{"InstancePlaceholder"}, Node: deadPlaceholder,
			Cause: "a placeholder's scene is not there; Godot does not update that path when the file moves",
			Cure:  "correct instance_placeholder",
		},
	}
}

// namesANode leaves out the paths that do no harm when dead, and those that have a code of their own.
func namesANode(p references.Path) bool {
	switch key := p.Setting.Key; {
	case p.Resource != nil: // nothing says where the paths in a script's own resource start
		return p.Start == nodepath.SceneRoot || p.Start == nodepath.SyncRoot
	case key == "skeleton":
		return holds(p.Holder.Properties(), "skin")
	case key == "path_node":
		return !p.Holder.Inherits("CSGPolygon3D")
	case strings.HasPrefix(key, "template_node"):
		return blockout.ClassOf(p.Holder.Script()) == ""
	}
	return !strings.HasPrefix(p.Setting.Key, "metadata/_") && isStillDeclared(p)
}

// isStillDeclared is false for a line that was left behind by a variable which the script no longer has.
func isStillDeclared(p references.Path) bool {
	members := p.Holder.Script().Members()
	_, exported := members.Exports.Find(p.Setting.Key)
	_, ofClass := classOf(p.Holder).Property(p.Setting.Key)
	return exported || ofClass || members.Base == "" || strings.HasPrefix(p.Setting.Key, "metadata/") ||
		p.Holder.Script().Mentions(p.Setting.Key)
}

func whyDead(target references.Target) string {
	if strings.HasPrefix(target.Name, "%") {
		return "no node has the unique name " + target.Name
	}
	return target.Node.Path() + " has no child " + target.Name
}

// warnDead reports a path that leads nowhere, unless a script may add the node.
func (s *Subject) warnDead(target references.Target, at diag.Location, message string) {
	if name := strings.TrimPrefix(target.Name, "%"); mayBeScripted(target.Node, []string{`"` + name + `"`}) &&
		mayBeScripted(target.Node, []string{"add_child", "reparent", "add_sibling"}) {
		s.say(diag.Note, at, message+"; a script may add it")
	} else {
		s.say(diag.Warning, at, message)
	}
}

func deadNodePaths(s *Subject) {
	for _, p := range s.finder.Paths(s.Node) {
		if target := s.finder.Target(p); target.Status == references.Missing && namesANode(p) {
			s.warnDead(target, p.Location(), fmt.Sprintf("%s is %q, but %s", p.Setting.Key, p.Written, whyDead(target)))
		}
	}
}

// deadTracks gives one finding for each missing node, however many tracks name it.
func deadTracks(s *Subject) {
	var first []references.Path
	tracks := map[references.Target]int{}
	for _, p := range s.finder.Paths(s.Node) {
		if p.Resource.Class() != "Animation" || !isTrackEnabled(p) {
			continue
		}
		if target := s.finder.Target(p); target.Status == references.Missing {
			if tracks[target] == 0 {
				first = append(first, p)
			}
			tracks[target]++
		}
	}
	for _, p := range first {
		target, at := s.finder.Target(p), p.Location()
		message := fmt.Sprintf("a track animates %q, but %s", p.Written, whyDead(target))
		if tracks[target] > 1 {
			message += fmt.Sprintf("; that goes for %d tracks", tracks[target])
		}
		if at.Line == 0 { // a binary library, which other players may use too
			at = s.line("libraries")
		}
		s.warnDead(target, at, message)
	}
}

func isTrackEnabled(p references.Path) bool {
	enabled, set := p.Resource.Value(strings.TrimSuffix(p.Setting.Key, "path") + "enabled").Bool()
	return enabled || !set
}

func deadCells(s *Subject) {
	if s.Resource("mesh_library").Class() != "MeshLibrary" {
		return
	}
	cells, count := s.Node.CellsWithoutItem(), 0
	var items []string
	for _, item := range slices.Sorted(maps.Keys(cells)) {
		items, count = append(items, fmt.Sprint(item)), count+cells[item]
	}
	if count > 0 {
		s.warn(fmt.Sprintf("its library has no item %s, so %d of its cells are empty", strings.Join(items, " or "),
			count),
			"data")
	}
}

func deadPlaceholder(s *Subject) {
	if res := s.Node.InstanceOf(); strings.HasPrefix(res, "res://") && !s.project.Exists(res) {
		s.warn("its scene " + res + " is missing, so create_instance() will give null")
	}
}

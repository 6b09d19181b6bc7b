package model

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// resolver runs the node sections of one file from top to bottom, as Godot does to instantiate it.
type resolver struct {
	*tree
	plan *plan
	finder
}

// resolve gives a scene's tree, making it if this is its first use.
func (p *plan) resolve(ctx context.Context, src *source) (*tree, error) {
	if done := src.tree.Load(); done != nil {
		return done, nil
	}
	r := &resolver{tree: &tree{src: src, file: src.file}, plan: p}
	r.nodes.Reserve(p.sizes[src].nodes)
	r.defs = make([]definition, len(src.file.Sections))
	r.bySection = slices.Repeat([]sectionNode{{id: NoNode}}, len(src.file.Sections))
	r.prepare(ctx)
	r.finder = newFinder(r.tree)
	for i, section := range src.file.Sections {
		if section.Tag != "node" {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := r.node(ctx, i, section); err != nil {
			return nil, err
		}
	}
	r.listInstances()
	src.tree.Store(r.tree)
	return r.tree, nil
}

func (r *resolver) node(ctx context.Context, i int, section *tscn.Section) error {
	parent, name := NoNode, section.Word("name")
	if r.nodes.Len() > 0 {
		var found bool
		parent, found = r.parentOf(section)
		if !section.CreatesNode() {
			r.override(i, section, parent, found)
			return nil
		}
		if !found && !r.insidePlaceholder(parent) {
			parent, name = 0, r.reparentOrphan(i, section)
		}
	}
	id, prepared := NodeID(r.nodes.Len()), r.defs != nil && r.defs[i].prepared
	if prepared {
		r.nodes.add(&r.defs[i])
	} else if err := r.create(ctx, i, section); err != nil {
		return err
	}
	r.nodes.at(id).def.name, r.bySection[i] = name, sectionNode{id, true}
	if parent != NoNode {
		r.attach(i, section, parent, id)
	}
	if !prepared {
		r.apply(id, i)
	}
	return nil
}

// create appends the node that section i makes, with all that it instances.
func (r *resolver) create(ctx context.Context, i int, section *tscn.Section) error {
	id := NodeID(r.nodes.Len())
	ext, scene := r.src.instanced(section)
	if scene != nil {
		inner, err := r.plan.resolve(ctx, scene)
		if err != nil {
			return err
		}
		if inner.nodes.Len() > 0 {
			r.nodes.appendShifted(&inner.nodes)
			r.overlay(id, i).instanceOf = ext
			return nil
		}
	}
	def := r.newDefinition(i)
	*def = definition{layer: r.layerOf(i), local: geom.Identity()}
	r.nodes.add(def)
	switch later := section.Word("instance_placeholder"); {
	case isInstance(section):
		def.class, def.instanceOf, def.placeholder = classNamed("Node3D", false), ext, true
		r.explainPlaceholder(id, i, ext)
	case later != "":
		def.class, def.instanceOf, def.placeholder = classNamed("InstancePlaceholder", false), &external{path: later},
			true
	default:
		def.class = classNamed(section.Word("type"), r.src.godot3)
		if !def.class.is("Node") {
			r.report(id, i, diag.Warning, "unknown-class",
				fmt.Sprintf(
					"the class %q is unknown, so a plain Node stands in, and its children do not inherit a transform",
					def.class.name),
				"if an extension provides the class, Godot will show more here than Scenescope can")
			def.class = classNamed("Node", false)
		}
	}
	return nil
}

func (r *resolver) newDefinition(section int) *definition {
	if r.defs == nil {
		return new(definition)
	}
	return &r.defs[section]
}

func (t *tree) layerOf(section int) layer {
	return layer{src: t.src, section: t.file.Sections[section], index: int32(section)}
}

func (r *resolver) explainPlaceholder(id NodeID, i int, ext *external) {
	if ext == nil {
		r.report(id, i, diag.Error, "missing-file",
			"the scene that this node instances is not declared, so a placeholder stands in",
			"restore its [ext_resource] line")
		return
	}
	if !ext.found {
		return // the ext_resource has been reported
	}
	if src := ext.file.source(); src.fault == nil && !src.isScene() {
		r.report(id, i, diag.Error, "not-a-scene",
			fmt.Sprintf("%s is not a scene, so a placeholder stands in", ext.path), "instance a scene or a model")
	}
}

// listInstances notes the first use of each scene, once all are resolved.
func (t *tree) listInstances() {
	t.instances = nil
	listed := map[*source]bool{}
	for i, described := range t.bySection {
		if !described.makes || t.nodes.at(described.id).def.instanceOf == nil {
			continue
		}
		ext, scene := t.src.instanced(t.file.Sections[i])
		if scene == nil && ext != nil && ext.found && ext.file.source().fault != nil {
			scene = ext.file.source() // so that its fault is collected
		}
		if scene != nil && !listed[scene] {
			listed[scene] = true
			t.instances = append(t.instances, instance{cmp.Or(scene.tree.Load(), &tree{src: scene}), described.id, i})
		}
	}
}

// instanced finds the scene that a node section instances. The source is nil if it cannot be read.
func (s *source) instanced(section *tscn.Section) (*external, *source) {
	value := section.Attribute("instance")
	if value.Type() == tscn.SubResource {
		if r := s.subs[value.ID()]; r != nil && r.builtIn != nil && r.builtIn.fault == nil {
			return &external{kind: r.Class(), path: r.path, found: true}, r.builtIn
		}
	}
	if value.Type() != tscn.ExtResource {
		return nil, nil
	}
	ext := s.externals[value.ID()]
	if ext == nil || !ext.found {
		return ext, nil
	}
	if scene := ext.file.source(); scene.isScene() {
		return ext, scene
	}
	return ext, nil
}

// overlay gives a node a definition of its own, with section i as its newest layer.
func (r *resolver) overlay(id NodeID, i int) *definition {
	shared, own := r.nodes.at(id).def, r.newDefinition(i)
	*own = *shared
	own.layer, own.prepared = r.layerOf(i), false
	own.layer.below, r.nodes.edit(id).def = &shared.layer, own
	return own
}

func (r *resolver) apply(id NodeID, section int) {
	r.nodes.at(id).def.apply(func(fault diag.Diagnostic) {
		r.findings = append(r.findings, finding{fault, id, section})
	})
}

// override applies a section to a node that is there already. If the parent is gone, Godot looks below the root
// instead.
func (r *resolver) override(i int, section *tscn.Section, parent NodeID, parentFound bool) {
	if !parentFound && r.insidePlaceholder(parent) {
		return
	}
	below := parent
	if !parentFound {
		below = 0
	}
	target, found := r.child(below, section.Word("name"))
	if !found {
		r.irregular = true
		target, found = r.ids.target(&r.nodes, section, below)
	}
	if !found {
		if !r.insidePlaceholder(parent) {
			r.report(parent, i, diag.Warning, "vanished-override",
				fmt.Sprintf("there is no node %s/%s to override any more, so these values are dropped",
					section.Word("parent"), section.Word("name")),
				"it was renamed or deleted in the instanced scene; rename it here too, or delete this section")
		}
		return
	}
	r.irregular = r.irregular || r.src.sameFile(r.nodes.at(target).def.layer.src)
	r.bySection[i].id = target
	name := r.overlay(target, i).name
	r.apply(target, i)
	if !parentFound {
		r.rename(target, orphanName(section, name))
		r.report(target, i, diag.Warning, "vanished-parent",
			fmt.Sprintf("the parent %q of this override is gone, so Godot's editor applies it to %s instead, "+
				"and renames that", section.Word("parent"), name), lostParentHint)
	}
}

const lostParentHint = "the parent was renamed or deleted, perhaps in an instanced scene; correct parent="

// reparentOrphan gives the name under which the editor hangs a node on the root when its parent is gone.
func (r *resolver) reparentOrphan(i int, section *tscn.Section) string {
	r.report(NodeID(r.nodes.Len()), i, diag.Warning, "vanished-parent",
		fmt.Sprintf("its parent %q is gone, so it hangs on the root, as in Godot's editor; an exported game drops it",
			strings.TrimPrefix(section.Word("parent"), "./")), lostParentHint)
	return orphanName(section, section.Word("name"))
}

func orphanName(section *tscn.Section, name string) string {
	return LegalName(strings.NewReplacer("/", "_", "@", "").Replace(strings.TrimPrefix(section.Word("parent"), "./")) +
		"#" + name)
}

func (r *resolver) attach(i int, section *tscn.Section, parent, id NodeID) {
	def := r.nodes.at(id).def
	if wanted := def.name; !r.claim(parent, wanted, id) {
		first, _ := r.child(parent, wanted)
		r.irregular = true
		def.name = r.freeName(parent, wanted)
		r.claim(parent, def.name, id)
		// Nodes that hang on different parts of a model that cannot be read only meet here.
		if !r.insidePlaceholder(parent) ||
			r.nodes.at(first).def.layer.section.Word("parent") == section.Word("parent") {
			r.report(id, i, diag.Warning, "duplicate-name",
				fmt.Sprintf("a sibling is already called %q, so this node was renamed, as in Godot's editor", wanted),
				"give it a name of its own")
		}
	}
	r.nodes.attach(parent, id)
	if index := section.Word("index"); index != "" {
		if position, err := strconv.ParseInt(index, 10, 64); err == nil {
			r.nodes.moveLastTo(parent, position)
			r.usesIndex = true
		}
	}
}

func (r *resolver) insidePlaceholder(id NodeID) bool { return r.nodes.at(id).def.placeholder }

func (r *resolver) report(id NodeID, section int, severity diag.Severity, code, message, hint string) {
	r.findings = append(r.findings, finding{
		diag.Diagnostic{
			Location: r.header(section), Severity: severity, Code: code, Message: message, Hint: hint,
		}, id, section,
	})
}

func (t *tree) header(section int) diag.Location { return t.file.Locate(section, tscn.Field{}) }

// LegalName is a name with the characters that Godot forbids in one turned into "_".
func LegalName(name string) string { return importer.LegalName(name) }

// minSectionsPerCore is the fewest that a goroutine is started for.
const minSectionsPerCore = 1024

// prepare decodes the nodes that their own sections describe in full, on every core. Those with any
// fault are left to the pass from top to bottom, which reports in order.
func (r *resolver) prepare(ctx context.Context) {
	count := len(r.defs)
	cores := max(1, min(runtime.GOMAXPROCS(0), count/minSectionsPerCore))
	share := func(core int) {
		for i := count * core / cores; i < count*(core+1)/cores && ctx.Err() == nil; i++ {
			r.prepareNode(i)
		}
	}
	var others sync.WaitGroup
	for core := 1; core < cores; core++ {
		others.Go(func() { share(core) })
	}
	share(0)
	others.Wait()
}

func (r *resolver) prepareNode(i int) {
	def, section := &r.defs[i], r.src.file.Sections[i]
	fail := func(diag.Diagnostic) { def.prepared = false }
	own := r.layerOf(i)
	if cached := r.plan.earlier.cachedDefinition(&own); cached != nil {
		*def = definition{layer: own, class: cached.class, prepared: true}
		def.applyCached(cached, fail)
		return
	}
	if section.Tag != "node" || isInstance(section) ||
		section.Attribute("instance_placeholder").Present() {
		return
	}
	if class := classNamed(section.Word("type"), r.src.godot3); class.is("Node") {
		*def = definition{layer: own, class: class, local: geom.Identity(), prepared: true}
		def.apply(fail)
	}
}

// cachedDefinition finds the definition that was prepared from the very same section. An edit keeps the sections
// that it does not change, so in a drag nearly every node has one. t may be nil.
func (t *tree) cachedDefinition(l *layer) *definition {
	if t == nil || int(l.index) >= len(t.defs) || t.src.godot3 != l.src.godot3 {
		return nil
	}
	if cached := &t.defs[l.index]; cached.prepared && cached.layer.section == l.section {
		return cached
	}
	return nil
}

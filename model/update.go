package model

// This file makes the next version of a scene from the last, by resolving only the sections that differ.

import (
	"context"
	"maps"
	"slices"
	"sort"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Update is [Project.Build] for a later version of the scene's file, at a cost that depends on what has changed.
//
// It differs from Build in two ways, of which [Scene.Provisional] tells. Nodes keep their ids, so a removed node leaves
// a plain Node behind that has no parent, and a node that was added, renamed or moved in the tree gets a new id at the
// end. And a resource that has not changed keeps its old line numbers, even if one above it has grown.
//
// The whole scene is built again if the change is near a fault in the file, or touches most of it.
func (s *Scene) Update(ctx context.Context, file *tscn.File) (*Scene, error) {
	return s.Reload(ctx, s.project, file)
}

// Reload is [Scene.Update] in a project that [Project.Forget] has made from the scene's. Nodes that use a changed
// resource are read again, and the instances of a changed scene are removed and added.
func (s *Scene) Reload(ctx context.Context, project *Project, file *tscn.File) (*Scene, error) {
	if project.cache == s.project.cache && !s.src.cached.isOutdated() && file.Name == s.Path() && !file.Broken() &&
		slices.EqualFunc(file.Problems, s.File().Problems, sameProblem) {
		if u := newUpdate(s, file); u.run(ctx) {
			return u.scene(project), nil
		}
	}
	return project.Build(ctx, file)
}

func sameProblem(a, b diag.Diagnostic) bool { return a.Location == b.Location && a.Code == b.Code }

// Provisional reports whether [Scene.Update] has left the scene different from the one that [Project.Build] gives.
func (s *Scene) Provisional() bool { return s.restructured || s.replacedResources }

// Restructured reports whether [Scene.Update] has left the nodes with other ids than [Project.Build] would give them.
func (s *Scene) Restructured() bool { return s.restructured }

// update is a resolver that starts from the tree of an earlier version. Each step reports false if it cannot be sure
// of the result.
type update struct {
	resolver
	from *Scene
	runs []tscn.Run
	// earlier is the number of nodes that there were, vacant ones included.
	earlier NodeID

	// gone has the old positions of the node sections that were removed, and come the new ones of those that were
	// added. A section whose header has changed is in both. revalued has the new positions of the others that changed.
	gone, come, revalued []int
	// redefined has the nodes that stay, with other values, and reordered those whose children have changed.
	redefined, reordered map[NodeID]bool
	// resourcesDiffer is set if a resource or the header of the file has changed.
	resourcesDiffer bool
}

func newUpdate(from *Scene, file *tscn.File) *update {
	old := from.tree
	next := &tree{
		src: old.src, file: file, nodes: old.nodes.fork(), bySection: old.bySection,
		irregular: old.irregular, usesIndex: old.usesIndex,
	}
	return &update{
		resolver: resolver{tree: next}, from: from, runs: tscn.Align(old.file, file), earlier: NodeID(old.nodes.Len()),
		redefined: map[NodeID]bool{}, reordered: map[NodeID]bool{},
	}
}

func (u *update) run(ctx context.Context) bool {
	u.compare()
	if (u.resourcesDiffer || u.src.hasOutdatedExternals()) && !u.replaceResources() || !u.isPartial() {
		return false
	}
	u.renumberSections()
	if !u.revalue() {
		return false
	}
	if len(u.gone)+len(u.come) > 0 && (u.irregular || !u.remove() || !u.add(ctx) || !u.orderChildren()) {
		return false
	}
	u.keepInstances()
	return u.keepFindings()
}

// compare sorts the sections that differ.
func (u *update) compare() {
	olds, news := u.from.File().Sections, u.file.Sections
	note := func(section *tscn.Section, list *[]int, position int) {
		switch section.Tag {
		case "node":
			*list = append(*list, position)
		case "connection", "editable":
		default:
			u.resourcesDiffer = true
		}
	}
	for i, j := range tscn.DifferingPositions(u.from.File(), u.file, u.runs) {
		if i >= 0 && j >= 0 && olds[i].SameHeader(news[j]) {
			note(news[j], &u.revalued, j)
			continue
		}
		if i >= 0 {
			note(olds[i], &u.gone, i)
		}
		if j >= 0 {
			note(news[j], &u.come, j)
		}
	}
}

// isPartial reports whether the root stays, and stays first, and most other nodes stay too.
func (u *update) isPartial() bool {
	root := u.position(u.from.Root().def().maker().indexIn(u.from.File()))
	// A file with problems may have resources below its nodes.
	return root >= 0 && (len(u.come) == 0 || u.come[0] > root) &&
		len(u.gone)+len(u.come) <= len(u.from.File().Sections)/2 &&
		!slices.ContainsFunc(u.file.Problems, func(d diag.Diagnostic) bool { return d.Code == "section-order" })
}

// position is where a section of the old file stands now, or -1 if it is gone.
func (u *update) position(old int) int {
	i, _ := slices.BinarySearchFunc(u.runs, old, func(r tscn.Run, old int) int { return r.Old + r.Length - 1 - old })
	if _, gone := slices.BinarySearch(u.gone, old); gone || i == len(u.runs) || u.runs[i].Old > old {
		return -1
	}
	return old - u.runs[i].Old + u.runs[i].New
}

func (u *update) renumberSections() {
	old := u.bySection
	if len(u.runs) == 1 && u.runs[0].Length == max(len(old), len(u.file.Sections)) && len(u.come) == 0 {
		return
	}
	u.bySection = slices.Repeat([]sectionNode{{id: NoNode}}, len(u.file.Sections))
	for _, run := range u.runs {
		copy(u.bySection[run.New:], old[run.Old:][:run.Length])
	}
	for _, i := range u.come {
		u.bySection[i] = sectionNode{id: NoNode}
	}
}

// keepInstances moves the first uses of scenes to their new sections, or looks for them again.
func (u *update) keepInstances() {
	stay := !slices.ContainsFunc(u.come, func(i int) bool { return isInstance(u.file.Sections[i]) })
	u.instances = slices.Clone(u.from.tree.instances)
	for i := range u.instances {
		u.instances[i].section = u.position(u.instances[i].section)
		stay = stay && u.instances[i].section >= 0
	}
	if !stay {
		u.listInstances()
	}
}

func isInstance(section *tscn.Section) bool { return section.Attribute("instance").Present() }

// keepFindings moves the findings to their new lines.
func (u *update) keepFindings() bool {
	if len(u.findings) > 0 {
		return false
	}
	for _, f := range u.from.tree.findings {
		section := u.position(f.section)
		if section < 0 || u.redefined[f.node] {
			return false
		}
		f.Line += u.header(section).Line - u.from.tree.header(f.section).Line
		f.section = section
		u.findings = append(u.findings, f)
	}
	return true
}

func (u *update) revalue() bool {
	for _, i := range u.revalued {
		if id := u.bySection[i].id; id == NoNode || !u.replaceLayer(id, u.file.Sections[i].ID(), u.layerOf(i)) {
			return false
		}
	}
	return true
}

// replaceLayer exchanges the layer of one section for one or none.
func (u *update) replaceLayer(id NodeID, section tscn.SectionID, with ...layer) (sound bool) {
	def := u.nodes.at(id).def
	layers := def.layers()
	i := slices.IndexFunc(layers, func(l layer) bool { return u.src.sameFile(l.src) && l.section.ID() == section })
	sound, u.redefined[id] = true, true
	u.nodes.edit(id).def = def.withLayers(slices.Replace(layers, i, i+1, with...),
		func(faulty *layer) { sound = sound && !u.src.sameFile(faulty.src) })
	return sound
}

// remove takes out the nodes and the overrides of the sections that are gone.
func (u *update) remove() bool {
	old, isGone := u.from.tree, map[tscn.SectionID]bool{}
	for _, i := range u.gone {
		isGone[old.file.Sections[i].ID()] = true
	}
	for _, i := range u.gone {
		section, described := old.file.Sections[i], old.bySection[i]
		switch {
		case described.id == NoNode:
			return false
		case u.nodes.at(described.id).def.layer.src == nil: // it went with a node above it
		case !described.makes:
			u.replaceLayer(described.id, section.ID())
		case section.Attribute("index").Present() || !u.vacate(described.id, isGone):
			return false
		}
	}
	for parent := range u.reordered {
		isVacant := func(id NodeID) bool { return id != 0 && u.nodes.at(id).parent == NoNode }
		if !isVacant(parent) {
			u.nodes.setChildren(parent, slices.DeleteFunc(old.nodes.children(parent), isVacant))
		}
	}
	return true
}

// vacate removes a node and all below it, unless a section that stays describes one of them.
func (u *update) vacate(top NodeID, isGone map[tscn.SectionID]bool) bool {
	old, plain := &u.from.tree.nodes, classNamed("Node", false)
	u.reordered[old.at(top).parent] = true
	for id := top; id != NoNode; id = old.after(id, top) {
		def := old.at(id).def
		if u.src.sameFile(def.layer.src) && !isGone[def.layer.section.ID()] {
			return false
		}
		vacant := &definition{name: def.name, class: plain, local: geom.Identity()}
		*u.nodes.edit(id), u.redefined[id] = link{vacant, NoNode, NoNode, NoNode, NoNode}, true
	}
	return true
}

// add resolves the new sections as if they stood at the end of the file, and checks that this makes no difference.
func (u *update) add(ctx context.Context) bool {
	u.plan, u.finder = &plan{sizes: map[*source]treeSize{}, open: []*source{u.src}}, newFinder(u.tree)
	for _, i := range u.come {
		section := u.file.Sections[i]
		if !section.Attribute("parent").Present() || section.Attribute("index").Present() && section.CreatesNode() ||
			!u.mayInstance(ctx, section) || u.node(ctx, i, section) != nil || u.irregular || u.nodes.Len() > MaxNodes {
			return false
		}
		id := u.bySection[i].id
		parent := u.nodes.at(id).parent
		if u.madeAt(parent) > i {
			return false
		}
		if id < u.earlier {
			u.redefined[id] = true
		} else if u.bySection[i].makes {
			u.reordered[parent] = true
		}
	}
	return u.withinDepthLimit()
}

// mayInstance reports whether a section instances no scene, or one that is within the limits and is no cycle.
func (u *update) mayInstance(ctx context.Context, section *tscn.Section) bool {
	_, scene := u.src.instanced(section)
	if scene == nil {
		return true
	}
	size, err := u.plan.measure(ctx, scene)
	return err == nil && scene.path != u.src.path && u.nodes.Len()+size.nodes <= MaxNodes
}

// ownMaker is the layer by which the scene's own file makes a node, or nil.
func (u *update) ownMaker(id NodeID) *layer {
	if maker := u.nodes.at(id).def.maker(); u.src.sameFile(maker.src) {
		return maker
	}
	return nil
}

// madeAt is the position of the section that brings a node into the tree.
func (u *update) madeAt(id NodeID) int {
	for u.ownMaker(id) == nil {
		id = u.nodes.at(id).parent
	}
	return u.ownMaker(id).indexIn(u.file)
}

func (u *update) withinDepthLimit() bool {
	for id := u.earlier; int(id) < u.nodes.Len(); id++ {
		depth := 0
		for above := id; above != 0; above = u.nodes.at(above).parent {
			depth++
		}
		if depth >= MaxNodeDepth {
			return false
		}
	}
	return true
}

// orderChildren moves the new children, which were attached last, to where the order of the file puts them.
func (u *update) orderChildren() bool {
	position := func(id NodeID) int {
		if maker := u.ownMaker(id); maker != nil {
			return maker.indexIn(u.file)
		}
		return -1 // those that another scene makes come first
	}
	hasIndex := func(id NodeID) bool {
		maker := u.ownMaker(id)
		return maker != nil && maker.section.Attribute("index").Present()
	}
	for parent := range u.reordered {
		children := u.nodes.children(parent)
		if u.usesIndex && slices.ContainsFunc(children, hasIndex) {
			return false
		}
		firstNew := slices.IndexFunc(children, func(id NodeID) bool { return id >= u.earlier })
		if firstNew < 0 || parent >= u.earlier {
			continue
		}
		stayed, ordered := children[:firstNew], make([]NodeID, 0, len(children))
		for _, id := range children[firstNew:] {
			at := position(id)
			before := sort.Search(len(stayed), func(i int) bool { return position(stayed[i]) > at })
			ordered, stayed = append(append(ordered, stayed[:before]...), id), stayed[before:]
		}
		u.nodes.setChildren(parent, append(ordered, stayed...))
	}
	return true
}

func (u *update) scene(project *Project) *Scene {
	from, s := u.from, u.tree.scene(project)
	s.restructured = from.restructured || len(u.reordered) > 0
	s.replacedResources = from.replacedResources || u.resourcesDiffer
	if !from.derived && !from.MayHave(selfPlaced) {
		s.world, s.kinds, s.skeletons = from.world.Fork(), from.kinds, newSkeletonCache()
		for id := NodeID(from.Len()); int(id) < s.Len(); id++ {
			s.placeNew(id)
		}
		for _, id := range slices.Sorted(maps.Keys(u.redefined)) {
			s.placeSubtree(id)
		}
	}
	if s.world.Len() == 0 || s.MayHave(selfPlaced) {
		s.computeWorldTransforms()
	}
	s.collectDiagnostics()
	return s
}

package diff

import (
	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/app/internal/scenemerge"
	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// pairing says which nodes of two scenes are the same node.
type pairing struct {
	oldOf, newOf map[model.Node]model.Node
}

func (p pairing) pair(old, n model.Node) {
	_, taken := p.newOf[old]
	if _, done := p.oldOf[n]; !taken && !done {
		p.oldOf[n], p.newOf[old] = old, n
	}
}

// pairNodes follows the renames and moves in every file of a scene, and pairs the other nodes by name.
func pairNodes(before, after *model.Scene) pairing {
	p := pairing{make(map[model.Node]model.Node, after.Len()), make(map[model.Node]model.Node, after.Len())}
	olds, news := references.In(before), references.In(after)
	displacedIn := map[[2]*tscn.File][][2]string{}
	p.pair(before.Root(), after.Root())
	for n := range after.Root().Subtree() { // parents come first
		if parent, ok := n.Parent(); ok && p.oldOf[parent] != (model.Node{}) {
			if namesake := olds.Follow(p.oldOf[parent], n.Name()); namesake.Status == references.Found {
				p.pair(namesake.Node, n)
			}
		}
		for _, files := range filePairs(p.oldOf[n], n) {
			if _, known := displacedIn[files]; !known {
				displacedIn[files] = displaced(files[0], files[1])
			}
			for _, paths := range displacedIn[files] {
				old, next := olds.Follow(p.oldOf[n], paths[0]), news.Follow(n, paths[1])
				if old.Status == references.Found && next.Status == references.Found {
					p.pair(old.Node, next.Node)
				}
			}
		}
	}
	return p
}

// filePairs gives the two versions of each scene file whose root a node is.
func filePairs(old, n model.Node) (pairs [][2]*tscn.File) {
	if old == (model.Node{}) {
		return nil
	}
	for _, next := range references.FilesRootedAt(n) {
		for _, file := range references.FilesRootedAt(old) {
			if file.Name == next.Name || file == old.Scene().File() && next == n.Scene().File() {
				pairs = append(pairs, [2]*tscn.File{file, next})
			}
		}
	}
	return pairs
}

// displaced gives the old and the new path of each node of a file that was renamed or moved.
func displaced(before, after *tscn.File) (paths [][2]string) {
	if before.Broken() || after.Broken() || before.Section("node").ID() == 0 || after.Section("node").ID() == 0 ||
		before.Equal(after) {
		return nil
	}
	old := scenetree.Open(before)
	for n := range scenetree.Open(scenemerge.Identified(before, after)).Root().Subtree() {
		if was := old.Find(n.Ref()); n.Owned() && n.Parent() != nil && was != nil && was.Parent() != nil &&
			(was.Name() != n.Name() || was.Parent().Ref() != n.Parent().Ref()) {
			paths = append(paths, [2]string{was.Path(), n.Path()})
		}
	}
	return paths
}

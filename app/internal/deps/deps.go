// Package deps follows the needs of a project's files for one another, forwards and backwards.
package deps

import (
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/scenescope/scenescope/model"
)

// Edge is one file's use of another. Depth is 1 if the file that was asked about is at one end.
type Edge struct {
	model.Use
	User  string
	Depth int
}

// Needs lists the files that one needs, through any number of others, nearest first. Each is the Path of one edge.
func Needs(project *model.Project, res string) []Edge {
	return search(res, func(user string) (edges []Edge) {
		for _, use := range project.Uses(user) {
			edges = append(edges, Edge{Use: use, User: user})
		}
		return edges
	}, func(e Edge) string { return e.Path })
}

// Index has the users of every file.
type Index map[string][]Edge

// NewIndex reads what each of some files uses, on every core.
func NewIndex(project *model.Project, files []string) Index {
	uses := make([][]model.Use, len(files))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, res := range files {
		readers.Go(func() error {
			uses[i] = project.Uses(res)
			return nil
		})
	}
	_ = readers.Wait() // no reader fails
	index := Index{}
	for i, res := range files {
		for _, use := range uses[i] {
			index[use.Path] = append(index[use.Path], Edge{Use: use, User: res})
		}
	}
	return index
}

// NeededBy lists the files that need one, through any number of others, nearest first. Each is the User of one edge.
func (index Index) NeededBy(res string) []Edge {
	return search(res, func(used string) []Edge { return index[used] }, func(e Edge) string { return e.User })
}

func search(start string, edgesOf func(string) []Edge, farEnd func(Edge) string) (found []Edge) {
	depths := map[string]int{start: 0}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range edgesOf(queue[0]) {
			if _, seen := depths[farEnd(edge)]; !seen {
				edge.Depth = depths[queue[0]] + 1
				depths[farEnd(edge)], found, queue = edge.Depth, append(found, edge), append(queue, farEnd(edge))
			}
		}
	}
	return found
}

// IsScene reports whether a file is one of Godot's own scenes, in text or binary.
func IsScene(res string) bool {
	return slices.Contains([]string{".tscn", ".scn", ".escn"}, strings.ToLower(path.Ext(res)))
}

// IsModel reports whether a file is a model that Godot imports.
func IsModel(res string) bool {
	return slices.Contains([]string{".glb", ".gltf", ".fbx", ".obj", ".blend", ".dae"}, strings.ToLower(path.Ext(res)))
}

// Scenes lists a project's own scenes.
func Scenes(project *model.Project) []string {
	return slices.DeleteFunc(project.Files(), func(res string) bool { return !IsScene(res) })
}

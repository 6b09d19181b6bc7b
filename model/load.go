package model

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Open loads a scene file from disk, within the project that [FindProject] gives for it.
func Open(ctx context.Context, name string) (*Scene, error) {
	dir, err := FindProject(name)
	if err != nil {
		return nil, err
	}
	res, err := ResPath(dir, name)
	if err != nil {
		return nil, err
	}
	return NewProject(os.DirFS(dir)).Load(ctx, res)
}

// ResPath is the res:// path of a file on disk within a project folder.
func ResPath(projectDir, name string) (string, error) {
	dir, err := filepath.Abs(projectDir)
	if err != nil {
		return "", err
	}
	file, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(dir, file)
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%s is not inside the project folder %s", name, projectDir)
	}
	return resPrefix + filepath.ToSlash(relative), nil
}

// Load builds the scene at a res:// path or a uid.
//
// An error is either the context's or a *diag.Diagnostic. If the file is damaged but some of it
// can be read, Load gives that part along with the error. Faults in other files are no error: see
// [Scene.Diagnostics].
func (p *Project) Load(ctx context.Context, name string) (*Scene, error) {
	res, inside := resolvePath(resPrefix+projectFile, name)
	if id := parseUID(name); id != 0 {
		if claimants := p.claimants(id, ""); len(claimants) > 0 {
			res, inside = claimants[len(claimants)-1], true
		}
	}
	if !inside {
		return nil, fileFault(name, "outside-project", "this is no file inside the project folder",
			"give a res:// path")
	}
	return p.source(res).scene(ctx, nil)
}

// Build is [Project.Load] for a file in memory, such as an edited one. Its name is its res:// path.
func (p *Project) Build(ctx context.Context, file *tscn.File) (*Scene, error) {
	if len(file.Sections) == 0 {
		return nil, fileFault(file.Name, "empty-file", "the file is empty", "")
	}
	p.mu.Lock()
	previous := p.edited
	p.mu.Unlock()
	src := previous
	if previous == nil || previous.file != file {
		src = p.newSource(file, previous)
	}
	p.mu.Lock()
	p.edited = src
	p.mu.Unlock()
	if previous == nil {
		return src.scene(ctx, nil)
	}
	return src.scene(ctx, previous.tree.Load())
}

func (s *source) scene(ctx context.Context, earlier *tree) (*Scene, error) {
	if s.fault != nil {
		return nil, s.fault
	}
	damage := s.file.FirstError()
	if !s.isScene() && damage == nil {
		fault := fileFault(s.path, "not-a-scene",
			fmt.Sprintf("this is a resource (%s), and not a scene", s.main.Class()), "open a .tscn that uses it")
		fault.Location = s.header(0)
		return nil, fault
	}
	plan := &plan{sizes: map[*source]treeSize{}, earlier: earlier}
	if _, err := plan.measure(ctx, s); err != nil {
		return nil, err
	}
	tree, err := plan.resolve(ctx, s)
	if err != nil {
		return nil, err
	}
	if len(tree.nodes) == 0 {
		if damage == nil {
			damage = fileFault(s.path, "scene-root", "the scene has no nodes", "add a root node")
		}
		return nil, damage
	}
	scene := &Scene{src: s, nodes: tree.nodes, saved: NodeID(len(tree.nodes))}
	if err := scene.checkDepth(); err != nil {
		return nil, err
	}
	scene.settle()
	scene.collectDiagnostics(tree)
	if damage != nil {
		return scene, damage
	}
	return scene, nil
}

func (s *Scene) checkDepth() error {
	depths := make([]int16, len(s.nodes))
	for id := 1; id < len(s.nodes); id++ {
		depths[id] = depths[s.nodes[id].parent] + 1
		if depths[id] >= MaxNodeDepth {
			fault := limit.TooDeep()
			fault.Location, fault.Hint = s.Node(NodeID(id)).Location(), "flatten the tree"
			return fault
		}
	}
	return nil
}

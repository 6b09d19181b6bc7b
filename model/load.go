package model

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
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
// An error is either the context's or a *[diag.Diagnostic]. If the file is damaged but some of it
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
		return nil, fileFault(name, "outside-project", "this is no file inside the project folder", "give a res:// path")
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
		fault := fileFault(s.path, "not-a-scene", fmt.Sprintf("this is a resource (%s), and not a scene", s.main.Class()), "open a .tscn that uses it")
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
		if depths[id] = depths[s.nodes[id].parent] + 1; depths[id] >= MaxNodeDepth {
			fault := limit.TooDeep()
			fault.Location, fault.Hint = s.Node(NodeID(id)).Location(), "flatten the tree"
			return fault
		}
	}
	return nil
}

// collector gathers the diagnostics of every file in a scene, once each, with the way there.
type collector struct {
	scene *Scene
	seen  map[*source]bool
}

func (s *Scene) collectDiagnostics(t *tree) {
	(&collector{s, map[*source]bool{}}).tree(t, 0, nil)
	if !slices.ContainsFunc(s.nodes, func(n link) bool { return n.def.class.kind&Node3D != 0 }) {
		s.diagnostics = append(s.diagnostics, diag.Diagnostic{
			Location: s.Root().Location(), Severity: diag.Note, Code: "nothing-3d",
			Message: "the scene has no 3D nodes, so its snapshot is empty", Hint: "2D and interface scenes have nothing for a 3D renderer; open a scene with Node3D nodes",
		})
	}
}

func (c *collector) tree(t *tree, root NodeID, chain []diag.Location) {
	if !c.source(t.src, chain) {
		return
	}
	for _, f := range t.findings {
		f.Path, f.Chain = c.scene.Node(root+f.node).Path(), chain
		c.scene.diagnostics = append(c.scene.diagnostics, f.Diagnostic)
	}
	for _, inner := range t.instances {
		c.tree(inner.tree, root+inner.root, slices.Concat([]diag.Location{t.src.header(inner.section)}, chain))
	}
}

// source collects a file's own diagnostics, and reports false if that has been done before.
func (c *collector) source(src *source, chain []diag.Location) bool {
	if c.seen[src] || len(chain) > 2*MaxInstanceDepth {
		return false
	}
	c.seen[src] = true
	own := src.diagnostics
	if src.fault != nil {
		own = []diag.Diagnostic{*src.fault}
	}
	for _, d := range own {
		d.Chain = chain
		c.scene.diagnostics = append(c.scene.diagnostics, d)
	}
	for _, ext := range src.declared {
		if !ext.needsReading() {
			continue
		}
		used := src.project.source(ext.path)
		c.source(used, slices.Concat([]diag.Location{src.header(ext.section)}, chain))
		if used.isScene() && ext.shapesScene() {
			c.scene.diagnostics = append(c.scene.diagnostics, diag.Diagnostic{
				Location: src.header(ext.section), Severity: diag.Warning, Code: "wrong-type", Chain: chain,
				Message: fmt.Sprintf("%s is read as a scene, and not as the %s that is needed here, so it was taken as empty", ext.path, ext.kind),
				Hint:    "in Godot, save the " + ext.kind + " to a file of its own, and use that",
			})
		}
	}
	return true
}

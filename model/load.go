package model

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
// An error is either the context's or a *diag.Diagnostic. If the file is damaged but some of it
// can be read, Load gives that part along with the error. Faults in other files are no error: see
// [Scene.Diagnostics].
func (p *Project) Load(ctx context.Context, name string) (*Scene, error) {
	res, inside := resolvePath(resPrefix+projectFile, name)
	if id := parseUID(name); id != 0 {
		if owners := p.filesWithUID(id, ""); len(owners) > 0 {
			res, inside = owners[len(owners)-1], true
		}
	}
	if !inside {
		return nil, fileFault(name, "outside-project", "this is no file inside the project folder",
			"give a res:// path")
	}
	return p.cache.file(res, nil).source().scene(ctx, p, nil)
}

// Build is [Project.Load] for a file in memory, such as an edited one. Its name is its res:// path.
func (p *Project) Build(ctx context.Context, file *tscn.File) (*Scene, error) {
	if len(file.Sections) == 0 {
		return nil, fileFault(file.Name, "empty-file", "the file is empty", "")
	}
	previous := p.lastBuilt(file.Name)
	src := previous
	if previous.file != file {
		src = newSource(p.cache.unsavedFile(), file, previous.geometry)
	}
	p.rememberBuilt(src)
	return src.scene(ctx, p, previous.tree.Load())
}

// maxRemembered is how many scenes can be edited in turn without their meshes being decoded again.
const maxRemembered = 8

// lastBuilt is the version of a file that was last given to Build, or an empty source.
func (p *Project) lastBuilt(name string) *source {
	onDisk := p.cache.file(name, nil).parsedSoFar()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, src := range p.edited {
		if src.path == name {
			return src
		}
	}
	return &source{geometry: onDisk.geometry}
}

func (p *Project) rememberBuilt(src *source) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.edited = append(slices.DeleteFunc(p.edited, func(older *source) bool { return older.path == src.path }), src)
	p.edited = slices.Delete(p.edited, 0, max(0, len(p.edited)-maxRemembered))
}

// editedGeometry is what a later project takes over of the files that were built.
func (p *Project) editedGeometry() (edited []*source) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, src := range p.edited {
		edited = append(edited, &source{path: src.path, geometry: src.geometry})
	}
	return edited
}

func (s *source) scene(ctx context.Context, project *Project, earlier *tree) (*Scene, error) {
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
	if tree.nodes.Len() == 0 {
		if damage == nil {
			damage = fileFault(s.path, "scene-root", "the scene has no nodes", "add a root node")
		}
		return nil, damage
	}
	scene := tree.scene(project)
	if err := scene.checkDepth(); err != nil {
		return nil, err
	}
	scene.computeWorldTransforms()
	scene.collectDiagnostics()
	if damage != nil {
		return scene, damage
	}
	return scene, nil
}

func (t *tree) scene(project *Project) *Scene {
	return &Scene{
		project: project, src: t.src, tree: t, nodes: t.nodes.fork(), saved: NodeID(t.nodes.Len()),
		compared: new(comparison),
	}
}

func (s *Scene) checkDepth() error {
	depths := make([]int16, s.nodes.Len())
	for id := NodeID(1); int(id) < s.Len(); id++ {
		depths[id] = depths[s.nodes.at(id).parent] + 1
		if depths[id] >= MaxNodeDepth {
			fault := limit.TooDeep()
			fault.Location, fault.Hint = s.Node(id).Location(), "flatten the tree"
			return fault
		}
	}
	return nil
}

// plan counts what a scene will hold before any of it is made, so that a scene that instances
// itself, or fans out to billions of nodes, is refused at once.
type plan struct {
	sizes map[*source]treeSize
	stack []diag.Location // the instancing lines that led to the file being counted
	open  []*source
	// earlier, if not nil, is the version of the scene that was built last.
	earlier *tree
}

type treeSize struct {
	nodes, levels int // levels of instancing
}

func (p *plan) measure(ctx context.Context, src *source) (treeSize, error) {
	size, done := p.sizes[src]
	if done {
		return size, nil
	}
	if err := ctx.Err(); err != nil {
		return size, err
	}
	p.open = append(p.open, src)
	for i, section := range src.file.Sections {
		if section.Tag != "node" {
			continue
		}
		parent := section.Attribute("parent").String()
		if len(parent) > MaxNodeDepth && strings.Count(parent, "/")+2 >= MaxNodeDepth {
			return size, p.refuse(src, i, "limit", limit.TooDeep().Message, "flatten the tree")
		}
		inner := treeSize{nodes: 1, levels: -1}
		if _, scene := src.instanced(section); scene != nil {
			var err error
			inner, err = p.measureInstance(ctx, src, i, scene)
			if err != nil {
				return size, err
			}
		}
		size = treeSize{size.nodes + max(inner.nodes, 1), max(size.levels, inner.levels+1)}
		if size.nodes > MaxNodes {
			return size, p.refuse(src, i, "limit",
				"with its instances the scene has more than the limit of 5 million nodes",
				"open a part of the level, or use a MultiMesh for what repeats")
		}
	}
	p.open = p.open[:len(p.open)-1]
	p.sizes[src] = size
	return size, nil
}

func (p *plan) measureInstance(ctx context.Context, src *source, i int, scene *source) (treeSize, error) {
	if at := slices.IndexFunc(p.open, func(s *source) bool { return s.path == scene.path }); at >= 0 {
		var loop []string
		for _, s := range p.open[at:] {
			loop = append(loop, s.path)
		}
		return treeSize{}, p.refuse(src, i, "instance-cycle", fmt.Sprintf("the scene instances itself: %s → %s",
			strings.Join(loop, " → "), scene.path), "delete this node, or instance another scene")
	}
	size, done := p.sizes[scene]
	if len(p.open)+size.levels > MaxInstanceDepth {
		return size, p.refuse(src, i, "limit", fmt.Sprintf("scenes are instanced deeper than the limit of %d levels",
			MaxInstanceDepth), "flatten some of the scenes")
	}
	if done {
		return size, nil
	}
	p.stack = append(p.stack, src.header(i))
	size, err := p.measure(ctx, scene)
	p.stack = p.stack[:len(p.stack)-1]
	return size, err
}

func (p *plan) refuse(src *source, section int, code, message, hint string) error {
	chain := slices.Clone(p.stack)
	slices.Reverse(chain)
	return &diag.Diagnostic{
		Location: src.header(section), Severity: diag.Error, Code: code, Message: message, Hint: hint, Chain: chain,
	}
}

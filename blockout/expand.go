package blockout

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/blockout/internal/place"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// expansion is one generator being run.
type expansion struct {
	*run
	Generator
	node     model.Node
	settings settings
	toolkit  bool
	template model.Node
	// limit is the most copies to make.
	limit   int
	running bool
}

func isGenerator(node model.Node) bool {
	return node.Is(model.CSGShape) && ClassOf(node.Script()).generates()
}

func (r *run) expand() {
	r.progress = map[model.NodeID]*expansion{}
	for node := range r.saved.Root().Subtree() {
		if isGenerator(node) && r.ctx.Err() == nil {
			r.result.Generators = append(r.result.Generators, r.expansionOf(node).Generator)
		}
	}
}

// expansionOf runs a generator, unless it has been started already for the sake of one that copies it.
func (r *run) expansionOf(node model.Node) *expansion {
	if e := r.progress[node.ID()]; e != nil {
		return e
	}
	e := &expansion{run: r, node: node, toolkit: fromToolkit(node.Script()), running: true}
	e.Generator = Generator{Node: node.ID(), Class: ClassOf(node.Script()), Template: model.NoNode}
	e.settings = e.read(node.Properties(), TableOf(node.Script()))
	e.limit = e.settings.count(capOption)
	r.progress[node.ID()] = e
	if obstacle := e.generate(); obstacle != "" {
		e.Instances, e.Copies, e.Summary = nil, nil, "Nothing placed: "+obstacle
	}
	e.running = false
	return e
}

// generate places the copies and adds them to the scene. If it cannot, it says why.
func (e *expansion) generate() (obstacle string) {
	obstacle = e.findTemplate()
	if obstacle != "" {
		return obstacle
	}
	if e.options.Runtime && !e.toolkit {
		return "a running game has only baked copies"
	}
	template := place.Template{Transform: e.template.Local(), Order: e.template.Pose().Order()}
	placeAll := e.spread
	if e.Class == Repeater {
		placeAll = e.repeat
	}
	obstacle = placeAll(template)
	if obstacle != "" {
		return obstacle
	}
	obstacle = e.addCopies()
	if obstacle != "" {
		return obstacle
	}
	if e.Template != model.NoNode {
		e.builder.SetVisible(e.Template, !e.settings.Bool("hide_template"))
	}
	e.noticeTraps()
	return ""
}

// fail reports what keeps the generator from running, and returns it.
func (e *expansion) fail(property string, severity diag.Severity, code, obstacle, hint string) string {
	e.report(about(e.node, property, severity, code, "this generator places nothing: "+obstacle, hint))
	return obstacle
}

func (e *expansion) findTemplate() (obstacle string) {
	property := "template_node"
	if e.toolkit {
		property = "template_node_path"
	}
	path := e.settings.Text(property)
	if node, found := e.node.Resolve(path); found && node.Is(model.Node3D) {
		e.template, e.Template = node, node.ID()
		return ""
	}
	if packed := e.settings.Resource("template_node_scene"); packed != nil && e.Class == Repeater {
		scene, err := packed.Scene(e.ctx)
		if err != nil || !scene.Root().Is(model.Node3D) {
			return e.fail("template_node_scene", diag.Error, "generator-no-template",
				fmt.Sprintf("%q is not a readable 3D scene", packed.Path()), "choose a scene whose root is a Node3D")
		}
		e.template, e.TemplateScene = scene.Root(), scene.Path()
		return ""
	}
	obstacle = "it has no template"
	if path != "" {
		obstacle = fmt.Sprintf("%s %q does not lead to a 3D node", property, path)
	}
	return e.fail(property, diag.Warning, "generator-no-template", obstacle, "point "+property+" at the node to copy")
}

// source is the template as it is to be copied: with the copies of any generator inside it.
// It reports false if that would never end.
func (e *expansion) source() (model.Node, bool) {
	nested := false
	for node := range e.template.Subtree() {
		if !isGenerator(node) {
			continue
		}
		nested = true
		if e.Template == model.NoNode {
			return e.expandedScene()
		}
		if e.expansionOf(node).running {
			return model.Node{}, false
		}
	}
	if nested {
		return e.builder.Scene().Node(e.Template), true
	}
	return e.template, true
}

func (e *expansion) expandedScene() (model.Node, bool) {
	scene := e.template.Scene()
	for outer := e.run; outer != nil; outer = outer.outer {
		if outer.saved.Path() == scene.Path() {
			return model.Node{}, false
		}
	}
	inner := &run{
		Solver: e.Solver, ctx: e.ctx, options: e.options, saved: scene, builder: scene.Derive(), result: &Result{},
		outer: e.run,
	}
	inner.expand()
	for _, d := range inner.result.Diagnostics {
		e.report(d)
	}
	return inner.builder.Scene().Root(), true
}

func (e *expansion) addCopies() (obstacle string) {
	source, finite := e.source()
	if !finite {
		return e.fail("template_node", diag.Error, "generator-copies-itself",
			"its template contains the generator itself",
			"choose a template that is beside the generator, or below it")
	}
	size := 0
	for range source.Subtree() {
		size++
	}
	if int64(size)*int64(len(e.Instances)) > int64(model.MaxNodes-e.saved.Len()-e.added) {
		return e.fail("", diag.Error, "limit", model.ErrTooManyNodes.Error(),
			"place fewer copies, or simplify the template")
	}
	e.added += size * len(e.Instances)
	e.builder.Grow(size * len(e.Instances))
	taken := map[string]bool{}
	for child := range e.node.Children() {
		taken[child.Name()] = true
	}
	e.Copies = make([]model.NodeID, 0, len(e.Instances))
	var names strings.Builder // one allocation serves them all
	names.Grow(len(e.Instances) * len(source.Name()+"_"+strconv.Itoa(len(e.Instances))))
	for number := int64(1); len(e.Copies) < len(e.Instances); number++ {
		start := names.Len()
		names.WriteString(source.Name())
		names.Write(strconv.AppendInt(append(make([]byte, 0, 16), '_'), number, 10))
		name := names.String()[start:]
		if taken[name] {
			continue
		}
		id, err := e.builder.AddCopy(e.Node, source, name, e.Instances[len(e.Copies)])
		if err != nil {
			return err.Error()
		}
		e.Copies = append(e.Copies, id)
	}
	return ""
}

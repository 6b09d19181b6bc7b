package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
)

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

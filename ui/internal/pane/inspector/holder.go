package inspector

import (
	"slices"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// holder is a node, or a resource that it uses, whose properties are being shown.
type holder struct {
	node model.Node
	// via leads from the node to the resource, as in "pattern:".
	via string
	// table lists every property, and essential those that decide where the thing is and how large.
	table, essential model.Table
	now, saved       model.Properties
	hasSaved         bool
	baseline         model.Node // the node as it is saved
}

func (c column) holderOf(n model.Node) holder {
	h := holder{node: n, table: edit.AllProperties(n), essential: edit.NodeProperties(n).Table()}
	h.now = edit.NodeProperties(n).With(slices.Concat(h.essential, h.table))
	if baseline := c.State().Baseline; baseline != nil {
		h.baseline, h.hasSaved = baseline.Lookup(n.Ref())
	}
	if h.hasSaved {
		h.saved = edit.NodeProperties(h.baseline).With(h.now.Table())
	}
	return h
}

// inner is the holder of the resource in a property. It has no properties if there is no resource.
func (h holder) inner(property string) holder {
	inner, resource := holder{node: h.node, via: h.via + property + ":"}, h.now.Resource(property)
	switch {
	case resource != nil:
		inner.table, inner.essential = edit.AllResourceProperties(resource), edit.ResourceProperties(resource).Table()
		inner.now = edit.ResourceProperties(resource).With(slices.Concat(inner.essential, inner.table))
	case property == "pattern" && blockout.ClassOf(h.node.Script()) == blockout.Repeater: // none means a grid
		inner.table, inner.essential = blockout.GridPattern.Table(), blockout.GridPattern.Table()
		inner.now = inner.now.With(inner.table)
	}
	saved := h.saved.Resource(property)
	if saved != nil && resource != nil && saved.Class() == resource.Class() &&
		saved.Script().Path() == resource.Script().Path() {
		inner.saved, inner.hasSaved = edit.ResourceProperties(saved).With(inner.now.Table()), true
	}
	return inner
}

func (h holder) isEssential(p model.Property) bool {
	_, found := h.essential.Find(p.Name)
	return found
}

// isUsed reports whether a file gives a property another value than its default.
func (h holder) isUsed(p model.Property) bool {
	setting, found := h.now.Lookup(p.Name)
	return found && !edit.SameValue(setting.Value, p.Default)
}

// differs reports whether a property has changed since the file was saved.
func (h holder) differs(name string) bool {
	return h.hasSaved && h.saved.Value(name).Present() && !edit.SameValue(h.now.Value(name), h.saved.Value(name))
}

// forEach is the edit that changes a property on every selected node that has it. The nodes are those that are
// selected now, even if a text field makes the edit later.
func (c column) forEach(h holder, name string) func(change func(*edit.Tx, model.NodeRef, string) error) edit.Edit {
	nodes, property := c.SelectedNodes(), h.via+name
	return func(change func(*edit.Tx, model.NodeRef, string) error) edit.Edit {
		return func(tx *edit.Tx) error {
			for _, n := range nodes {
				if n != h.node && (n.Added() || !tx.Value(n.Ref(), property).Present()) {
					continue
				}
				if err := change(tx, n.Ref(), property); err != nil {
					return err
				}
			}
			return nil
		}
	}
}

// setter makes the edits that give a property one content on every selected node that has it.
type setter func(edit.Content) edit.Edit

func (c column) setter(h holder, name string) setter {
	each := c.forEach(h, name)
	return func(content edit.Content) edit.Edit {
		return each(func(tx *edit.Tx, ref model.NodeRef, property string) error {
			return tx.Set(ref, property, content)
		})
	}
}

func (set setter) to(value tscn.Value) edit.Edit { return set(edit.Plain(value)) }

// mixed reports whether the selected nodes have different values of a property. Only the first few are asked.
func (c column) mixed(h holder, name string) bool {
	const most = 32
	nodes := c.SelectedNodes()
	if len(nodes) < 2 {
		return false
	}
	own := edit.ValueOf(h.node, h.via+name)
	return slices.ContainsFunc(nodes[:min(len(nodes), most)], func(n model.Node) bool {
		value := edit.ValueOf(n, h.via+name)
		return value.Present() && !edit.SameValue(value, own)
	})
}

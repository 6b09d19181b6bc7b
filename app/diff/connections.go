package diff

import (
	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
)

// connectionKey names a connection by the nodes of the new scene, where it has them.
type connectionKey struct {
	from, to model.Node
	// lost has the ends as they are written, if one leads nowhere.
	lost, signal, method string
}

type connection struct {
	references.Connection
	key connectionKey
}

func (c *nodeComparison) connectionsOf(scene *model.Scene, finder *references.Finder) (all []connection) {
	inNew := func(n model.Node) model.Node {
		if next, ok := c.newOf[n]; ok {
			return next
		}
		return n
	}
	for n := range scene.Root().Subtree() {
		for _, found := range finder.Connections(n) {
			key := connectionKey{
				inNew(found.From.Node), inNew(found.To.Node), "", found.Word("signal"),
				found.Word("method"),
			}
			if found.From.Status != references.Found || found.To.Status != references.Found {
				key.lost = found.Word("from") + ":" + found.Word("to")
			}
			all = append(all, connection{found, key})
		}
	}
	return all
}

func (c connection) words() string {
	text := c.To.Node.Path()
	if c.To.Status != references.Found {
		text = c.Word("to")
	}
	text += "." + c.key.method + "()"
	for _, attribute := range []string{"flags", "unbinds", "binds"} {
		if value := c.Attribute(attribute); value.Present() {
			text += ", " + attribute + " " + valueWords(model.Property{}, value)
		}
	}
	return text
}

func (c connection) sameOptions(other connection) bool {
	for _, attribute := range []string{"flags", "unbinds", "binds"} {
		if a, b := c.Attribute(attribute), other.Attribute(attribute); (a.Present() || b.Present()) &&
			!variant.Equal(a, b) {
			return false
		}
	}
	return true
}

func (c *nodeComparison) compareConnections(before, after *model.Scene) {
	olds, news := c.connectionsOf(before, c.finders[0]), c.connectionsOf(after, c.finders[1])
	// lacking visits those of one side that the other lacks, but for those inside an instance that came or went whole.
	lacking := func(side, other []connection, partners map[model.Node]model.Node, visit func(connection, bool)) {
		byKey := map[connectionKey]connection{}
		for _, found := range other {
			byKey[found.key] = found
		}
		for _, found := range side {
			own := found.File == found.From.Node.Scene().File()
			_, paired := partners[found.From.Node]
			if twin, ok := byKey[found.key]; (!ok || !twin.sameOptions(found)) && (own || paired) {
				visit(found, own)
			}
		}
	}
	lacking(olds, news, c.newOf, func(found connection, own bool) {
		from := found.From.Node
		c.record(NodeChange{
			Kind: Disconnected, Property: found.key.signal, Old: found.words(), Before: from, After: c.newOf[from],
		}, own)
	})
	lacking(news, olds, c.oldOf, func(found connection, own bool) {
		from := found.From.Node
		c.record(NodeChange{
			Kind: Connected, Property: found.key.signal, New: found.words(), Before: c.oldOf[from], After: from,
		}, own)
	})
}

package binres

import (
	"strconv"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Marks within the numbers of a bundle.
const (
	marked   = 1 << 30 // a parent is a path, an instance a placeholder, a property a node
	noType   = 1<<31 - 1
	nameBits = 18
)

// bundle is a PackedScene's nodes: a flat list of numbers that point into tables.
type bundle struct {
	names, variants, paths, idPaths []tscn.Value
	numbers                         []int64
	damaged                         bool

	nodes     []*tscn.Section
	ownPaths  map[int64]tscn.Value // of the nodes that have been named as parents
	pathBytes int
}

// Unbundle gives the node sections of a PackedScene, from the value of its _bundled property.
func Unbundle(value tscn.Value) ([]*tscn.Section, *diag.Diagnostic) {
	tables := value.Map()
	b := &bundle{
		names: tables["names"].Items(), variants: tables["variants"].Items(), paths: tables["node_paths"].Items(),
		idPaths: tables["id_paths"].Items(), numbers: tables["nodes"].Ints(),
		ownPaths: map[int64]tscn.Value{0: tscn.MakeString(".")},
	}
	count, _ := tables["node_count"].Int()
	if count > limit.Nodes {
		return nil, limit.Exceeded("the scene has more than the limit of 5 million nodes")
	}
	ids := tables["node_ids"].Ints()
	for i := 0; i < int(count) && !b.damaged; i++ {
		node := b.node()
		if i < len(ids) && ids[i] != 0 {
			set(node, "unique_id", tscn.MakeInt(ids[i]))
		}
		if base, ok := tables["base_scene"].Int(); i == 0 && ok {
			set(node, "instance", b.pick(b.variants, base))
		}
		b.nodes = append(b.nodes, node)
		if b.pathBytes > limit.PathBytes {
			return nil, limit.LongPaths()
		}
	}
	if b.damaged || count <= 0 {
		return nil, limit.Damaged("its list of nodes is empty, or does not fit its tables")
	}
	return b.nodes, nil
}

func set(node *tscn.Section, key string, value tscn.Value) {
	node.Attributes = append(node.Attributes, tscn.Field{Key: key, Value: value})
}

func (b *bundle) next() int64 {
	if len(b.numbers) == 0 {
		b.damaged = true
		return 0
	}
	n := b.numbers[0]
	b.numbers = b.numbers[1:]
	return n
}

func (b *bundle) pick(table []tscn.Value, i int64) tscn.Value {
	if i < 0 || i >= int64(len(table)) {
		b.damaged = true
		return tscn.MakeNull()
	}
	return table[i]
}

func (b *bundle) node() *tscn.Section {
	parent, _, class, name, instance := b.next(), b.next(), b.next(), b.next(), b.next()
	node := &tscn.Section{Tag: "node"}
	set(node, "name", b.pick(b.names, name&(1<<nameBits-1)))
	if class != noType {
		set(node, "type", b.pick(b.names, class))
	}
	if len(b.nodes) > 0 {
		b.setParent(node, parent)
	}
	if index := name>>nameBits - 1; index >= 0 {
		set(node, "index", tscn.MakeString(strconv.FormatInt(index, 10)))
	}
	if instance >= 0 && instance&marked != 0 {
		set(node, "instance_placeholder", b.pick(b.variants, instance&^marked))
	} else if instance >= 0 {
		set(node, "instance", b.pick(b.variants, instance))
	}
	for left := b.next(); left > 0 && !b.damaged; left-- {
		key, _ := b.pick(b.names, b.next()&^marked).Text()
		node.Properties = append(node.Properties, tscn.Field{Key: key, Value: b.pick(b.variants, b.next())})
	}
	var groups []tscn.Value
	for left := b.next(); left > 0 && !b.damaged; left-- {
		groups = append(groups, b.pick(b.names, b.next()))
	}
	if groups != nil {
		set(node, "groups", tscn.MakeArray(groups...))
	}
	return node
}

func (b *bundle) setParent(node *tscn.Section, parent int64) {
	switch i := parent &^ marked; {
	case parent >= 0 && i != parent:
		set(node, "parent", b.pick(b.paths, i))
		if i < int64(len(b.idPaths)) {
			set(node, "parent_id_path", b.idPaths[i])
		}
	case parent < 0 || parent >= int64(len(b.nodes)):
		b.damaged = true
	default:
		if !b.ownPaths[parent].Present() {
			path := b.nodes[parent].Word("name")
			if above := b.nodes[parent].Word("parent"); above != "." {
				path = above + "/" + path
			}
			b.ownPaths[parent], b.pathBytes = tscn.MakeString(path), b.pathBytes+2*len(path)
		}
		set(node, "parent", b.ownPaths[parent])
	}
}

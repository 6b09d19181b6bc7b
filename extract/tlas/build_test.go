package tlas

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

// randomBoxes lie on a coarse grid, so that many centres tie.
func randomBoxes(random *rand.Rand, n int) []geom.Box {
	boxes := make([]geom.Box, n)
	for i := range boxes {
		centre := geom.Vec3{float32(random.IntN(41) - 20), float32(random.IntN(5) - 2), float32(random.IntN(41) - 20)}
		boxes[i] = geom.Box{Min: centre, Max: centre}.Grown(float32(random.IntN(4)))
	}
	return boxes
}

// buildByTheRule is the renderer's build as it is stated, with a sort at every level.
func buildByTheRule(tree *Tree, boxes []geom.Box, ids []int32) int32 {
	bounds, centres := geom.EmptyBox(), geom.EmptyBox()
	for _, id := range ids {
		bounds, centres = bounds.Union(boxes[id]), centres.Including(boxes[id].Centre())
	}
	node := Node{bounds, int32(-len(tree.LeafIDs) - 1), int32(len(ids))}
	if spread := centres.Size(); len(ids) <= LeafSize {
		tree.LeafIDs = append(tree.LeafIDs, ids...)
	} else {
		axis := slices.Index(spread[:], slices.Max(spread[:]))
		slices.SortFunc(ids, func(a, b int32) int {
			return cmp.Or(cmp.Compare(boxes[a].Centre()[axis], boxes[b].Centre()[axis]), cmp.Compare(a, b))
		})
		node.Left = buildByTheRule(tree, boxes, ids[:len(ids)/2])
		node.Right = buildByTheRule(tree, boxes, ids[len(ids)/2:])
	}
	tree.Nodes = append(tree.Nodes, node)
	return int32(len(tree.Nodes) - 1)
}

func TestBuildGivesTheRenderersTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 4, 5, 8, 9, 10, 17, 100, 511, 513, 2*parallelFrom + 3} {
		boxes, ids, want := randomBoxes(random, n), make([]int32, n), &Tree{}
		for i := range ids {
			ids[i] = int32(i)
		}
		want.Root = buildByTheRule(want, boxes, ids)
		if !reflect.DeepEqual(Build(boxes), want) {
			t.Errorf("the tree over %d boxes differs", n)
		}
	}
}

func TestQueriesFindWhatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	boxes := randomBoxes(random, 700)
	tree := Build(boxes)
	for _, query := range randomBoxes(random, 300) {
		inBox, atPoint := tree.QueryBox(query, nil), tree.QueryPoint(query.Min, nil)
		for id, box := range boxes {
			if box.Overlaps(query) && !slices.Contains(inBox, int32(id)) || box.Contains(query.Min) &&
				!slices.Contains(atPoint, int32(id)) {
				t.Fatalf("the query %v missed %v", query, box)
			}
		}
		if len(atPoint) > len(boxes)/4 {
			t.Fatalf("a point has %d candidates, so the tree prunes nothing", len(atPoint))
		}
	}
}

func TestDepth(t *testing.T) {
	for n, want := range map[int]int{0: 0, 4: 1, 5: 2, 8: 2, 9: 3} {
		if got := Build(make([]geom.Box, n)).Depth(); got != want {
			t.Errorf("%d boxes: depth %d, want %d", n, got, want)
		}
	}
	if got := Build(nil).QueryPoint(geom.Vec3{}, nil); got != nil {
		t.Errorf("an empty tree gave %v", got)
	}
}

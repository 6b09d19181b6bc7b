package probe

import (
	"context"
	"math/rand/v2"

	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
)

// Verification is how a tree's answers compare with testing every box.
type Verification struct {
	Queries int
	// Wrong counts the queries whose answer lacked an entity, or had one twice.
	Wrong int
	// Candidates and Hits are sums over all the queries.
	Candidates, Hits int
}

// Verify asks a tree about points, corners and boxes: the same ones on every run. Its only error is the
// context's.
func Verify(ctx context.Context, tree *tlas.Tree, bounds []geom.Box, queries int) (v Verification, err error) {
	random := rand.New(rand.NewPCG(1, 2))
	var candidates []int32
	given := make([]int, len(bounds)) // the last query that gave each entity
	for len(bounds) > 0 && v.Queries < queries && ctx.Err() == nil {
		v.Queries++
		query, wrong := sampleQuery(random, tree.Nodes[tree.Root].Bounds, bounds[random.IntN(len(bounds))]), false
		candidates = tree.QueryBox(query, candidates[:0])
		for _, id := range candidates {
			wrong, given[id] = wrong || given[id] == v.Queries, v.Queries
		}
		for id := range bounds {
			if bounds[id].Overlaps(query) {
				v.Hits++
				wrong = wrong || given[id] != v.Queries
			}
		}
		v.Candidates += len(candidates)
		if wrong {
			v.Wrong++
		}
	}
	return v, ctx.Err()
}

// sampleQuery mostly aims at an entity, since a large level is nearly all empty space.
func sampleQuery(random *rand.Rand, whole, entity geom.Box) geom.Box {
	inside := func(b geom.Box) (p geom.Vec3) {
		for axis := range p {
			p[axis] = b.Min[axis] + random.Float32()*b.Size()[axis]
		}
		return p
	}
	p := inside(entity)
	switch random.IntN(4) {
	case 0:
		p = inside(whole)
	case 1:
		p = entity.Corner(random.IntN(8))
	case 2:
		return geom.Box{Min: p, Max: p.Add(entity.Size())}
	}
	return geom.Box{Min: p, Max: p}
}

package model

import (
	"context"
	"runtime"
	"sync"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// sectionsWorthACore is the fewest that a goroutine is started for.
const sectionsWorthACore = 1024

// prepare decodes the nodes that their own sections describe in full, on every core. Those with any
// fault are left to the pass from top to bottom, which reports in order.
func (r *resolver) prepare(ctx context.Context) {
	count := len(r.defs)
	cores := max(1, min(runtime.GOMAXPROCS(0), count/sectionsWorthACore))
	share := func(core int) {
		for i := count * core / cores; i < count*(core+1)/cores && ctx.Err() == nil; i++ {
			r.prepareNode(i)
		}
	}
	var others sync.WaitGroup
	for core := 1; core < cores; core++ {
		others.Go(func() { share(core) })
	}
	share(0)
	others.Wait()
}

func (r *resolver) prepareNode(i int) {
	def, section := &r.defs[i], r.src.file.Sections[i]
	fail := func(diag.Diagnostic) { def.prepared = false }
	own := layer{src: r.src, index: int32(i)}
	if twin := r.plan.earlier.twinOf(&own); twin != nil {
		*def = definition{layer: own, class: twin.class, prepared: true}
		def.applyLike(twin, fail)
		return
	}
	if section.Tag != "node" || section.Attribute("instance").Present() ||
		section.Attribute("instance_placeholder").Present() {
		return
	}
	if class := classNamed(section.Word("type"), r.src.godot3); class.is("Node") {
		*def = definition{layer: own, class: class, local: geom.Identity(), prepared: true}
		def.apply(fail)
	}
}

// twinOf finds the definition that was prepared from the very same section. An edit keeps the sections
// that it does not change, so in a drag nearly every node has one. t may be nil.
func (t *tree) twinOf(l *layer) *definition {
	if t == nil || int(l.index) >= len(t.defs) || t.src.godot3 != l.src.godot3 {
		return nil
	}
	if twin := &t.defs[l.index]; twin.prepared && twin.layer.section() == l.section() {
		return twin
	}
	return nil
}

package document

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/viewport"
)

// wallsScene has some 200 KB of text, 100 brushes that cut one another, and a value that tells its versions apart.
func wallsScene(version int) string {
	var text strings.Builder
	text.WriteString(strings.Replace(lensScene, "3.0", fmt.Sprint(version+1), 1))
	fmt.Fprintf(&text, "editor_description = %q\n[node name=\"Walls\" type=\"CSGCombiner3D\" parent=\".\"]\n",
		strings.Repeat("x", 200_000))
	for i := range 50 {
		fmt.Fprintf(&text,
			"[node name=\"Wall%d\" type=\"CSGBox3D\" parent=\"Walls\"]\nposition = Vector3(%d, 0, 0)\n"+
				"size = Vector3(3, 3, %v)\n", i, 3*i, 1+float64(version*(i%2))/1000)
		fmt.Fprintf(&text,
			"[node name=\"Hole\" type=\"CSGSphere3D\" parent=\"Walls/Wall%d\"]\noperation = 2\nradius = 0.9\n", i)
	}
	return text.String()
}

// liveHeap is measured at rest, since a build or a check in progress holds memory of its own.
func (o *opened) liveHeap() int64 {
	o.await("idle", o.Idle)
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools keep their contents through one collection
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// expectNoGrowth takes some steps, each of which must give a new result, and shows each as the window would.
func expectNoGrowth(t *testing.T, steps int, step func(o *opened, n int)) {
	const warmUp, slack = 10, 256 << 10
	dir := t.TempDir()
	put(t, filepath.Join(dir, "level.tscn"), wallsScene(0))
	put(t, filepath.Join(dir, "parts", "lamp.tscn"), lampScene)
	origin, err := Locate(filepath.Join(dir, "level.tscn"), "")
	if err != nil {
		t.Fatal(err)
	}
	o := openOrigin(t, origin, Options{})
	var content *viewport.Content
	var before int64
	for n := range warmUp + steps {
		if n == warmUp {
			before = o.liveHeap()
		}
		last := o.state.Result
		step(o, n+1)
		o.await("a new result", func() bool { return o.state.Result != last })
		content, o.notes = viewport.NewContent(o.state.Result.Source(), content), nil
	}
	if grown := o.liveHeap() - before; grown > slack || o.failed != nil {
		t.Errorf("%d steps grew the live heap by %d KB, from %d KB; error: %v", steps, grown>>10, before>>10, o.failed)
	}
	runtime.KeepAlive(content)
}

func TestReloadsDoNotGrowTheHeap(t *testing.T) {
	expectNoGrowth(t, 200, func(o *opened, n int) {
		if n == 3 { // a pending change is then laid over every version
			o.set(0, "Level/Lamp:omni_range=9").rest()
		}
		put(t, o.file, wallsScene(n))
		o.Reload()
	})
}

func TestALongDragDoesNotGrowTheHeap(t *testing.T) {
	expectNoGrowth(t, 600, func(o *opened, n int) {
		o.set(1, fmt.Sprintf("Level/Walls/Wall7/Hole:radius=%v", 1+float64(n)/10_000))
	})
}

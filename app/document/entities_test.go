package document

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
)

// stageUnderTest is a document, and a way to wait for a state of it.
type stageUnderTest struct {
	*Document
	t       *testing.T
	changed chan struct{}
}

func openStage(t *testing.T, origin Origin) stageUnderTest {
	changed := make(chan struct{}, 1)
	d := Open(origin, Options{Notify: func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}})
	t.Cleanup(d.Close)
	return stageUnderTest{d, t, changed}
}

func (s stageUnderTest) until(what string, reached func(State) bool) State {
	s.t.Helper()
	for {
		state, _ := s.Take()
		if state.Result != nil && reached(state) {
			return state
		}
		select {
		case <-s.changed:
		case <-time.After(time.Minute):
			s.t.Fatalf("never %s: %+v", what, state.Entities)
		}
	}
}

func (s stageUnderTest) rested() State {
	s.t.Helper()
	return s.until("at rest", func(state State) bool { return !state.Busy })
}

func TestEntitiesSurviveAReloadAndStayOutOfTheText(t *testing.T) {
	dir := t.TempDir()
	write := func(name, class string) {
		err := os.WriteFile(filepath.Join(dir, name),
			fmt.Appendf(nil, "[gd_scene format=3]\n[node name=\"Root\" type=%q]\n", class), 0o600)
		if err != nil {
			t.Fatal(err)
		}
	}
	write("level.tscn", "Node3D")
	write("guard.tscn", "StaticBody3D")
	origin, _ := Locate(filepath.Join(dir, "level.tscn"), "")
	s := openStage(t, origin)
	guard, _ := entity.NewSnapshot("g", geom.Vec3{5, 0, 0}, 0, "res://guard.tscn", 1, false)
	s.Present(guard)
	s.RemoveEntity("nobody")
	state := s.rested()
	if state.Result.Snapshot.GeometryPath(0) != "Root/Entities/g" || state.Dirty || state.Undo != "" ||
		state.Result.Saved.Len() != 1 || state.Entities.Refused[0].Code != entity.UnknownEntity {
		t.Errorf("%+v", state)
	}
	write("guard.tscn", "CSGBox3D")
	s.Reload()
	result := s.rested().Result
	if len(result.Blockout.Solids) != 1 || result.Snapshot.Geometry.Bounds[0].Centre()[0] != 5 {
		t.Errorf("after a reload: %+v", result.Snapshot.Geometry)
	}
	s.ClearEntities()
	if s.rested().Result.Scene.Len() != 1 {
		t.Error("clearing left nodes")
	}
}

func TestThePatrolPlaysAndScrubs(t *testing.T) {
	s := openStage(t, SampleOrigin("res://patrol.tscn"))
	s.OpenFeed("res://patrol.jsonl", nil)
	start := s.rested()
	f := start.Entities.Feed
	if !f.Timed || f.Live || f.End != 20 || len(start.Result.Entities) != 4 || start.Entities.Refusals != 0 {
		t.Fatalf("%+v", start.Entities)
	}
	s.Seek(6)
	later := s.rested().Result
	if len(later.Entities) != 5 || later.Snapshot.Fields.Len() != 2 ||
		later.Snapshot.FieldTLAS.Nodes[0] == start.Result.Snapshot.FieldTLAS.Nodes[0] {
		t.Errorf("at 6 s the TLAS has not followed: %v", later.Snapshot.FieldTLAS)
	}
	s.Play(500, false)
	s.until("at the end", func(state State) bool {
		return state.Entities.Feed.Now == 20 && !state.Entities.Feed.Playing
	})
	s.Seek(0)
	s.Step(true)
	s.Step(false)
	if back := s.rested(); fmt.Sprint(back.Result.Entities) != fmt.Sprint(start.Result.Entities) {
		t.Errorf("back at the start: %v", back.Result.Entities)
	}
	s.CloseFeed()
	if len(s.rested().Result.Entities) != 0 {
		t.Error("closing the feed left entities")
	}
}

func TestAFloodOnAStreamIsCoalesced(t *testing.T) {
	const lines = 2 * inboxSize
	s := openStage(t, SampleOrigin("res://patrol.tscn"))
	in, game := io.Pipe()
	s.OpenFeed("-", in)
	go func() {
		for i := range lines {
			fmt.Fprintf(game, `{"op":"present","id":1,"scene":"res://patrol_guard.tscn","position":[%d,0,0],"t":%d}`+
				"\n", i+1, i)
			if i%100 == 0 {
				fmt.Fprintln(game, "bad")
			}
		}
		_ = game.Close()
	}()
	state := s.until("at the last line", func(state State) bool {
		return len(state.Result.Entities) == 1 && state.Result.Entities[0].Position()[0] == lines
	})
	if e := state.Entities; !e.Feed.Live || e.Refusals != lines/100+1 || len(e.Refused) != refusalsKept {
		t.Errorf("%d refusals, %d kept, live %v", e.Refusals, len(e.Refused), e.Feed.Live)
	}
}

package feed

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
)

func loader(names ...string) entity.Loader {
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("[gd_scene format=3]\n[node name=\"A\" type=\"Node3D\"]\n")}
	}
	return model.NewProject(files).Load
}

func present(id string, x, t int) string {
	return fmt.Sprintf(`{"op":"present","id":%q,"scene":"res://a.tscn","position":[%d,0,0],"t":%d}`, id, x, t)
}

func describe(c Command) string {
	if c.refusal != nil {
		return fmt.Sprint(c.Line, ":", strings.TrimPrefix(string(c.refusal.Code), "entity_presentation_"))
	}
	return fmt.Sprint(c.Line, ":", c.ID)
}

func TestEachFaultOfALineHasItsCode(t *testing.T) {
	const sound = `"op":"present","id":"a","scene":"s","position":[1, 2 ,3e0]`
	for extra, want := range map[string]string{
		`"t":"soon","other":[]`: "a", `"id":7`: "7", `"id":7.0`: "7", `"id":7e2`: "700",
		`"id":9007199254740993`: "9007199254740993", `"id":"\u00e9"`: "é",
		`"id":""`: "invalid_entity_id", `"id":null`: "invalid_entity_id", `"id":[1]`: "invalid_entity_id",
		`"position":[1,2]`: "invalid_position", `"position":[1,null,2]`: "invalid_position",
		`"position":[1,1e39,2]`: "invalid_position",
		`"position":"1,2,3"`:    "invalid_position", `"position":[[1,2,3]]`: "invalid_position",
		`"yaw":"1"`: "invalid_yaw", `"yaw":1e999`: "invalid_yaw", `"scene":3`: "invalid_visual_path",
		`"scale":-1`:  "invalid_scale",
		`"visible":1`: "invalid_command", `"op":"move"`: "invalid_command", `}{`: "invalid_command",
	} {
		if got := describe(parse([]byte("{" + sound + "," + extra + "}"))); got != "0:"+want {
			t.Errorf("%s gives %s, want %s", extra, got, want)
		}
	}
	s := parse([]byte("{" + sound + "}")).Snapshot
	if s.Scale() != 1 || s.Yaw() != 0 || !s.Visible() || s.Position()[2] != 3 {
		t.Errorf("the defaults are %v", s)
	}
}

func TestOddFilesAreOrdinary(t *testing.T) {
	a, b := present("a", 0, 0), present("b", 0, 0)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b)
	for text, want := range map[string]string{
		"": "[] 0", "\ufeff" + a + "\r\n\r\n  \n" + b: "[1:a 4:b] 0", wide: "[1:a 2:b] 0",
		a + "\r\r" + b + "\r": "[1:a 3:b] 0",
		a + "\n" + b[:20]:     "[1:a] 2", a + "\nnonsense": "[1:a 2:invalid_command] 0",
		b[:20] + "\n" + a: "[1:invalid_command 2:a] 0",
		strings.Repeat("x", 3*longestLine) + "\n" + a + "\n": "[1:invalid_command 2:a] 0",
	} {
		got, r := []string{}, NewReader(iotest.OneByteReader(strings.NewReader(text)))
		err := r.Drain(t.Context(), func(c Command) { got = append(got, describe(c)) })
		if half := r.Finish(); err != nil || fmt.Sprint(got, half) != want {
			t.Errorf("%.60q gives %v %d, %v; want %s", text, got, half, err, want)
		}
	}
}

func TestFollowingSeesGrowthAndANewRun(t *testing.T) {
	name := filepath.Join(t.TempDir(), "feed.jsonl")
	file, err := os.Create(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	b := present("b", 0, 0)
	fmt.Fprint(file, present("a", 0, 0), "\n", b[:9])
	r, _ := Open(name)
	defer r.Close()
	ctx, stop := context.WithCancel(t.Context())
	var got []string
	_ = r.Follow(ctx, func(c Command) {
		switch got = append(got, describe(c)); c.ID {
		case "a":
			fmt.Fprintln(file, b[9:])
		case "b":
			_ = os.WriteFile(name, []byte(present("c", 0, 0)), 0o600)
		case "c": // on Windows this works only if the reader shares the file
			err = errors.Join(file.Close(), os.Rename(name, name+".old"),
				os.WriteFile(name, []byte(present("d", 0, 0)), 0o600))
			if err != nil {
				stop()
			}
		case "d":
			stop()
		}
	})
	if fmt.Sprint(got, err) != "[1:a 2:b 0: 1:c 0: 1:d] <nil>" {
		t.Error(got, err)
	}
}

func TestSeekingGivesWhatAFreshRunWould(t *testing.T) {
	for _, limit := range []int{History, 40} {
		random, world, refusals, wantRefusals := rand.New(rand.NewPCG(6, 7)), entity.NewFacade(loader("a.tscn")), 0, 0
		timeline := NewTimeline(world, limit, func(Refused) { refusals++ })
		var all []Command
		for i := range 300 {
			id := fmt.Sprint(random.IntN(9))
			line := present(id, i, i/3)
			if random.IntN(3) == 0 {
				line = fmt.Sprintf(`{"op":"remove","id":%s,"t":%d}`, id, i/3)
			} else if random.IntN(5) == 0 {
				line = strings.Replace(line, "a.tscn", "absent.tscn", 1)
			}
			all = append(all, parse([]byte(line)))
			timeline.Add(t.Context(), all[i])
		}
		for _, time := range append(random.Perm(100), 99) {
			timeline.Seek(t.Context(), float64(time))
			fresh := entity.NewFacade(loader("a.tscn"))
			now, _, kept := timeline.Position()
			wantRefusals = 0
			for _, c := range all {
				if c.Time <= now && c.Apply(t.Context(), fresh) != nil {
					wantRefusals++
				}
			}
			if kept > limit || limit == History && now != float64(time) ||
				!slices.Equal(world.Inventory().Entities, fresh.Inventory().Entities) {
				t.Fatalf("limit %d, at %v with %d kept: %v, want %v", limit, now, kept, world.Inventory(),
					fresh.Inventory())
			}
		}
		if refusals != wantRefusals || refusals == 0 {
			t.Errorf("%d refusals were reported, want %d", refusals, wantRefusals)
		}
	}
}

func TestStepsAndASceneThatComesLater(t *testing.T) {
	ctx, world := t.Context(), entity.NewFacade(loader())
	timeline := NewTimeline(world, History, func(Refused) {})
	for _, time := range []int{2, 5, 3, 9} {
		timeline.Add(ctx, parse([]byte(present("a", time, time))))
	}
	timeline.Seek(ctx, 5)
	back, on := timeline.Neighbour(false), timeline.Neighbour(true)
	if back != 2 || on != 9 || fmt.Sprint(timeline.Activity(2)) != "[3 1]" || world.Stats().Live != 0 {
		t.Errorf("neighbours %v and %v, activity %v", back, on, timeline.Activity(2))
	}
	world.Reload(ctx, loader("a.tscn"))
	timeline.Reload(ctx)
	if got := world.Inventory().Entities; len(got) != 1 || got[0].Position()[0] != 3 {
		t.Errorf("once the scene is there: %v", got)
	}
}

func BenchmarkRead10000(b *testing.B) {
	text := strings.Repeat(present("guard-1", 12, 3)+"\n", 10_000)
	for b.Loop() {
		_ = NewReader(strings.NewReader(text)).Drain(b.Context(), func(Command) {})
	}
}

func TestARefusedLineSaysWhatToChange(t *testing.T) {
	for line, want := range map[string]string{
		`[`:                         "each command whole on a line of its own",
		`{"op":"remove","id":"a"},`: "with no list, comma or comment",
		`{"op":"present","t":NaN}`:  "invalid character 'N'",
		`{"op":"Present"}`:          `but is "Present"`,
		`{"id":"a"}`:                "but is missing",
	} {
		if c := parse([]byte(line)); c.refusal == nil || !strings.Contains(c.refusal.Reason, want) {
			t.Errorf("%s gives %v, want %q", line, c.refusal, want)
		}
	}
}

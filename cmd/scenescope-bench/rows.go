package main

import (
	"slices"
	"time"

	"github.com/scenescope/scenescope/viewport"
)

const (
	ms = time.Millisecond
	// yardstick is what `gzip -6 -c flat_100k.tscn` takes on the machine that the targets in milliseconds are for.
	yardstick = 340 * ms
	// mostGrowth is the most that time and memory may grow by, from a scene to one ten times its size.
	mostGrowth = 12
)

// cost is what one piece of work takes. A part that is not known is 0.
type cost struct {
	wall, cpu time.Duration
	megabytes float64 // peak resident memory
}

// row is a piece of work that users wait for. Exactly one of command and work is set.
type row struct {
	name    string
	command command
	work    work
	// godot is the same work for Godot, if it has a verb.
	godot godotWork
	// The target is to be so many times faster than Godot, and to stay within a cost. A part that is 0 sets none.
	faster float64
	target cost
}

func timed(name string, w work, target time.Duration) row {
	return row{name: name, work: w, target: cost{wall: target}}
}

// beside has Godot do the same work.
func (r row) beside(godot godotWork, faster float64) row {
	r.godot, r.faster = godot, faster
	return r
}

// targets lists the commands before the work that is done in this process, which would add to their peak memory.
// level is a scene with textures, and film one with fields and a camera.
func targets(level, film string) []row {
	return slices.Concat(commandRows(level, film), editingRows(film), reloadRows(), drawingRows(level), []row{
		timed("scatter 100,000 copies", solve("spreader_100k"), 100*ms),
		timed("field TLAS over 100,000", buildTLAS(), 35*ms),
		timed("AccelAt among 100,000", accelAt(), 750*time.Nanosecond),
	})
}

func commandRows(level, film string) []row {
	open := func(verb, scene string, faster, megabytes float64) row {
		c := command{verb: verb, scene: scene}
		return row{name: c.String(), command: c, target: cost{megabytes: megabytes}}.
			beside(godotWork{verb: "open", scene: scene}, faster)
	}
	return []row{
		open("snapshot", "flat_100k", 25, 120),
		open("snapshot", "instanced_100k", 40, 0),
		open("snapshot", "instanced_1m", 40, 250),
		open("blockout", "csg_5000", 50, 0),
		open("blockout", "csg_rock", 2, 0),
		open("blockout", "csg_slab", 2, 0),
		{
			name: "render the level with every texture", command: command{"render", level, "--shading=lit"},
			target: cost{wall: 1000 * ms},
		},
		{
			name: "film at 480x270, as JSON", command: command{"film", film, "--size=480x270 --format=json"},
			target: cost{wall: 100 * ms},
		},
	}
}

func editingRows(film string) []row {
	return []row{
		timed("move a brush in csg_5000", moveBrush("csg_5000"), 16*ms).
			beside(godotWork{"move", "csg_5000", "Room55/Window"}, 0),
		timed("drag a mesh in flat_100k", move("flat_100k", "City/District500/Prop3"), 16*ms),
		timed("drag a field in flat_100k", move("flat_100k", "City/District500/Field3"), 16*ms),
		timed("resize a mesh in flat_100k", resizeMesh(), 16*ms),
		timed("drag a district in instanced_1m", move("instanced_1m", "City/District5000"), 16*ms),
		timed("rename a node in flat_100k", restructure(1, rename), 16*ms),
		timed("reparent a node in flat_100k", restructure(1, reparent), 16*ms),
		timed("delete a node in flat_100k", restructure(1, remove), 16*ms),
		timed("undo deleting a node in flat_100k", undo(1), 16*ms),
		timed("rename 1,000 nodes in flat_100k", restructure(1000, rename), 100*ms),
		timed("reparent 1,000 nodes in flat_100k", restructure(1000, reparent), 100*ms),
		timed("delete 1,000 nodes in flat_100k", restructure(1000, remove), 100*ms),
		timed("undo deleting 1,000 nodes in flat_100k", undo(1000), 100*ms),
		timed("update 100 of 10,000 entities", updateEntities(100), 2*ms),
		timed("update 10,000 entities", updateEntities(10_000), 12*ms),
		timed("change a repeater of 200 boxes", drag("repeater_200", "Level/Generator:random_seed=%d"), 10*ms),
		timed("change a spreader of 200 spheres", drag("spreader_200", "Level/Generator:seed=%d"), 10*ms),
		timed("coarse film after an edit", coarseFilm(film), 16*ms),
	}
}

// reloadRows have no target in milliseconds. What matters is that they take far less than opening the scene.
func reloadRows() []row {
	return []row{
		timed("reload a changed material in lit_100k", reload(paintFile, "roughness = 0.", false), 0),
		timed("reload a changed instance in lit_100k", reload(lampFile, "omni_range = 4.", false), 0),
		timed("reload a changed value in lit_100k", reload(cityFile, "ROuter = 2.", false), 0),
		timed("reload a changed name in lit_100k", reload(cityFile, `name="Prop1`, false), 0),
		timed("reload and merge a value in lit_100k", reload(cityFile, "ROuter = 2.", true), 0),
	}
}

func drawingRows(level string) []row {
	return []row{
		timed("first picture of the level", firstPicture(level), 300*ms),
		timed("lit 720p frame of the level", fullFrames(level, viewport.Lit), 25*ms),
		timed("lit 720p frame of triangles_1m", fullFrames("triangles_1m", viewport.Lit), 0).
			beside(godotWork{verb: "orbit", scene: "triangles_1m"}, 5),
		timed("lit 720p frame of flat_10k", fullFrames("flat_10k", viewport.Lit), 0).
			beside(godotWork{verb: "orbit", scene: "flat_10k"}, 0),
		timed("clay 720p frame of csg_500", fullFrames("csg_500", viewport.Clay), 12*ms),
		timed("clay 720p frame of flat_10k", fullFrames("flat_10k", viewport.Clay), 16*ms),
		timed("clay 720p frame of triangles_1m", fullFrames("triangles_1m", viewport.Clay), 50*ms),
		timed("moving 4K frame of flat_100k, all layers", movingFrames("flat_100k"), 33*ms),
		timed("moving 4K frame of pile_10k, all layers", movingFrames("pile_10k"), 33*ms),
		timed("pick in flat_100k", pick("flat_100k"), 16*ms),
	}
}

// tenfold is one command on a scene, and on one of the same shape and ten times the size.
type tenfold struct{ small, large command }

func tenfolds() (list []tenfold) {
	for _, scenes := range [][2]string{
		{"flat_10k", "flat_100k"}, {"instanced_100k", "instanced_1m"}, {"csg_500", "csg_5000"},
		{"siblings_10k", "siblings_100k"}, {"chain_200", "chain_2000"}, {"pile_1k", "pile_10k"},
		{"floor_100", "floor_1000"},
	} {
		for _, verb := range []string{"snapshot", "check", "render"} {
			list = append(list, tenfold{command{verb, scenes[0], ""}, command{verb, scenes[1], ""}})
		}
	}
	return list
}

// scaled is what a cost would be on a machine whose yardstick is factor times as long.
func (c cost) scaled(factor float64) cost {
	c.wall = time.Duration(float64(c.wall) * factor)
	return c
}

func (c cost) within(target cost) bool {
	return (target.wall == 0 || c.wall <= target.wall) && (target.megabytes == 0 || c.megabytes <= target.megabytes)
}

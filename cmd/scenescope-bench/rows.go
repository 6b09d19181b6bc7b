package main

import "time"

const (
	ms = time.Millisecond
	// peerYardstick is what `gzip -6 -c flat_100k.tscn` took on the machine that the peers were measured on.
	peerYardstick = 340 * ms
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
	name     string
	command  command
	work     work
	peerName string
	// The figures hold for a machine with the peers' yardstick.
	peer, target cost
}

// targets lists the commands before the work that is done in this process, which would add to their peak memory.
func targets() []row {
	process := func(c command, peer, target cost) row {
		return row{name: c.String(), command: c, peerName: "Godot", peer: peer, target: target}
	}
	step := func(name string, w work, peerName string, peer, target time.Duration) row {
		return row{name: name, work: w, peerName: peerName, peer: cost{wall: peer}, target: cost{wall: target}}
	}
	return []row{
		process(command{"snapshot", "flat_100k"}, cost{wall: 3800 * ms, megabytes: 450},
			cost{wall: 380 * ms, megabytes: 200}),
		process(command{"snapshot", "instanced_100k"}, cost{wall: 780 * ms, megabytes: 415},
			cost{wall: 160 * ms, megabytes: 120}),
		process(command{"snapshot", "instanced_1m"}, cost{wall: 12_600 * ms, megabytes: 3300},
			cost{wall: 1600 * ms, megabytes: 1000}),
		process(command{"blockout", "csg_500"}, cost{wall: 890 * ms}, cost{wall: 150 * ms}),
		process(command{"blockout", "csg_5000"}, cost{wall: 11_100 * ms, megabytes: 518},
			cost{wall: 1500 * ms, megabytes: 300}),

		step("move a brush in csg_500", moveBrush("csg_500"), "Godot", 475*ms, 16*ms),
		step("move a brush in csg_5000", moveBrush("csg_5000"), "Godot", 7000*ms, 16*ms),
		step("change a repeater of 200 boxes", drag("repeater_200", "Level/Generator:random_seed=%d"),
			"the addon, at best", 46*ms, 16*ms),
		step("change a spreader of 200 spheres", drag("spreader_200", "Level/Generator:seed=%d"), "the addon, at best",
			46*ms, 16*ms),
		step("scatter 100,000 copies", solve("spreader_100k"), "", 0, 100*ms),
		step("field TLAS over 100,000", buildTLAS(), "C#", 212*ms, 35*ms),
		step("AccelAt among 100,000", accelAt(), "C#", 1560*time.Nanosecond, 750*time.Nanosecond),
		step("720p frame of csg_500", fullFrames("csg_500"), "Godot", 37*ms, 12*ms),
		step("720p frame of flat_10k", fullFrames("flat_10k"), "Godot", 60*ms, 16*ms),
		step("720p frame of triangles_1m", fullFrames("triangles_1m"), "Godot", 239*ms, 50*ms),
		step("moving 4K frame of flat_100k, all layers", movingFrames("flat_100k"), "", 0, 33*ms),
		step("moving 4K frame of pile_10k, all layers", movingFrames("pile_10k"), "", 0, 33*ms),
		step("pick in flat_100k", pick("flat_100k"), "", 0, 16*ms),
		step("drag a mesh in flat_100k", move("flat_100k", "City/District500/Prop3"), "", 0, 16*ms),
		step("drag a field in flat_100k", move("flat_100k", "City/District500/Field3"), "", 0, 16*ms),
		step("drag a district in instanced_1m", move("instanced_1m", "City/District5000"), "", 0, 16*ms),
		step("rename a node in flat_100k", restructure(1, rename), "", 0, 16*ms),
		step("reparent a node in flat_100k", restructure(1, reparent), "", 0, 16*ms),
		step("delete a node in flat_100k", restructure(1, remove), "", 0, 16*ms),
		step("undo deleting a node in flat_100k", undo(1), "", 0, 16*ms),
		step("rename 1,000 nodes in flat_100k", restructure(1000, rename), "", 0, 100*ms),
		step("reparent 1,000 nodes in flat_100k", restructure(1000, reparent), "", 0, 100*ms),
		step("delete 1,000 nodes in flat_100k", restructure(1000, remove), "", 0, 100*ms),
		step("undo deleting 1,000 nodes in flat_100k", undo(1000), "", 0, 100*ms),
		step("update 100 of 10,000 entities", updateEntities(100), "", 0, 2*ms),
		step("update 10,000 entities", updateEntities(10_000), "", 0, 12*ms),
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
			list = append(list, tenfold{command{verb, scenes[0]}, command{verb, scenes[1]}})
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
	return c.wall <= target.wall && (target.megabytes == 0 || c.megabytes <= target.megabytes)
}

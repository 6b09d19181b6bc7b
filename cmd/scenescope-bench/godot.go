package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

//go:embed godot.gd
var godotScript []byte

const godotScriptName = "time_godot.gd"

// godotWork is what Godot does beside a row: one of the script's verbs, on a scene, and perhaps on a node of it.
type godotWork struct{ verb, scene, node string }

// errNoDisplay says why Godot's frames are not timed.
var errNoDisplay = errors.New("no display")

// sampler starts Godot afresh for each sample, since it keeps what it has loaded.
func (w godotWork) sampler(ctx context.Context, program string, p project) (sampler, error) {
	line := []string{program, "--path", string(p), "--script", filepath.Join(string(p), godotScriptName)}
	task := []string{"--", w.verb, "res://" + w.scene + ".tscn", w.node}
	if w.verb != "orbit" {
		line = slices.Concat(line, []string{"--headless"}, task)
		return func() (cost, error) { return timeGodot(ctx, line) }, nil
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		if _, err := exec.LookPath("xvfb-run"); err != nil {
			return nil, errNoDisplay
		}
		line = append([]string{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"}, line...)
	}
	result, err := p.build(ctx, w.scene)
	if err != nil {
		return nil, err
	}
	home := viewport.NewContent(result.Source(), nil).Home(camera.Default(), frameSize())
	point := func(v geom.Vec3) string { return fmt.Sprintf("%f,%f,%f", v[0], v[1], v[2]) }
	line = slices.Concat(line, []string{
		"--rendering-driver", "opengl3", "--rendering-method", "gl_compatibility", "--audio-driver", "Dummy",
		"--disable-vsync", "--resolution", fmt.Sprintf("%dx%d", frameSize().X, frameSize().Y),
	}, task[:3], []string{point(home.Eye()), point(home.Target), fmt.Sprint(home.FOV)})
	return func() (cost, error) { return timeGodot(ctx, line) }, nil
}

// timeGodot gives the time that the script reports. It ends by killing its process, so the exit code is no guide.
func timeGodot(ctx context.Context, line []string) (cost, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute) // a script that fails never quits
	defer cancel()
	cmd := exec.CommandContext(ctx, line[0], line[1:]...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), "LIBGL_ALWAYS_SOFTWARE=1"), time.Second
	printed, err := cmd.CombinedOutput()
	reported := regexp.MustCompile(`(?m)^microseconds=(\d+)`).FindSubmatch(printed)
	if reported == nil {
		tail := printed[max(0, len(printed)-2000):]
		return cost{}, errors.Join(fmt.Errorf("%s reported no time:\n%s", cmd, tail), err)
	}
	wall, err := time.ParseDuration(string(reported[1]) + "us")
	return cost{wall: wall, megabytes: peakMegabytes(cmd.ProcessState)}, err
}

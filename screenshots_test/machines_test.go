//go:build cgo && linux && !nogui

package screenshots_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/viewport/camera"
)

// This file runs the real program on the kinds of desktop that users have.

func (s *screen) configure(text string) {
	writeFile(s.t, filepath.Join(s.config, "settings.json"), text)
}

// run runs a tool that sets the X server up, or skips the test if the tool is missing.
func (s *screen) run(input, name string, args ...string) {
	s.t.Helper()
	needProgram(s.t, name)
	tool := s.start(name, args...)
	tool.Stdin = strings.NewReader(input)
	if err := tool.Run(); err != nil {
		s.t.Fatalf("%s: %v", name, err)
	}
}

func needProgram(t testing.TB, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skipf("it needs %s, which `make test` installs", name)
	}
}

func TestTheRealProgramOnOtherDesktops(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program and drives it in real time")
	}
	program := realProgram(t)
	for name, try := range map[string]func(*testing.T, string){
		"depths and no shared memory": tryDepths, "keyboard layouts": tryLayouts, "200% scale": tryTwiceTheScale,
		"a failing GPU": tryAFailingGPU, "a crash with two tabs": tryACrash, "Wayland": tryWayland,
	} {
		t.Run(name, func(t *testing.T) { try(t, program) })
	}
}

func tryDepths(t *testing.T, program string) {
	thumbnail, want := image.Pt(280, 330), newDesk(t).window.Canvas().Image()
	for _, server := range []string{"16", "30", "24 -extension MIT-SHM", "16 -extension MIT-SHM"} {
		t.Run(server, func(t *testing.T) {
			s := newScreen(t, "1280x800x"+server[:2], strings.Fields(server)[1:]...)
			s.env = append(s.env, withoutOpenGL)
			s.configure(`{"width": 1280, "height": 800, "renderer": "cpu"}`)
			s.launch(program)
			s.await("the right colours", func() bool {
				const tolerance = 8 // a step of five bits
				for x, got := range s.strip(thumbnail) {
					c := want.RGBAAt(thumbnail.X+x, thumbnail.Y)
					if max(max(got.R, c.R)-min(got.R, c.R), max(got.G, c.G)-min(got.G, c.G),
						max(got.B, c.B)-min(got.B, c.B)) > tolerance {
						return false
					}
				}
				return true
			})
		})
	}
}

// withoutOpenGL leaves EGL no driver to find.
const withoutOpenGL = "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent"

// X11's codes for some places on the keyboard, named as on an American one.
const keyCtrl, keyQ, keyW, keyS, keyZ, key7, keyF2, keyDown = "37", "24", "25", "39", "52", "16", "68", "116"

func rememberedCamera(t *testing.T, s *screen, scene string) camera.Camera {
	prefs, err := settings.Load(s.config)
	if err != nil {
		t.Fatal(err)
	}
	return prefs.Camera(scene)
}

// keyboard is a layout, with the places of its Z and its Q, and what it types at the place of the American W.
type keyboard struct{ layout, undo, quit, typed string }

func russianKeyboard() keyboard { return keyboard{"ru", keyZ, keyQ, "ц"} }

// useShortcuts renames, saves, undoes, saves again, looks from the top and quits, all by the places of the keys.
func useShortcuts(s *screen, running *exec.Cmd, scene string, k keyboard) {
	before := readFile(s.t, scene)
	chord := func(code string) { s.do("keydown", keyCtrl, "key", code, "keyup", keyCtrl) }
	s.awaitIdle(running)
	for _, code := range []string{keyDown, keyDown, keyF2, keyW} {
		s.do("key", code)
		s.awaitIdle(running)
	}
	chord(keyS)
	s.await("Ctrl+S to save", func() bool { return strings.Contains(readFile(s.t, scene), `"`+k.typed+`"`) })
	chord(k.undo)
	chord(keyS)
	s.await("Ctrl+Z to undo", func() bool { return readFile(s.t, scene) == before })
	s.do("key", key7)
	s.awaitIdle(running)
	chord(k.quit)
	if err := running.Wait(); err != nil {
		s.t.Errorf("it quit with %v", err)
	}
}

func tryLayouts(t *testing.T, program string) {
	const keyA = "38"
	for _, k := range []keyboard{russianKeyboard(), {"fr", keyW, keyA, "z"}} {
		t.Run(k.layout, func(t *testing.T) {
			s, scene := newScreen(t, "1600x1000x24"), sampleOnDisk(t, "courtyard.tscn")
			s.do("key", "shift") // the server takes a layout only for a keyboard that has been used
			s.run("", "setxkbmap", k.layout)
			running := s.launch(program, scene)
			s.focus("courtyard")
			s.awaitPicture(image.Pt(560, 300))
			useShortcuts(s, running, scene, k)
			if c := rememberedCamera(t, s, scene); c.View() != camera.Top {
				t.Errorf("the key of the 7 left the camera at %+v", c)
			}
		})
	}
}

func tryTwiceTheScale(t *testing.T, program string) {
	s := newScreen(t, "2560x1440x24")
	s.run("Xft.dpi: 192\n", "xrdb", "-nocpp")
	running := s.launch(program)
	window := s.focus("Scenescope")
	s.awaitIdle(running)
	var x, y, width, height int
	geometry := strings.Fields(s.do("getwindowgeometry", "--shell", window))
	_, err := fmt.Sscanf(strings.Join(geometry[1:], " "), "X=%d Y=%d WIDTH=%d HEIGHT=%d", &x, &y, &width, &height)
	if err != nil || x < 0 || y < 0 || x+width > 2560 || y+height > 1440 || width < 2000 {
		t.Errorf("the window is at %q: %v", geometry, err)
	}
}

func tryAFailingGPU(t *testing.T, program string) {
	s, scene := newScreen(t, "1600x1000x24"), sampleOnDisk(t, "courtyard.tscn")
	s.env = append(s.env, withoutOpenGL)
	s.configure(`{"renderer": "gpu"}`)
	var printed bytes.Buffer
	running := s.start(program, scene, "--set", "Courtyard/Tower:radius=4.25")
	running.Stderr = &printed
	if err := running.Start(); err != nil {
		t.Fatal(err)
	}
	s.await("the message", func() bool {
		return s.start("xdotool", "search", "--onlyvisible", "--all", "--pid", strconv.Itoa(running.Process.Pid),
			"--name", "^Scenescope$").Run() == nil
	})
	s.awaitIdle(running)
	s.focus("^Scenescope$")
	s.do("key", "Escape")
	err := running.Wait()
	kept := document.FindRecoveries(filepath.Join(s.config, "recovery"))
	if err == nil || len(kept) != 1 || !bytes.Contains(kept[0].Edited, []byte("radius = 4.25")) ||
		!strings.Contains(printed.String(), "have been kept") {
		t.Errorf("it ended with %v, kept %d scenes, and printed %q", err, len(kept), printed.String())
	}
}

func tryACrash(t *testing.T, program string) {
	s, courtyard := newScreen(t, "1600x1000x24"), sampleOnDisk(t, "courtyard.tscn")
	patrol := filepath.Join(filepath.Dir(courtyard), "patrol.tscn")
	running := s.launch(program, courtyard, "--set", "Courtyard/Tower:radius=4.25")
	s.chooseFile("ctrl+o", "Open File", patrol)
	s.focus("patrol.tscn - Scenescope")
	s.awaitIdle(running)
	s.do("key", "Down", "Down", "Delete")
	s.await("both recovery files", func() bool {
		files, _ := filepath.Glob(filepath.Join(s.config, "recovery", "*.json")) // the pattern is sound
		return len(files) == 2
	})
	_, _ = running.Process.Kill(), running.Wait() // it has been killed

	running = s.launch(program)
	s.focus("^Scenescope$")
	for _, keys := range []string{"Return", "ctrl+q", "Return", "Return"} { // recover, quit, save, save
		s.awaitIdle(running)
		s.do("key", keys)
	}
	if err := running.Wait(); err != nil || strings.Contains(readFile(t, patrol), `name="Yard"`) {
		t.Errorf("the second scene's change was not recovered: %v", err)
	}
	expectOnce(t, courtyard, "radius = 4.25")
}

// tryWayland runs Weston in a window of the X server, with a Russian layout.
func tryWayland(t *testing.T, program string) {
	needProgram(t, "weston")
	s, scene, sockets := newScreen(t, "1280x800x24"), sampleOnDisk(t, "courtyard.tscn"), t.TempDir()
	s.env = append(s.env, "XDG_RUNTIME_DIR="+sockets)
	s.do("key", "shift")
	s.run("", "setxkbmap", "ru")
	s.launch("weston", "--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so", "--no-config",
		"--width=1280", "--height=800", "--socket=w", "--log="+filepath.Join(sockets, "log"))
	s.do("windowfocus", "--sync", s.do("search", "--sync", "--onlyvisible", "--class", "weston"))
	s.await("Weston's socket", func() bool {
		_, err := os.Stat(filepath.Join(sockets, "w"))
		return err == nil
	})
	s.configure(fmt.Sprintf(`{"scenes": [{"file": %q, "camera": {"pitch": 0.5, "distance": 40, "fov": 45}}]}`, scene))
	running := s.start(program, scene)
	running.Env = append(slices.Clone(s.env), "WAYLAND_DISPLAY=w", "DISPLAY=")
	if err := running.Start(); err != nil {
		t.Fatal(err)
	}
	s.awaitPicture(image.Pt(560, 300))
	s.awaitIdle(running)
	s.do("mousemove", "640", "500", "sleep", "0.1", "click", "5")
	useShortcuts(s, running, scene, russianKeyboard())
	const afterOneNotch = 40 * 1.15
	if c := rememberedCamera(t, s, scene); c.View() != camera.Top ||
		math.Abs(float64(c.Distance)-afterOneNotch) > 0.01 {
		t.Errorf("the camera is %+v", c)
	}
}

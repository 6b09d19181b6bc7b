//go:build cgo && linux && !nogui

package screenshots_test

import (
	"bufio"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// screen is an X server of the test's own, with the real program on it.
type screen struct {
	t   testing.TB
	env []string
	// config is the program's configuration folder, and pixels the file that the server keeps the screen in.
	config, pixels string
}

func (s *screen) start(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), name, args...)
	cmd.Env, cmd.Stderr = s.env, os.Stderr
	return cmd
}

// newScreen takes a size and depth such as 1600x1000x24, and more arguments for the server.
func newScreen(t testing.TB, size string, more ...string) *screen {
	s := &screen{t: t, config: t.TempDir(), pixels: filepath.Join(t.TempDir(), "Xvfb_screen0")}
	s.env = append(os.Environ(), "WAYLAND_DISPLAY=", "GSETTINGS_BACKEND=memory", "NO_AT_BRIDGE=1", "LANG=C.UTF-8",
		"LC_ALL=C.UTF-8",
		"SCENESCOPE_CONFIG="+s.config, "XDG_DATA_HOME="+t.TempDir(), "XDG_RUNTIME_DIR="+t.TempDir())
	server := s.start("Xvfb", append([]string{
		"-displayfd", "1", "-screen", "0", size, "-fbdir", filepath.Dir(s.pixels), "-nolisten", "tcp", "-noreset",
	}, more...)...)
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("no Xvfb here; `make test` installs it")
	}
	t.Cleanup(func() { _ = server.Wait() }) // it is interrupted
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(number))
	return s
}

func (s *screen) do(args ...string) string {
	s.t.Helper()
	out, err := s.start("timeout", append([]string{"60", "xdotool"}, args...)...).Output()
	if err != nil {
		s.t.Fatalf("xdotool %s: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

// focus waits for a window with a title, and gives it the keyboard.
func (s *screen) focus(title string) string {
	s.t.Helper()
	window := s.do("search", "--sync", "--onlyvisible", "--limit", "1", "--name", title)
	s.do("windowfocus", "--sync", window)
	return window
}

// await waits for a condition, and does nothing to bring it about.
func (s *screen) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(2 * patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *screen) has(title string) func() bool {
	return func() bool { return s.start("xdotool", "search", "--onlyvisible", "--name", title).Run() == nil }
}

// awaitStill waits until the screen has stopped changing, but for a blinking caret.
func (s *screen) awaitStill() {
	s.t.Helper()
	const looks, caretBytes = 25, 400
	var last string
	still := 0
	s.await("the screen to come to rest", func() bool {
		now, changed := readFile(s.t, s.pixels), 0
		for i := range min(len(now), len(last)) {
			if now[i] != last[i] {
				changed++
			}
		}
		last, still = now, still+1
		if changed > caretBytes {
			still = 0
		}
		return still > looks
	})
}

// strip reads 200 pixels of the screen, to the right of a point. The server's file is in XWD format.
func (s *screen) strip(at image.Point) (pixels [200]color.RGBA) {
	file, err := os.Open(s.pixels)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = file.Close() }() // only read
	var header [25]uint32
	const size, bitsPerPixel, bytesPerLine, redMask, colours = 0, 11, 12, 14, 19
	if err := binary.Read(file, binary.BigEndian, &header); err != nil {
		s.t.Fatal(err)
	}
	width := int(header[bitsPerPixel] / 8)
	data := make([]byte, width*len(pixels)+2)
	start := int(header[size]+12*header[colours]) + at.Y*int(header[bytesPerLine]) + at.X*width
	if _, err := file.ReadAt(data, int64(start)); err != nil {
		s.t.Fatal(err)
	}
	for i := range pixels {
		channel := func(mask uint32) uint8 {
			return uint8(uint64(binary.LittleEndian.Uint32(data[i*width:])&mask) * 255 / uint64(mask))
		}
		pixels[i] = color.RGBA{channel(header[redMask]), channel(header[redMask+1]), channel(header[redMask+2]), 255}
	}
	return pixels
}

// awaitPicture waits until a strip has more colours than any panel has.
func (s *screen) awaitPicture(at image.Point) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		colours := map[color.RGBA]bool{}
		for _, pixel := range s.strip(at) {
			colours[pixel] = true
		}
		if len(colours) > 20 {
			return
		}
	}
	s.t.Fatal("no picture came")
}

func (s *screen) launch(program string, args ...string) *exec.Cmd {
	running := s.start(program, args...)
	if err := running.Start(); err != nil {
		s.t.Fatal(err)
	}
	return running
}

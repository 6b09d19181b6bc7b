// Package settings is what the window remembers between runs. It belongs to the application.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

const (
	format   = "scenescope.settings"
	version  = 1
	fileName = "settings.json"

	recentShown = 10
	scenesKept  = 200

	defaultSnap = 0.5
)

// Settings is the file settings.json. Sizes are in device-independent pixels.
type Settings struct {
	Format  string `json:"format"`
	Version int    `json:"version"`

	Width  float32 `json:"width"`
	Height float32 `json:"height"`
	Left   Pane    `json:"left"`
	Right  Pane    `json:"right"`
	Bottom Pane    `json:"bottom"`
	// FilmHeight is the size of the bottom pane while it shows the film.
	FilmHeight float32 `json:"film_height"`

	Light bool `json:"light"`
	// Renderer is read when the window opens.
	Renderer Renderer `json:"renderer"`
	// Language is used where the project's own setting is "auto".
	Language string `json:"language"`
	// Layers is absent until the user chooses; each scene then gets those that suit it.
	Layers *viewport.Layers    `json:"layers,omitempty"`
	Grid   viewport.GridPreset `json:"grid"`
	// Snap is the step of the move handles in metres, or 0.
	Snap float32 `json:"snap"`
	// SnapOff switches snapping off, and keeps the step for later. SnapAngle is the step of a rotation in degrees.
	SnapOff    bool    `json:"snap_off"`
	SnapAngle  float32 `json:"snap_angle"`
	SnapVertex bool    `json:"snap_vertex"`
	// Shading is that of the viewport.
	Shading viewport.Shading `json:"shading"`
	Player  Player           `json:"player"`
	// Muted lists the diagnostic codes that are switched off.
	Muted []string `json:"muted"`

	SnapshotLog         bool    `json:"snapshot_log"`
	SnapshotLogInterval float64 `json:"snapshot_log_interval"`

	// Scenes has the most recent first.
	Scenes []Scene `json:"scenes"`

	dir     string
	unknown map[string]json.RawMessage // the file as read, so that a newer version's keys survive
}

// Renderer says what paints the window's controls.
type Renderer string

// The renderers. RendererAuto takes the GPU if there is a hardware one, and so does any unknown name.
const (
	RendererAuto Renderer = "auto"
	RendererGPU  Renderer = "gpu"
	RendererCPU  Renderer = "cpu"
)

// Player is the size and the reach of the figure and of walk mode, in metres and degrees.
type Player struct {
	Height     float32 `json:"height"`
	Radius     float32 `json:"radius"`
	StepHeight float32 `json:"step_height"`
	MaxSlope   float32 `json:"max_slope"`
}

// Pane is one of the three around the viewport.
type Pane struct {
	Size      float32 `json:"size"`
	Collapsed bool    `json:"collapsed"`
	Tab       string  `json:"tab,omitempty"`
}

// Scene is one that has been open.
type Scene struct {
	File   string        `json:"file"`
	Camera camera.Camera `json:"camera"`
}

// Default is the settings of a first run. They are saved nowhere.
func Default() *Settings {
	return &Settings{
		Format: format, Version: version, Width: 1360, Height: 820,
		Left: Pane{Size: 280}, Right: Pane{Size: 320}, Bottom: Pane{Size: 170}, FilmHeight: 340,
		Renderer: RendererAuto, Language: "auto", Grid: viewport.GridLight, Snap: defaultSnap, SnapshotLog: true,
		SnapshotLogInterval: 1, SnapAngle: 15, Shading: viewport.Lit,
		Player: Player{Height: 1.8, Radius: 0.35, StepHeight: 0.3, MaxSlope: 45},
	}
}

// Dir is the folder for settings and recovery files: $SCENESCOPE_CONFIG, or else scenescope in the
// user's configuration folder. It is "" if there is none.
func Dir() string {
	if dir := os.Getenv("SCENESCOPE_CONFIG"); dir != "" {
		return dir
	}
	if dir, err := os.UserConfigDir(); err == nil {
		return filepath.Join(dir, "scenescope")
	}
	return ""
}

// Load reads the settings in a folder. It always gives usable ones. A file that cannot be understood is
// set aside, not overwritten, and the error says so.
func Load(dir string) (*Settings, error) {
	s, name := Default(), filepath.Join(dir, fileName)
	data, err := os.ReadFile(name)
	if dir == "" || errors.Is(err, fs.ErrNotExist) {
		s.dir = dir
		return s, nil
	}
	if err != nil {
		return s, err
	}
	err = errors.Join(json.Unmarshal(data, &s.unknown), json.Unmarshal(data, s))
	if s.Version > version {
		return Default(), fmt.Errorf("%s is from a newer Scenescope, so it is neither read nor changed", name)
	}
	if err != nil {
		s = Default()
		if os.Rename(name, name+".damaged") == nil {
			s.dir = dir
		}
		return s, fmt.Errorf("%s is damaged, and was set aside as %s.damaged", name, fileName)
	}
	s.dir = dir
	return s, nil
}

// Save writes the settings to where they were loaded from.
func (s *Settings) Save() error {
	if s.dir == "" {
		return nil
	}
	merged := map[string]json.RawMessage{}
	maps.Copy(merged, s.unknown)
	delete(merged, "layers")
	data, err := json.Marshal(s)
	if err == nil {
		err = json.Unmarshal(data, &merged)
	}
	if err == nil {
		data, err = json.MarshalIndent(merged, "", "  ")
	}
	if err == nil {
		err = os.MkdirAll(s.dir, 0o700)
	}
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(s.dir, fileName), append(data, '\n'))
}

// RecoveryDir is where unsaved work is kept, or "".
func (s *Settings) RecoveryDir() string {
	if s.dir == "" {
		return ""
	}
	return filepath.Join(s.dir, "recovery")
}

// Recent lists the files to offer for opening.
func (s *Settings) Recent() []Scene { return s.Scenes[:min(len(s.Scenes), recentShown)] }

// Camera is the one that a file was left with. It is not valid for a file that has not been open.
func (s *Settings) Camera(file string) camera.Camera {
	if i := slices.IndexFunc(s.Scenes, func(scene Scene) bool { return scene.File == file }); i >= 0 {
		return s.Scenes[i].Camera
	}
	return camera.Camera{}
}

// Remember makes a file the most recent, with its camera.
func (s *Settings) Remember(file string, c camera.Camera) {
	s.Scenes = slices.DeleteFunc(s.Scenes, func(scene Scene) bool { return scene.File == file })
	s.Scenes = slices.Insert(s.Scenes[:min(len(s.Scenes), scenesKept-1)], 0, Scene{file, c})
}

// Snapping reports whether drags snap.
func (s *Settings) Snapping() bool { return s.Snap > 0 && !s.SnapOff }

// SnapStep is the step that drags take while they snap, in metres.
func (s *Settings) SnapStep() float32 {
	if s.Snap > 0 {
		return s.Snap
	}
	return defaultSnap
}

package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Addon is the CSG_Blockout addon's settings, which a project keeps in its project.godot.
type Addon struct {
	// ActionKey is Godot's code for the modifier of the pie menu.
	ActionKey      int64
	AutoHide       bool
	Language       string
	Material       MaterialPreset
	Operation      int64
	CustomMaterial string
}

// Godot's codes for the modifier keys.
const (
	KeyShift int64 = 1<<22 + 0x15 + iota
	KeyCtrl
	KeyMeta
	KeyAlt
)

// ActionKeyNames names the modifier keys, in the order of their codes.
func ActionKeyNames() []string { return []string{"Shift", "Ctrl", "Meta", "Alt"} }

// MaterialPreset is the material of new shapes.
type MaterialPreset int64

// The presets, numbered as the addon does.
const (
	NoMaterial MaterialPreset = iota
	GridLight
	GridDark
	GridOrange
	CustomMaterial
)

const (
	addonSection = "addons"
	addonPrefix  = "csg_blockout/"
)

// DefaultAddon is the addon's defaults.
func DefaultAddon() Addon {
	return Addon{ActionKey: KeyShift, AutoHide: true, Language: "auto", Material: GridLight}
}

// MaterialPath is the res:// path of the chosen material, or "".
func (a Addon) MaterialPath() string {
	switch a.Material {
	case GridLight, GridDark, GridOrange:
		return "res://addons/csg_blockout/res/materials/mat_grid_" +
			[]string{"light", "dark", "orange"}[a.Material-GridLight] + ".tres"
	case CustomMaterial:
		return a.CustomMaterial
	}
	return ""
}

// ReadAddon reads the settings from a parsed project.godot. A value that makes no sense keeps its default.
func ReadAddon(project *tscn.File) Addon {
	a, section := DefaultAddon(), project.Section(addonSection)
	value := func(name string) tscn.Value { return section.Property(addonPrefix + name) }
	if n, ok := value("action_key").Int(); ok && KeyShift <= n && n <= KeyAlt {
		a.ActionKey = n
	}
	if on, ok := value("auto_hide").Bool(); ok {
		a.AutoHide = on
	}
	if text, ok := value("language_override").Text(); ok {
		a.Language = text
	}
	if n, ok := value("material_preset").Int(); ok && n >= 0 && n <= int64(CustomMaterial) {
		a.Material = MaterialPreset(n)
	}
	if n, ok := value("default_operation").Int(); ok && n >= 0 && n <= 2 {
		a.Operation = n
	}
	a.CustomMaterial, _ = value("custom_material_path").Text()
	return a
}

func (a Addon) fields() []tscn.Field {
	return []tscn.Field{
		{Key: "action_key", Value: tscn.MakeInt(a.ActionKey)},
		{Key: "auto_hide", Value: tscn.MakeBool(a.AutoHide)},
		{Key: "custom_material_path", Value: tscn.MakeString(a.CustomMaterial)},
		{Key: "default_operation", Value: tscn.MakeInt(a.Operation)},
		{Key: "language_override", Value: tscn.MakeString(a.Language)},
		{Key: "material_preset", Value: tscn.MakeInt(int64(a.Material))},
	}
}

// ErrNoProject is the refusal to make a project.godot where there is none.
var ErrNoProject = errors.New(
	"there is no project.godot to keep these settings in, so they last until the scene is closed")

// WriteAddon patches the project.godot in a folder with the settings that differ between two versions,
// and leaves every other byte alone.
func WriteAddon(projectDir string, before, after Addon) error {
	name := filepath.Join(projectDir, "project.godot")
	data, err := os.ReadFile(name)
	if projectDir == "" || errors.Is(err, fs.ErrNotExist) {
		return ErrNoProject
	}
	if err != nil {
		return err
	}
	original := tscn.ParseConfig(name, string(data))
	if original.Broken() {
		return fmt.Errorf("the settings were not saved, because some of the file could not be read: %w",
			original.FirstError())
	}
	file, old := original, before.fields()
	for i, field := range after.fields() {
		if field.Value != old[i].Value {
			file = edit.WithSetting(file, addonSection, addonPrefix+field.Key, field.Value)
		}
	}
	if file.Equal(original) {
		return nil
	}
	return atomicfile.WriteBytes(name, file.Bytes())
}

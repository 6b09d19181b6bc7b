package edit

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// Relocated is a scene's text as it must be under another res:// path: without the uid, which only one
// file may have, and with relative paths made absolute.
func Relocated(file *tscn.File, res string) *tscn.File {
	if path.Dir(file.Name) != path.Dir(res) {
		file = WithAbsolutePaths(file)
	}
	return file.Replace(0, file.Sections[0].WithAttribute("uid", tscn.Value{})).Renamed(res)
}

// WithAbsolutePaths is a scene that finds its files from any folder of the project.
func WithAbsolutePaths(file *tscn.File) *tscn.File {
	return file.Rewrite(func(_ int, s *tscn.Section) *tscn.Section { return withAbsolutePath(s, file.Name) })
}

// withAbsolutePath is a section of the scene at res, with a res:// path if it declares a file.
func withAbsolutePath(s *tscn.Section, res string) *tscn.Section {
	if written := s.Word("path"); s.Tag == "ext_resource" && !strings.Contains(written, "://") {
		folder := path.Dir(strings.TrimPrefix(res, "res://"))
		return s.WithAttribute("path", tscn.MakeString("res://"+path.Join(folder, written)))
	}
	return s
}

// WithSetting is project.godot with one key of a section set, or removed if the value is absent.
// Godot keeps sections and keys in order of name, and so does this.
func WithSetting(config *tscn.File, section, key string, value tscn.Value) *tscn.File {
	i := slices.IndexFunc(config.Sections, func(s *tscn.Section) bool { return s.Tag == section })
	switch {
	case i < 0 && !value.Present():
		return config
	case i < 0:
		newline := config.Newline()
		text := strings.Join([]string{"[" + section + "]", "", key + "=" + value.String(), ""}, newline)
		if len(config.Sections) == 0 {
			return tscn.ParseConfig(config.Name, string(config.Bytes())+"config_version=5"+newline+newline+text)
		}
		at := 1 + max(0, lastSection(config, func(s *tscn.Section) bool { return s.Tag < section }))
		return config.Insert(at, tscn.ParseConfig(config.Name, text).Sections...)
	case !value.Present():
		return config.Replace(i, config.Sections[i].WithoutProperty(key))
	}
	before := ""
	next := slices.IndexFunc(config.Sections[i].Properties, func(f tscn.Field) bool { return f.Key > key })
	if next >= 0 {
		before = config.Sections[i].Properties[next].Key
	}
	return config.Replace(i, config.WithProperty(config.Sections[i], key, value, before))
}

func lastSection(file *tscn.File, match func(*tscn.Section) bool) int {
	for i, section := range slices.Backward(file.Sections) {
		if match(section) {
			return i
		}
	}
	return -1
}

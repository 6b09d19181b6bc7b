package model

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/internal/declaration"
)

// classHome is a script class and the file that declares it.
type classHome struct {
	declaration.Class
	file string
}

// findClass finds a class that the script in the file from extends. A class nearly always has a file
// of its own name, so all scripts are read only when that guess fails.
func (p *Project) findClass(name, from string) (classHome, bool) {
	languages := []string{".gd", ".cs"}
	if extension(from) == ".cs" {
		languages = languages[1:]
	}
	likely := func(res string) bool {
		return slices.Contains(languages, extension(res)) && strings.EqualFold(strings.ReplaceAll(stem(res), "_", ""),
			strings.ReplaceAll(name, "_", ""))
	}
	search := func(files []string) (classHome, bool) {
		for _, res := range files {
			if likely(res) {
				if class, ok := classCalled(p.classesIn(res), name); ok {
					return classHome{class, res}, true
				}
			}
		}
		return classHome{}, false
	}
	var beside []string
	dir := path.Dir(fsPath(from))
	for _, entry := range p.folder(dir) {
		if entry.Type().IsRegular() {
			beside = append(beside, resPrefix+path.Join(dir, entry.Name()))
		}
	}
	home, found := search(beside)
	if !found {
		home, found = search(p.listing())
	}
	for _, language := range languages {
		if !found {
			home, found = p.classIndex(language)[name]
		}
	}
	return home, found
}

func classCalled(classes []declaration.Class, name string) (declaration.Class, bool) {
	if i := slices.IndexFunc(classes, func(c declaration.Class) bool { return c.Name == name }); i >= 0 {
		return classes[i], true
	}
	return declaration.Class{}, false
}

func (p *Project) classesIn(res string) []declaration.Class {
	const gdHead, sharpHead = 8 << 10, 64 << 10
	if extension(res) == ".cs" {
		text, _ := p.head(res, sharpHead) // an unreadable file declares nothing
		return declaration.CSharp(text)
	}
	if text, _ := p.head(res, gdHead); strings.Contains(text, "class_name") {
		return []declaration.Class{declaration.GDScript(text)}
	}
	return nil
}

// classIndex reads the declarations of every script with an ending.
func (p *Project) classIndex(ext string) map[string]classHome {
	return p.classes.get(ext, func() map[string]classHome {
		files, index := p.filesEnding(ext), map[string]classHome{}
		for i, classes := range readEach(files, p.classesIn) {
			for _, class := range classes {
				index[class.Name] = classHome{class, files[i]}
			}
		}
		return index
	})
}

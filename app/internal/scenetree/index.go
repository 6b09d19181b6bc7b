package scenetree

import "github.com/scenescope/scenescope/model/tscn"

// Index is what a [Tree] otherwise works out, from the whole file, when it is first restructured. A tree changes the
// index that it uses, so only one can.
type Index struct {
	file    *tscn.File
	outline *outline
	links   *links
}

// NewIndex finds the nodes of a file and binds its node paths.
func NewIndex(file *tscn.File) *Index {
	t := Open(file)
	t.BindPaths()
	return &Index{file, t.outline, t.links}
}

// IsOf reports whether the index is of a file, and is still unused. It may be nil.
func (i *Index) IsOf(file *tscn.File) bool { return i != nil && i.file == file && i.outline != nil }

// Use offers an index, which may be nil, to a tree that was just opened.
func (t *Tree) Use(index *Index) { t.offered = index }

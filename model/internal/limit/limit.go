// Package limit holds the sizes past which every reader refuses, and the errors that they share.
package limit

import (
	"fmt"

	"github.com/scenescope/scenescope/model/diag"
)

// Package model publishes all but PathBytes.
const (
	FileBytes = 1 << 30
	NodeDepth = 4096
	Nodes     = 5_000_000
	Triangles = 50_000_000
	// PathBytes bounds the parent paths spelled out for one model or binary scene. They grow with
	// the square of the depth, which a small file can make large.
	PathBytes = 128 << 20
)

// Exceeded is the refusal to go past a limit. The caller adds the file's name.
func Exceeded(message string) *diag.Diagnostic {
	return &diag.Diagnostic{Severity: diag.Error, Code: "limit", Message: message, Hint: "split it into smaller parts"}
}

// TooDeep is the refusal of a tree past NodeDepth.
func TooDeep() *diag.Diagnostic {
	return Exceeded(fmt.Sprintf("nodes nest deeper than the limit of %d levels", NodeDepth))
}

// TooManyTriangles is the refusal of a mesh past Triangles.
func TooManyTriangles() *diag.Diagnostic {
	return Exceeded("a mesh has more than the limit of 50 million triangles")
}

// LongPaths is the refusal of a tree past PathBytes.
func LongPaths() *diag.Diagnostic {
	return Exceeded("the paths of its nodes are longer in all than the limit of 128 MiB")
}

// Damaged is the error for a file that breaks the rules of its format. The caller adds its name.
func Damaged(cause string) *diag.Diagnostic {
	return &diag.Diagnostic{
		Severity: diag.Error, Code: "damaged-file", Message: "the file is damaged: " + cause,
		Hint: "export or save it again, or restore it from version control; Git corrupts binary files that it " +
			"takes for text",
	}
}

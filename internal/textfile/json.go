package textfile

import (
	"encoding/json"
	"errors"
	"strings"
)

// JSONErrorLine is the line of a text at which decoding it as JSON has failed, or 0 if the error has no place.
func JSONErrorLine(text string, err error) int {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mistyped.Offset
	} else {
		return 0
	}
	return 1 + strings.Count(text[:min(int(offset), len(text))], "\n")
}

// Package declaration reads which classes a GDScript or C# file declares, and what each extends.
package declaration

import (
	"regexp"
	"strings"
)

// Class is one declaration. Name is empty for a GDScript with no class_name.
type Class struct {
	Name string
	// Base is a class's name without its namespace, or "" if there is none or BaseFile is set.
	Base string
	// BaseFile is the path in `extends "path"`, as it is written.
	BaseFile string
}

var (
	gdNoise = regexp.MustCompile(`(?s)""".*?"""|#[^\n]*`)
	gdName  = regexp.MustCompile(
		`(?m)^(?:@\w+(?:\([^)\n]*\))?[ \t]+|extends[ \t]+\S+[ \t]+)*class_name[ \t]+([\pL\w]+)`)
	gdExtends = regexp.MustCompile(
		`(?m)^(?:@\w+(?:\([^)\n]*\))?[ \t]+|class_name[ \t]+[\pL\w]+;?[ \t]+)*extends[ \t]*(?:["']([^"'\n]+)["']|[ \t]([\pL\w]+))`)
	gdBody = regexp.MustCompile(`\n(?:func|var|const|signal|static|class) `)

	sharpNoise = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"`)
	sharpClass = regexp.MustCompile(`^class\s+([\pL\w]+)\s*(?:<[^>{]*>)?\s*:\s*(?:[\pL\w]+\s*(?:\.|::)\s*)*([\pL\w]+)`)
)

// GDScript gives the class that a script is.
func GDScript(text string) (class Class) {
	text = gdNoise.ReplaceAllString(strings.TrimPrefix(text, "\uFEFF"), "")
	if body := gdBody.FindStringIndex(text); body != nil {
		text = text[:body[0]]
	}
	if match := gdName.FindStringSubmatch(text); match != nil {
		class.Name = match[1]
	}
	if match := gdExtends.FindStringSubmatch(text); match != nil {
		class.BaseFile, class.Base = match[1], match[2]
	}
	return class
}

// CSharp gives the classes of a file that name a base.
func CSharp(text string) (classes []Class) {
	text = sharpNoise.ReplaceAllString(text, " ")
	for at := strings.Index(text, "class"); at >= 0; at = strings.Index(text, "class") {
		if match := sharpClass.FindStringSubmatch(text[at:min(len(text), at+1024)]); match != nil {
			classes = append(classes, Class{Name: match[1], Base: match[2]})
		}
		text = text[at+len("class"):]
	}
	return classes
}

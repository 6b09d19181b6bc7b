// Package declaration reads which classes a GDScript or C# file declares, and what each extends.
package declaration

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Class is one declaration. Name is empty for a GDScript with no class_name.
type Class struct {
	Name string
	// Base is a class's name without its namespace, or "" if there is none or BaseFile is set.
	Base string
	// BaseFile is the path in `extends "path"`, as it is written.
	BaseFile string
	// Tool says that it runs in the editor too.
	Tool bool
}

var (
	gdNoise = lazy(`(?s)""".*?"""|#[^\n]*`)
	gdName  = lazy(
		`(?m)^(?:@\w+(?:\([^)\n]*\))?[ \t]+|extends[ \t]+\S+[ \t]+)*class_name[ \t]+([\pL\w]+)`)
	gdExtends = lazy(
		`(?m)^(?:@\w+(?:\([^)\n]*\))?[ \t]+|class_name[ \t]+[\pL\w]+;?[ \t]+)*` +
			`extends[ \t]*(?:["']([^"'\n]+)["']|[ \t]([\pL\w]+))`)
	gdTool = lazy(`(?m)^(?:@\w+(?:\([^)\n]*\))?[ \t]+)*@?tool\b`)
	gdBody = lazy(`\n(?:func|var|const|signal|static|class) `)

	// Comments, then raw, verbatim and plain strings, then characters.
	sharpNoise = lazy(
		`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|@\$?"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|` +
			`'(?:[^'\\\n]|\\.)'|\n[ \t]*#[^\n]*`)
	sharpTool  = lazy(`[\[,.]\s*Tool(?:Attribute)?\s*[\],(][^;{}]*$`)
	sharpName  = lazy(`^class\s+@?([\pL\w]+)`)
	sharpBase  = lazy(`^\s*:\s*` + qualifiedName)
	sharpAlias = lazy(`\busing\s+@?([\pL\w]+)\s*=\s*` + qualifiedName)
)

// qualifiedName captures the last part of a name such as global::Game.Lens.
const qualifiedName = `(?:@?[\pL\w]+\s*(?:\.|::)\s*)*@?([\pL\w]+)`

// withPlainBlanks turns every kind of line end into a line feed, and every other Unicode blank into a space.
func withPlainBlanks(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029':
			return '\n'
		case r != '\n' && r != '\t' && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text)
}

// GDScript gives the class that a script is.
func GDScript(text string) (class Class) {
	text = gdNoise().ReplaceAllString(withPlainBlanks(text), "")
	if body := gdBody().FindStringIndex(text); body != nil {
		text = text[:body[0]]
	}
	class.Tool = gdTool().MatchString(text)
	if match := gdName().FindStringSubmatch(text); match != nil {
		class.Name = match[1]
	}
	if match := gdExtends().FindStringSubmatch(text); match != nil {
		class.BaseFile, class.Base = match[1], match[2]
	}
	return class
}

// CSharp gives the classes of a file that name a base. A `global using` alias comes out as a class that extends what
// it stands for, since other files may use it.
func CSharp(text string) (classes []Class) {
	text = sharpNoise().ReplaceAllString(withPlainBlanks(text), " ")
	aliases := map[string]string{}
	for _, at := range sharpAlias().FindAllStringSubmatchIndex(text, -1) {
		alias := Class{Name: text[at[2]:at[3]], Base: text[at[4]:at[5]]}
		aliases[alias.Name] = alias.Base
		if strings.HasSuffix(strings.TrimSpace(text[:at[0]]), "global") && alias.Name != alias.Base {
			classes = append(classes, alias)
		}
	}
	const longestHeader = 4096
	for at := strings.Index(text, "class"); at >= 0; at = strings.Index(text, "class") {
		before, header := text[max(0, at-longestHeader):at], text[at:min(len(text), at+longestHeader)]
		text = text[at+len("class"):]
		name := sharpName().FindStringSubmatch(header)
		if name == nil {
			continue
		}
		// Type parameters, and then those of a primary constructor, may stand before the base.
		header = skipBracketed(skipBracketed(header[len(name[0]):], '<', '>'), '(', ')')
		if base := sharpBase().FindStringSubmatch(header); base != nil {
			classes = append(classes, Class{
				Name: name[1], Base: cmp.Or(aliases[base[1]], base[1]), Tool: sharpTool().MatchString(before),
			})
		}
	}
	return classes
}

// skipBracketed drops a pair of brackets, with all that is nested in them, from the start of text.
func skipBracketed(text string, opening, closing byte) string {
	text = strings.TrimSpace(text)
	depth := 0
	for i := range len(text) {
		switch {
		case text[i] == opening:
			depth++
		case depth == 0:
			return text[i:]
		case text[i] == closing:
			depth--
		}
	}
	return ""
}

// lazy compiles a pattern when it is first used. All of them together would add milliseconds to every start.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

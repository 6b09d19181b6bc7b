package declaration

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Members is what a script's text says that its class has. What it inherits is not included.
type Members struct {
	Exports          []Export
	Methods, Signals []string
	// NodePaths are those that the code spells out, as in $Door or GetNode("Door").
	NodePaths []string
	// Dynamic is set if the script may add methods, signals or children while it runs.
	Dynamic bool
}

// Export is a variable that Godot saves and shows in its inspector.
type Export struct {
	Name string
	// Type is a type of value or a class, as GDScript calls it, or "" for any. Element is that of a typed array.
	Type, Element string
	// Default is in the syntax of scene files. It is empty if only running the script would tell.
	Default string
	Group   string
	// Hint and HintText are as in the class database.
	Hint, HintText string
}

// enums has the members of a script's enumerations by name. Those of one with no name are under "".
type enums map[string][]enumMember

type enumMember struct {
	name  string
	value int64
}

var enumDeclaration = lazy(`\benum\s*(\w*)\s*(?::\s*\w+\s*)?\{([^}]*)\}`)

func enumsIn(code string) enums {
	found := enums{}
	for _, match := range enumDeclaration().FindAllStringSubmatch(code, -1) {
		next := int64(0)
		for member := range strings.SplitSeq(match[2], ",") {
			name, written, given := strings.Cut(member, "=")
			if given {
				value, err := strconv.ParseInt(strings.TrimSpace(written), 0, 64)
				if err != nil { // an expression: better no names than wrong ones
					found[match[1]] = nil
					break
				}
				next = value
			}
			if name = strings.TrimSpace(name); name != "" {
				found[match[1]] = append(found[match[1]], enumMember{name, next})
				next++
			}
		}
	}
	return found
}

// resolve turns an export of an enumeration into one of an integer with choices. initial is as it is written.
func (e enums) resolve(export *Export, initial string) {
	owner, member, _ := strings.Cut(initial, ".")
	if export.Type == "" && member != "" {
		export.Type = owner
		defer func() {
			if export.Type == owner && e[owner] == nil {
				export.Type = ""
			}
		}()
	}
	members, declared := e[export.Type]
	if !declared || export.Type == "" {
		return
	}
	var labels []string
	for _, m := range members {
		labels = append(labels, fmt.Sprintf("%s:%d", m.name, m.value))
		if m.name == member || initial == "" && m.value == 0 {
			export.Default = strconv.FormatInt(m.value, 10)
		}
	}
	export.Type = "int"
	if labels != nil {
		export.Hint, export.HintText = "enum", strings.Join(labels, ",")
	}
}

var (
	constructorCall = lazy(`^(?:new\s*)?(Vector[234][iI]?|Color|)\s*\(([^()]*)\)$`)
	plainString     = lazy(`^([&^]?)(?:"([^"\\]*)"|'([^'"\\]*)')$`)

	namedValues = map[string]string{
		"vector2.zero": "Vector2(0, 0)", "vector2.one": "Vector2(1, 1)", "vector3.zero": "Vector3(0, 0, 0)",
		"vector3.one": "Vector3(1, 1, 1)", "vector3.up": "Vector3(0, 1, 0)", "vector3.down": "Vector3(0, -1, 0)",
		"vector3.right": "Vector3(1, 0, 0)", "vector3.left": "Vector3(-1, 0, 0)", "vector3.back": "Vector3(0, 0, 1)",
		"vector3.forward": "Vector3(0, 0, -1)", "color.white": "Color(1, 1, 1, 1)", "color.black": "Color(0, 0, 0, 1)",
		"color.red": "Color(1, 0, 0, 1)", "color.green": "Color(0, 1, 0, 1)", "color.blue": "Color(0, 0, 1, 1)",
	}
	zeroValues = map[string]string{
		"bool": "false", "int": "0", "float": "0.0", "String": `""`, "StringName": `&""`, "NodePath": `NodePath("")`,
		"Vector2": "Vector2(0, 0)", "Vector3": "Vector3(0, 0, 0)", "Vector2i": "Vector2i(0, 0)",
		"Vector3i": "Vector3i(0, 0, 0)", "Array": "[]",
	}
)

// literal reads an initial value in either language. It gives the value in the syntax of scene files and its type,
// or "" for each that it cannot tell. declared is the variable's type, if it has one.
func literal(written, declared string) (value, kind string) {
	written = strings.TrimSpace(written)
	if number, isFloat := numberIn(written); number != "" {
		if isFloat {
			return number, "float"
		}
		return number, "int"
	}
	if match := plainString().FindStringSubmatch(written); match != nil {
		if quoted := `"` + match[2] + match[3] + `"`; match[1] == "^" || declared == "NodePath" {
			return "NodePath(" + quoted + ")", "NodePath"
		} else if match[1] == "&" {
			return "&" + quoted, "StringName"
		} else {
			return quoted, "String"
		}
	}
	if named := namedValues[strings.Replace(strings.ToLower(written), "colors.", "color.", 1)]; named != "" {
		kind, _, _ = strings.Cut(named, "(")
		return named, kind
	}
	if match := constructorCall().FindStringSubmatch(written); match != nil {
		return constructed(strings.Replace(match[1], "I", "i", 1), declared, match[2])
	}
	switch written {
	case "":
		return zeroValues[declared], declared
	case "true", "false":
		return written, "bool"
	case "[]":
		return written, "Array"
	}
	return "", ""
}

func constructed(kind, declared, arguments string) (value, ofKind string) {
	if kind == "" {
		kind = declared
	}
	var numbers []string
	for argument := range strings.SplitSeq(arguments, ",") {
		number, _ := numberIn(strings.TrimSpace(argument))
		if number == "" {
			return "", kind
		}
		numbers = append(numbers, number)
	}
	if kind == "Color" && len(numbers) == 3 {
		numbers = append(numbers, "1")
	}
	return kind + "(" + strings.Join(numbers, ", ") + ")", kind
}

// numberIn gives a number in the syntax of scene files, or "".
func numberIn(written string) (number string, isFloat bool) {
	digits := strings.ReplaceAll(written, "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil &&
		(len(digits) < 2 || digits[0] != '0' || digits[1] > '9') {
		return strconv.FormatInt(whole, 10), false
	}
	value, err := strconv.ParseFloat(strings.TrimRight(digits, "fFdD"), 64)
	if err != nil || !strings.ContainsAny(digits, "0123456789") {
		return "", false
	}
	return strconv.FormatFloat(value, 'f', -1, 64), true
}

// withoutComments blanks what a pattern matches, unless that is a string.
func withoutComments(text string, stringOrComment *regexp.Regexp) string {
	return stringOrComment.ReplaceAllStringFunc(withPlainBlanks(text), func(match string) string {
		if strings.HasPrefix(match, `"""`) || match[0] == '#' || match[0] == '/' {
			return ""
		}
		return match
	})
}

// submatches gives, for each match, the first of its groups that is not empty.
func submatches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, strings.Join(match[1:], ""))
	}
	return found
}

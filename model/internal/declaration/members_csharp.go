package declaration

import (
	"strings"
)

var (
	sharpStringOrComment = lazy(
		`(?s)""".*?"""|@"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|//[^\n]*|/\*.*?\*/`)
	// This also matches calls, which is harmless: it is only asked whether a method may exist.
	sharpMethod   = lazy(`[\w>\]?]\s+@?(\w+)\s*(?:<[^<>()]*>)?\(`)
	sharpSignal   = lazy(`\bdelegate\s+void\s+(\w+)EventHandler\b`)
	sharpNodePath = lazy(`(?:[^.\w]|this\.)GetNode(?:OrNull)?(?:<[^>]*>)?\(\s*"([^"\n]+)"\s*\)`)
	sharpDynamic  = lazy(`\b(?:AddChild|AddSibling|AddUserSignal|SetScript|Reparent|ReplaceBy)\b`)

	// A run of attributes, and then the type and name of a field or property.
	sharpMember = lazy(`((?:\[(?:"[^"]*"|[^\]"])*\]\s*)+)` +
		`(?:(?:public|private|protected|internal|new|virtual|override)\s+)*` +
		`([\w.]+)(?:<([\w.]+)[^>]*>|(\[\]))?\??\s+@?(\w+)\s*`)
	sharpAttribute = lazy(`\b(Export\w*)\b(?:\s*\(((?:"[^"]*"|[^()"])*)\))?`)
	sharpInitial   = lazy(`^(?:\{\s*(?:\w+\s+)?get\s*;\s*(?:\w+\s+)?(?:set|init)\s*;\s*\}\s*)?(?:=([^>][^;]*);)?`)
	sharpHint      = lazy(`PropertyHint\.(\w+)\s*(?:,[^"]*"([^"]*)")?`)

	sharpTypes = map[string]string{
		"string": "String", "double": "float", "long": "int", "uint": "int", "ulong": "int", "short": "int",
		"byte": "int", "Vector2I": "Vector2i", "Vector3I": "Vector3i", "Aabb": "AABB", "Variant": "",
	}
)

// CSharpMembers reads what a C# file declares, in any of its classes.
func CSharpMembers(text string) Members {
	code := withoutComments(text, sharpStringOrComment())
	members := Members{
		Methods: submatches(sharpMethod(), code), Signals: submatches(sharpSignal(), code),
		NodePaths: submatches(sharpNodePath(), code), Dynamic: sharpDynamic().MatchString(code),
	}
	enums, group := enumsIn(code), ""
	for _, at := range sharpMember().FindAllStringSubmatchIndex(code, -1) {
		part := func(i int) string { return code[max(at[2*i], 0):max(at[2*i+1], 0)] }
		export, exported := Export{Name: part(5), Type: sharpType(part(2)), Element: sharpType(part(3))}, false
		if part(4) != "" { // Godot saves most C# arrays as packed ones, whose type is not worked out here
			export.Type, export.Element = "", export.Type
		}
		for _, attribute := range sharpAttribute().FindAllStringSubmatch(part(1), -1) {
			switch attribute[1] {
			case "Export":
				exported = true
				export.Hint, export.HintText = sharpHintIn(attribute[2])
			case "ExportGroup", "ExportCategory", "ExportSubgroup":
				group, _, _ = strings.Cut(gdHintText(attribute[2]), ",")
			}
		}
		if !exported {
			continue
		}
		export.Group = group
		// A property with a body of its own keeps its value somewhere else.
		rest := code[at[1]:min(len(code), at[1]+1024)]
		initial := "unknown"
		if match := sharpInitial().FindStringSubmatch(rest); match[0] != "" || strings.HasPrefix(rest, ";") {
			initial = strings.TrimSpace(match[1])
		}
		if part(4) == "" && (initial != "" || export.Type != "String") { // a string starts as null
			export.Default, _ = literal(initial, export.Type)
		}
		enums.resolve(&export, initial)
		members.Exports = append(members.Exports, export)
	}
	return members
}

func sharpType(written string) string {
	written = written[strings.LastIndexByte(written, '.')+1:]
	if kind, ok := sharpTypes[written]; ok {
		return kind
	}
	return EngineName(written)
}

// EngineName spells one of Godot's classes as the engine does, where C# differs: CsgBox3D is CSGBox3D.
func EngineName(class string) string {
	return strings.NewReplacer("Csg", "CSG", "Gpu", "GPU", "Cpu", "CPU", "Http", "HTTP").Replace(class)
}

func sharpHintIn(arguments string) (hint, text string) {
	match := sharpHint().FindStringSubmatch(arguments)
	switch {
	case match == nil:
	case match[1] == "Range" || match[1] == "Enum" || match[1] == "Flags":
		return strings.ToLower(match[1]), match[2]
	case match[1] == "MultilineText":
		return "multiline", ""
	case strings.HasPrefix(match[1], "Layers"):
		return "layers", ""
	}
	return "", ""
}

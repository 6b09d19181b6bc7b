package declaration

import (
	"strings"
)

var (
	gdStringOrComment = lazy(`(?s)""".*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*`)
	gdMethod          = lazy(`(?m)^(?:@\w+(?:\([^)\n]*\))?\s+|static\s+|remote\w*\s+)*func\s+([\pL\w]+)`)
	gdSignal          = lazy(`(?m)^(?:@\w+(?:\([^)\n]*\))?\s+)*signal\s+([\pL\w]+)`)
	gdConstant        = lazy(`(?m)^const\s+(\w+)\s*(?::\s*\w*\s*)?=\s*([^\n]*)`)
	gdNodePath        = lazy(
		`\$"([^"\n]+)"|\$(%?[\pL\w]+(?:/%?[\pL\w]+)*)|(?:[=(,\[]\s*|\n\s*)(%[\pL_][\pL\w]*(?:/[\pL\w]+)*)|` +
			`(?:[^.\w]|self\.)get_node(?:_or_null)?\(\s*\^?"([^"\n]+)"\s*\)`)
	gdDynamic = lazy(`\b(?:add_child|add_sibling|add_user_signal|set_script|reparent|replace_by)\b`)

	// A declaration at the top level: its annotations, then its name, type and initial value, if it is a variable.
	gdDeclaration = lazy(`(?m)^((?:(?:@\w+|export\b)(?:[ \t]*` + gdArguments + `)?\s*)+)` +
		`(?:var\s+([\pL\w]+)[ \t]*(?::[ \t]*([\w.]+)(?:\[[ \t]*([\w.]+)[^\]]*\])?)?[ \t]*(?::?=[ \t]*([^\n]*))?)?`)
	gdAnnotation = lazy(`@?(\w+)[ \t]*(` + gdArguments + `)?`)
	gdSetter     = lazy(`\s*(?::(?:\s*[gs]et\b.*)?|setget\b.*)$`)
)

const gdArguments = `\((?:"[^"]*"|\([^()]*\)|[^()"])*\)`

// GDScriptMembers reads what a GDScript file declares.
func GDScriptMembers(text string) Members {
	code := withoutComments(text, gdStringOrComment())
	members := Members{
		Methods: submatches(gdMethod(), code), Signals: submatches(gdSignal(), code),
		NodePaths: submatches(gdNodePath(), code),
		Dynamic:   gdDynamic().MatchString(code),
	}
	constants := map[string]string{}
	for _, match := range gdConstant().FindAllStringSubmatch(code, -1) {
		constants[match[1]] = strings.TrimSpace(match[2])
	}
	enums, group := enumsIn(code), ""
	for _, match := range gdDeclaration().FindAllStringSubmatch(code, -1) {
		export, exported := Export{Name: match[2], Type: match[3], Element: match[4]}, false
		for _, annotation := range gdAnnotation().FindAllStringSubmatch(match[1], -1) {
			switch name, arguments := annotation[1], gdHintText(annotation[2]); name {
			case "export_group", "export_category", "export_subgroup":
				group, _, _ = strings.Cut(arguments, ",")
			case "export_tool_button":
			default:
				exported = export.annotate(name, arguments) || exported
			}
		}
		if !exported || export.Name == "" {
			continue
		}
		initial := gdSetter().ReplaceAllString(strings.TrimSpace(match[5]), "")
		if constant, ok := constants[initial]; ok {
			initial = constant
		}
		value, kind := literal(initial, export.Type)
		export.Group, export.Default = group, value
		if export.Type == "" {
			export.Type = kind
		}
		if initial == "" && export.Type == "Color" {
			export.Default = "Color(0, 0, 0, 1)"
		}
		enums.resolve(&export, initial)
		members.Exports = append(members.Exports, export)
	}
	return members
}

// gdHintText joins an annotation's arguments as Godot does for a hint string.
func gdHintText(arguments string) string {
	words := strings.Split(strings.TrimSuffix(strings.TrimPrefix(arguments, "("), ")"), ",")
	for i, word := range words {
		words[i] = strings.Trim(word, " \t\n\"'")
	}
	return strings.Join(words, ",")
}

// annotate takes in one annotation, and reports whether it exports the variable.
func (e *Export) annotate(name, arguments string) bool {
	kind, exports := strings.CutPrefix(name, "export")
	switch {
	case !exports:
	case kind == "_range":
		if lower, rest, _ := strings.Cut(arguments, ","); isNumber(lower) && isNumber(strings.Split(rest, ",")[0]) {
			e.Hint, e.HintText = "range", arguments
		}
	case kind == "_enum" || kind == "_flags" || kind == "_multiline":
		e.Hint, e.HintText = kind[1:], arguments
	case strings.HasPrefix(kind, "_flags_"):
		e.Hint = "layers"
	case kind == "_node_path":
		e.Hint, e.HintText = "path", arguments
	}
	if e.Type == "" && (kind == "_enum" || strings.HasPrefix(kind, "_flags")) {
		e.Type = "int"
	}
	return exports
}

func isNumber(text string) bool {
	number, _ := numberIn(text)
	return number != ""
}

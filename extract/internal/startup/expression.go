package startup

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// Expression is arithmetic and logic over properties, in the syntax that Go and C# share. The zero value is absent.
type Expression struct {
	text string
	tree ast.Expr
}

// Scope gives the values of names, which are absent if they are unknown: Script those of the script's own node, and
// Node those written node.Name, of the node that a rule changes.
type Scope struct {
	Script, Node func(property string) tscn.Value
}

// UnmarshalText parses an expression, and refuses all that could not be evaluated.
func (e *Expression) UnmarshalText(text []byte) (err error) {
	const longest = 1000
	e.text = strings.TrimSpace(string(text))
	if len(e.text) > longest {
		return fmt.Errorf("%.40q is longer than %d characters", e.text, longest)
	}
	e.tree, err = parser.ParseExpr(e.text)
	if err != nil {
		return fmt.Errorf("%q is no expression", e.text)
	}
	one := func(string) tscn.Value { return tscn.MakeInt(1) }
	_, err = e.Value(Scope{one, one})
	return err
}

// Present reports whether the expression was given.
func (e *Expression) Present() bool { return e.tree != nil }

// Property is the name of the script's property if the expression is just that, and otherwise "".
func (e *Expression) Property() string {
	if name, ok := e.tree.(*ast.Ident); ok && !isConstant(name.Name) {
		return name.Name
	}
	return ""
}

func isConstant(name string) bool { return name == "true" || name == "false" || name == "pi" }

// Value evaluates the expression. A lone property keeps its type, and all else is a number, with 1 for true.
func (e *Expression) Value(scope Scope) (tscn.Value, error) {
	v := evaluation{Scope: scope}
	value, isProperty := v.property(e.tree)
	if !isProperty {
		value = tscn.MakeFloat(v.number(e.tree))
	}
	if v.problem != "" {
		return tscn.Value{}, fmt.Errorf("%q %s", e.text, v.problem)
	}
	return value, nil
}

type evaluation struct {
	Scope
	problem string
}

func (v *evaluation) property(tree ast.Expr) (value tscn.Value, isProperty bool) {
	var name string
	switch t := tree.(type) {
	case *ast.Ident:
		if isConstant(t.Name) {
			return value, false
		}
		name, value = t.Name, v.Script(t.Name)
	case *ast.SelectorExpr:
		if owner, ok := t.X.(*ast.Ident); !ok || owner.Name != "node" {
			return value, false
		}
		name, value = "node."+t.Sel.Name, v.Node(t.Sel.Name)
	default:
		return value, false
	}
	if !value.Present() {
		v.problem = "uses " + name + ", which has no value and no default"
	}
	return value, true
}

func (v *evaluation) number(tree ast.Expr) float64 {
	if value, isProperty := v.property(tree); isProperty {
		number, ok := value.Float()
		if !ok && value.Present() {
			v.problem = "calculates with " + value.String() + ", which is no number"
		}
		return number
	}
	switch t := tree.(type) {
	case *ast.Ident:
		return map[string]float64{"true": 1, "pi": math.Pi}[t.Name]
	case *ast.ParenExpr:
		return v.number(t.X)
	case *ast.BasicLit:
		if number, err := strconv.ParseFloat(t.Value, 64); err == nil {
			return number
		}
	case *ast.UnaryExpr:
		if x := v.number(t.X); t.Op == token.SUB {
			return -x
		} else if t.Op == token.NOT {
			return truth(x == 0)
		}
	case *ast.BinaryExpr:
		if result, known := operate(t.Op, v.number(t.X), v.number(t.Y)); known {
			return result
		}
	case *ast.CallExpr:
		if result, known := v.call(t); known {
			return result
		}
	}
	v.problem = "may have only numbers, properties, + - * /, comparisons, && || !, min, max, abs, finite and pick"
	return 0
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func operate(op token.Token, x, y float64) (result float64, known bool) {
	result, known = map[token.Token]float64{
		token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y,
		token.LSS: truth(x < y), token.LEQ: truth(x <= y), token.GTR: truth(x > y), token.GEQ: truth(x >= y),
		token.EQL: truth(x == y), token.NEQ: truth(x != y),
		token.LAND: truth(x != 0 && y != 0), token.LOR: truth(x != 0 || y != 0),
	}[op]
	return result, known
}

func (v *evaluation) call(c *ast.CallExpr) (result float64, known bool) {
	function, ok := c.Fun.(*ast.Ident)
	if !ok {
		return 0, false
	}
	var x []float64
	for _, argument := range c.Args {
		x = append(x, v.number(argument))
	}
	switch name := function.Name; {
	case name == "min" && len(x) == 2:
		return min(x[0], x[1]), true
	case name == "max" && len(x) == 2:
		return max(x[0], x[1]), true
	case name == "abs" && len(x) == 1:
		return math.Abs(x[0]), true
	case name == "finite" && len(x) == 1:
		return truth(x[0]*0 == 0), true
	case name == "pick" && len(x) == 3:
		return x[2-int(truth(x[0] != 0))], true
	}
	return 0, false
}

// Reads reports whether the expression uses a property of the node that it changes.
func (e *Expression) Reads(property string) (found bool) {
	ast.Inspect(e.tree, func(n ast.Node) bool {
		selector, ok := n.(*ast.SelectorExpr)
		found = found || ok && selector.Sel.Name == property
		return !found
	})
	return found
}

package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Quote is the source of x on one line, without comments, and with the values
// of the enclosing statements' variables in place of their names.
func (e *Evaluator) Quote(x syntax.Expr) string {
	var text strings.Builder
	whole := x.Where()
	gap := source.Span{File: whole.File, Start: whole.Start}
	for _, leaf := range leavesOf(x) {
		gap.End = leaf.Where().Start
		text.WriteString(oneLine(gap.Source()))
		text.WriteString(e.quoteLeaf(leaf, whole))
		gap.Start = leaf.Where().End
	}
	gap.End = whole.End
	text.WriteString(oneLine(gap.Source()))
	return text.String()
}

// leavesOf lists the names and texts of x in the order written. Only between
// those can a `#` start a comment.
func leavesOf(x syntax.Expr) []syntax.Node {
	var leaves []syntax.Node
	syntax.Walk(x, func(node syntax.Node) bool {
		_, isTemplate := node.(*syntax.Template)
		_, isLiteral := node.(*syntax.Literal)
		_, isName := node.(*syntax.Name)
		isLeaf := isName || isLiteral || isTemplate || isOffset(node, x.Where())
		if isLeaf {
			leaves = append(leaves, node)
		}
		return !isLeaf
	})
	slices.SortFunc(leaves, func(a, b syntax.Node) int { return cmp.Compare(a.Where().Start, b.Where().Start) })
	return leaves
}

// isOffset reports whether node is like `i + 1`, for a variable outside the span.
func isOffset(node syntax.Node, span source.Span) bool {
	sum, ok := node.(*syntax.Binary)
	if !ok || sum.Op > value.Subtract {
		return false
	}
	_, byLiteral := sum.Right.(*syntax.Literal)
	name, _ := sum.Left.(*syntax.Name)
	return byLiteral && name != nil && isOuterVariable(name.Binding, span)
}

func (e *Evaluator) quoteLeaf(leaf syntax.Node, whole source.Span) string {
	const longest = 40
	if name, ok := leaf.(*syntax.Name); ok && isOuterVariable(name.Binding, whole) || isOffset(leaf, whole) {
		var v value.Value
		if !e.mistaken(func() { v = e.eval(leaf.(syntax.Expr)) }) &&
			!holdsUnknown(v) && v.Kind() != value.KindFunction && len(value.Brief(v)) <= longest {
			return inPlaceOf(leaf.Where(), v.String())
		}
	}
	return leaf.Where().Source()
}

// inPlaceOf brackets a negative number that is raised to a power, since `^` binds more tightly than its sign.
func inPlaceOf(leaf source.Span, replacement string) string {
	after := strings.TrimLeft(leaf.File.Text[leaf.End:], " \t\n")
	if strings.HasPrefix(replacement, "-") && strings.HasPrefix(after, "^") {
		return "(" + replacement + ")"
	}
	return replacement
}

// isOuterVariable reports whether a name is declared outside the span, and can
// differ from one execution of it to the next.
func isOuterVariable(b *syntax.Binding, span source.Span) bool {
	if b == nil || !b.Local {
		return b != nil && b.Meaning == syntax.IsVariable
	}
	return b.Name.Start < span.Start
}

// oneLine drops comments, and leaves one space for each stretch of white space.
func oneLine(gap string) string {
	if !strings.ContainsAny(gap, "#\n\t") && !strings.Contains(gap, "  ") {
		return gap
	}
	var code strings.Builder
	for line := range strings.Lines(gap) {
		before, _, commented := strings.Cut(line, "#")
		if code.WriteString(before); commented {
			code.WriteByte(' ')
		}
	}
	// The marks keep a space at either end.
	marked := strings.Join(strings.Fields("|"+code.String()+"|"), " ")
	return marked[1 : len(marked)-1]
}

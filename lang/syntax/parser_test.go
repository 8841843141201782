package syntax

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// sketch shows a tree without its positions and absent parts.
func sketch(v reflect.Value) string {
	switch x := v.Interface().(type) {
	case *Name:
		return x.Text
	case *Literal:
		return x.Value.String()
	case Connective:
		return [...]string{"and", "or", "xor", "=>", "<=>"}[x]
	case value.Kind:
		return map[value.Kind]string{value.KindTuple: "tuple", value.KindList: "list", value.KindSet: "set", value.KindMap: "map"}[x]
	}
	var parts []string
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		return sketch(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, sketch(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		for field, part := range v.Fields() {
			if part.Kind() == reflect.Bool && part.Bool() {
				parts = append(parts, strings.ToLower(field.Name))
			} else if field.Type != reflect.TypeFor[source.Span]() && (!part.IsZero() || part.CanUint()) {
				parts = append(parts, sketch(part))
			}
		}
		if _, isPattern := v.Interface().(Pattern); isPattern {
			return parts[0]
		}
		return v.Type().Name() + "(" + strings.Join(parts, " ") + ")"
	}
	return fmt.Sprint(v.Interface())
}

func sketchOf(file *File) string { return sketch(reflect.ValueOf(file.Statements)) }

func parseText(text string) (*File, error) { return Parse(source.NewFile("f", text)) }

var expressions = [][2]string{
	{"a <=> b => c => d", "Logic(<=> [a Logic(=> [b Logic(=> [c d])])])"},
	{"a or b or c xor d and not e and f", "Logic(xor [Logic(or [a b c]) Logic(and [d Not(e) f])])"},
	{"not 1 < x <= 3 not in S", "Not(Comparison([< <= not in] [1 x 3 S]))"},
	{"1..n + 2 * 3 div 4 - 5", "Binary(.. 1 Binary(- Binary(+ n Binary(div Binary(* 2 3) 4)) 5))"},
	{"-2 ^ 3 ^ -4 * 5", "Binary(* Negate(Binary(^ 2 Binary(^ 3 Negate(4)))) 5)"},
	{"[007, 1e-9, 0.5, 1..9, -9223372036854775808,]", "Collection(list [7 1e-09 0.5 Binary(.. 1 9) -9223372036854775808])"},
	{"∀ a, (b, c) ∈ S: ¬a ∧ b ≠ c", "Quantified(0 Loop([Binder([a [b c]] S)]) Logic(and [Not(a) Comparison([!=] [b c])]))"},
	{"p and exists x in S, y in x where g: q or r", "Logic(and [p Quantified(1 Loop([Binder([x] S) Binder([y] x)] g) Logic(or [q r]))])"},
	{"let (a, b) = p: if a then 1 else 2 + b", "LetIn([a b] p Conditional(a 1 Binary(+ 2 b)))"},
	{"f(the x in S: p, 2)", "Call(f [Quantified(2 Loop([Binder([x] S)]) p) 2])"},
	{"sum(x for x in S)", "Call(sum [Comprehension(list x Loop([Binder([x] S)]))])"},
	{"{k: 1 for k in S}", "Comprehension(map k 1 Loop([Binder([k] S)]))"},
	{"[{}, {a: 1}, (a), (a,), (a, b)]", "Collection(list [Collection(set) Collection(map [a] [1]) a Collection(tuple [a]) Collection(tuple [a b])])"},
	{"it.type[a, b].x", "Field(Index(Field(it type) Collection(tuple [a b])) x)"},
	{`"{{a}} } \"\n"`, `"{{a}} }} \"\n"`},
	{`"a{f("b{c}")}{{{d}}}"`, `Template(["a" Call(f [Template(["b" c])]) "{{" d "}}"])`},
	{"\"\"\"a\\n\n{b}\"\"\"\"", `"a\\n\n{{b}}\""`},
	{"cafe\u0301\u00a0+\u3000名", "Binary(+ caf\u00e9 名)"},
}

func TestExpressions(t *testing.T) {
	for _, c := range expressions {
		expr, err := ParseExpr(source.NewFile("f", c[0]))
		if err != nil {
			t.Error(err)
		} else if got := sketch(reflect.ValueOf(expr)); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

var programs = [][2]string{
	{"param n = 8; param m\ntype T = {a}", "Param(n 8) Param(m) Type(T Collection(set [a]))"},
	{"def pi = 3; def f() = 3; def g(a, b: S) = a = b", "Def(pi 3) Def(f [] 3) Def(g [Parameter(a) Parameter(b S)] Comparison([=] [a b]))"},
	{"find cost, goal(S, v: T): U\n says \"y\"\n else \"n\"", `Find([Signature(cost) Signature(goal [Parameter(S) Parameter(v T)])] U Wording("y" "n"))`},
	{`derive r(n: N) says "r" = p`, `Derive(Signature(r [Parameter(n N)]) Wording("r") p)`},
	{`use a; use "b"(n = 1) as m`, `Use(a) Use(b [Setting(n 1)] m)`},
	{`view: r; view "t": r; view + 1`, `View(r) View("t" r) Print(Binary(+ view 1) bare)`},
	{`rule "a" cost 5: p; clue cost 5: p; given "g": p; tell p`, `Assert(rule "a" 5 p) Assert(clue 5 p) Assert(given "g" p) Assert(tell p)`},
	{"rule cost(x) > 1; rule cost (1): cost", "Assert(rule Comparison([>] [Call(cost [x]) 1])) Assert(rule 1 cost)"},
	{"if a { break }\nelse if b {} else { retract c }", "If(a [Break()] [If(b [Retract(c)])])"},
	{"for x in S\nwhere p { while q { expect r } }", "For(Loop([Binder([x] S)] p) [While(q [Expect(r)])])"},

	// Line ends.
	{"print a\n+ b\nnot in c\nnot d", "Print(Comparison([not in] [Binary(+ a b) c])) Print(Not(d) bare)"},
	{"print f\n(a)\n[b]", "Print(f) Print(a bare) Print(Collection(list [b]) bare)"},
	{"print (a\n- f\n(b))", "Print(Binary(- a Call(f [b])))"},
	{"rule p\ncost := 1\nrule q\ncost(a) := 2", "Assert(rule p) Assign(cost RightSide(1)) Assert(rule q) Assign(Call(cost [a]) RightSide(2))"},
	{"plan P\nusing bfs\nwhy a\nat\nsolve\nall", "Query(plan P [Algorithm(bfs)]) Query(why a) Print(at bare) Query(solve) Print(all bare)"},
	{"print it.\ntype\nprint 1", "Print(Field(it type)) Print(1)"},
	{"-1; -2", "Print(Negate(1) bare) Print(Negate(2) bare)"},

	// Queries, and their words as names.
	{"solve 5; solve all; explain all; redundant; count solutions", "Query(solve 5) Query(solve all) Query(explain all) Query(redundant) Query(count solutions)"},
	{"why step 7.2.1; why step 1.2.3.4; why step; why step > 1", "Query(why step [7 2 1]) Query(why step [1 2 3 4]) Query(why step) Query(why Comparison([>] [step 1]))"},
	{"trace best G after L using a(depth = 2)", "Query(trace best G L [Algorithm(a [Setting(depth 2)])])"},
	{"compare P using a, b(x = 1); count paths P depth 3; why not a at 2", "Query(compare P [Algorithm(a) Algorithm(b [Setting(x 1)])]) Query(count paths P 3) Query(why Not(a) 2)"},
	{"let plan = 3; best := best + 1; count(a); trace; game", "Let(plan RightSide(3)) Assign(best RightSide(Binary(+ best 1))) Print(Call(count [a]) bare) Print(trace bare) Print(game bare)"},
	{"let a = hint; var b = best - 1", "Let(a RightSide(hint Query(hint))) Var(b RightSide(Binary(- best 1) Query(best Negate(1))))"},
	{"let a = best\nx\nlet b = solve\nusing c", "Let(a RightSide(best)) Print(x bare) Let(b RightSide(Query(solve [Algorithm(c)])))"},

	{
		"problem P(to) {\n var at: S = a\n action go(c in S)\n cost 2 when p says \"s\" { at := c }\n goal g\n heuristic h = 1 }",
		`Machine(P [Parameter(to)] [Var(at S RightSide(a)) Action(go Loop([Binder([c] S)]) p 2 "s" [Assign(at RightSide(c))]) Property(goal g) Property(heuristic h 1)])`,
	},
	{
		`game G { players P; chance c weight 2 seen by A {}; judgment { coefficient k = 1; term "t" = k } }`,
		`Machine(game G [Property(players P) Action(chance c Loop() 2 A) Judgment([Property(coefficient k 1) Property(term "t" k)])])`,
	},
	{`judgment j(p) { let a = 1 }`, `Judgment(j [Parameter(p)] [Let(a RightSide(1))])`},
}

func TestStatements(t *testing.T) {
	for _, c := range programs {
		file, err := parseText(c[0])
		if err != nil {
			t.Error(err)
		} else if got := sketchOf(file); got != "["+c[1]+"]" {
			t.Errorf("%s\n got %s\nwant [%s]", c[0], got, c[1])
		}
	}
}

var mistakes = [][2]string{
	{"clue a && b", "1:8: Thus has no `&&`: write `and`"},
	{"a == b", "write `=`"},
	{"!a", "write `not`"},
	{"a -> b", "write `=>`"},
	{"a % b", "write `mod`"},
	{"// note", "a comment starts with `#`"},
	{"print “a”", "straight double quotes"},
	{"print \"a”", "end it with a straight quote"},
	{"print 5 $", "the character `$`"},
	{"print 2x", "a name cannot start with a digit"},
	{"print 9223372036854775808", "overflow"},
	{"type T = {the, a}", "1:11: `the` is reserved"},
	{"type T = {a, rule}", "1:14: `rule` is reserved"},
	{"find given", "`given` is reserved"},
	{"let x := 1", "1:7: expected `=`, found `:=`"},
	{"problem P { action a { x = 1 } }", "write `:=`"},
	{`rule "a" p`, "1:10: expected `:` and a formula after the label, found `p`"},
	{"rule \"a\"\n p", "expected `:` and a formula"},
	{`rule "a" cost 5 p`, "1:17: expected `:`, found `p`"},
	{"rule forall x in S p", "expected `:`, found `p`"},
	{"for x in S { print (1 }", "1:20: the bracket opened at 1:20 is never closed"},
	{"print 1)", "closes no bracket"},
	{"for x in S { print }", "expected an expression, found `}`"},
	{"let x = 1\n- 2", "2:1: a line cannot start with `-`"},
	{"solve\n-2", "2:1: a line cannot start with `-`"},
	{`print "é{1 +}"`, "1:13: expected an expression"},
	{`print "{"`, "1:8: this `{` in a text is never closed"},
	{`print "{}"`, "write `{{`"},
	{`print "\d"`, "unknown escape"},
	{"print [x for x in S if p]", "write `where`"},
	{"if a then 1 else 2", "an `if` statement takes a block"},
	{"fnd x", "did you mean `find`?"},
	{"goal x", "belongs directly inside a `problem`"},
	{"best + 1", "write `print best`"},
	{"find x in 1..3", "write `:`"},
	{"clue a AND b", "write `and` in lower case"},
	{"solve using a, b", "only `compare`"},
	{"plan P depth 3", "`plan` takes no `depth`"},
	{"game G { action a cost 1 cost 2 {} }", "already has its `cost`"},
	{"game G { chance a seen A {} }", "expected `by`"},
	{"game G { print 1 }", "expected a part of a problem or game"},
	{"use lib/a.thus", "goes in quotes"},
}

func faultOf(t *testing.T, text string) *source.Error {
	t.Helper()
	_, err := parseText(text)
	fault, ok := errors.AsType[*source.Error](err)
	if !ok {
		t.Fatalf("%.60q gave %v", text, err)
	}
	return fault
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		if err := faultOf(t, c[0]); err.Fault != source.BadInput || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\n got fault %d, %v\nwant %s", c[0], err.Fault, err, c[1])
		}
	}
}

func TestUnfinished(t *testing.T) {
	for _, text := range []string{
		"clue (true", "1 +", "let x", "let x = # soon\n", `rule "a"`, `rule "a":`, "for x in S", "if a {} else",
		`print """a`, "print if a then b", "find a,", "ask", "solve using", "problem P {", "count paths P", "x :=",
	} {
		if err := faultOf(t, text); err.Fault != source.Unfinished {
			t.Errorf("%q is not unfinished: %v", text, err)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	const n = MaxDepth + 1
	times := strings.Repeat
	for _, text := range []string{
		times("(", 1_000_000), times("not ", n) + "a", times("-", n) + "1", "a" + times(" + a", n), "a" + times(" => a", n),
		"a" + times(".b", n), times("if a {", n) + times("}", n), "if a {}" + times(" else if a {}", n), times(`"{`, n),
		"forall " + times("a, ", n) + "a in S: p", times("(", 100) + "a" + times(times(" + a", 100)+")", 100),
	} {
		if err := faultOf(t, text); err.Fault != source.OverLimit {
			t.Errorf("%.40q: %v", text, err)
		}
	}
	for _, text := range []string{"a" + times(" or a + 1 = b", 2*n), times("(", 2000) + "a" + times(")", 2000)} {
		if _, err := parseText(text); err != nil {
			t.Error(err)
		}
	}
}

// reachable counts the nodes under v by reflection, to check Walk against.
func reachable(v reflect.Value) (count int) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if _, isFile := v.Interface().(*source.File); v.IsNil() || isFile {
			return 0
		}
		if _, isNode := v.Interface().(Node); isNode && v.Kind() == reflect.Pointer {
			count++
		}
		return count + reachable(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			count += reachable(v.Index(i))
		}
	case reflect.Struct:
		for _, part := range v.Fields() {
			count += reachable(part)
		}
	}
	return count
}

func checkWalk(t *testing.T, statement Statement) {
	whole, visited := statement.Where(), 0
	Walk(statement, func(node Node) bool {
		if at := node.Where(); at.Start < whole.Start || at.End > whole.End || at.Start >= at.End {
			t.Errorf("%T is at %d..%d, in a statement at %d..%d", node, at.Start, at.End, whole.Start, whole.End)
		}
		visited++
		return true
	})
	if want := reachable(reflect.ValueOf(statement)); visited != want {
		t.Errorf("Walk visits %d of the %d nodes of %s", visited, want, whole.Source())
	}
}

func addSeeds(f *testing.F) {
	for _, table := range [][][2]string{expressions, programs, mistakes, layouts} {
		for _, c := range table {
			f.Add(c[0])
		}
	}
}

// Any text gives an error that can be shown, or a tree that can be walked.
func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parseText(text)
		if err != nil {
			if message := err.Error(); !strings.HasPrefix(message, "f:") || strings.Contains(message, "expected ``") {
				t.Errorf("poor message: %s", message)
			}
			return
		}
		for _, statement := range file.Statements {
			checkWalk(t, statement)
		}
	})
}

func BenchmarkParseClauses(b *testing.B) {
	file := source.NewFile("f", "clue \"c\":\n"+strings.Repeat("  (_t(1808) or not x(115) or x(140)) and\n", 15_000)+"true")
	b.SetBytes(int64(len(file.Text)))
	for b.Loop() {
		if _, err := Parse(file); err != nil {
			b.Fatal(err)
		}
	}
}

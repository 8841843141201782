package syntax

// Walk calls visit on node and, if that returns true, walks the node's
// children in the order they are written. Declared names, patterns,
// parameters, signatures and algorithms are nodes too. Walk takes both
// readings of a RightSide, and does not enter the module of a Use.
func Walk(node Node, visit func(Node) bool) { walker(visit).node(node) }

type walker func(Node) bool

func (w walker) node(node Node) {
	if node == nil || !w(node) {
		return
	}
	switch n := node.(type) {
	case Expr:
		w.insideExpr(n)
	case Statement:
		w.insideStatement(n)
	case *Pattern:
		w.name(n.Name)
		each(w, n.Parts...)
	case *Parameter:
		w.name(n.Name)
		w.node(n.Set)
	case *Signature:
		w.name(n.Name)
		each(w, n.Params...)
	case *Algorithm:
		w.name(n.Name)
		w.settings(n.Options)
	}
}

func each[N Node](w walker, nodes ...N) {
	for _, node := range nodes {
		w.node(node)
	}
}

func (w walker) name(name *Name) {
	if name != nil {
		w.node(name)
	}
}

func (w walker) loop(loop *Loop) {
	for _, binder := range loop.Binders {
		each(w, binder.Patterns...)
		w.node(binder.Set)
	}
	w.node(loop.Guard)
}

func (w walker) settings(settings []*Setting) {
	for _, setting := range settings {
		w.name(setting.Name)
		w.node(setting.Value)
	}
}

func (w walker) rightSide(side RightSide) {
	w.node(side.Expr)
	if side.Query != nil {
		w.node(side.Query)
	}
}

func (w walker) insideExpr(expr Expr) {
	switch e := expr.(type) {
	case *Template:
		each(w, e.Parts...)
	case *Not:
		w.node(e.Operand)
	case *Negate:
		w.node(e.Operand)
	case *Logic:
		each(w, e.Operands...)
	case *Comparison:
		each(w, e.Operands...)
	case *Binary:
		each(w, e.Left, e.Right)
	case *Conditional:
		each(w, e.Condition, e.Then, e.Else)
	case *Quantified:
		w.loop(e.Loop)
		w.node(e.Body)
	case *LetIn:
		each[Node](w, e.Pattern, e.Value, e.Body)
	case *Collection:
		for i, item := range e.Items {
			if e.Keys != nil {
				w.node(e.Keys[i])
			}
			w.node(item)
		}
	case *Comprehension:
		each(w, e.Key, e.Item)
		w.loop(e.Loop)
	case *Call:
		w.node(e.Callee)
		each(w, e.Args...)
	case *Index:
		each(w, e.Of, e.Key)
	case *Field:
		each[Node](w, e.Of, e.Name)
	}
}

func (w walker) insideStatement(statement Statement) {
	switch s := statement.(type) {
	case *Param:
		each[Node](w, s.Name, s.Default)
	case *Let:
		w.node(s.Pattern)
		w.rightSide(s.Value)
	case *Var:
		w.name(s.Name)
		each(w, s.Params...)
		w.node(s.Set)
		w.rightSide(s.Value)
	case *Assign:
		w.node(s.Target)
		w.rightSide(s.Value)
	case *Type:
		each[Node](w, s.Name, s.Set)
	case *Def:
		w.name(s.Name)
		each(w, s.Params...)
		w.node(s.Body)
	case *Find:
		each(w, s.Symbols...)
		each(w, s.Set, s.Says.Holds, s.Says.Fails)
	case *Derive:
		each[Node](w, s.Label, s.Symbol, s.Says.Holds, s.Says.Fails, s.Body)
	case *Use:
		w.settings(s.Settings)
		w.name(s.Alias)
	case *View:
		each(w, s.Title, s.Rows)
	case *Assert:
		each(w, s.Label, s.Cost, s.Weight, s.Priority, s.Formula)
	case *Technique:
		w.technique(s)
	case *Retract:
		w.node(s.Target)
		w.node(s.By)
	case *For:
		w.loop(s.Loop)
		each(w, s.Body...)
	case *If:
		w.node(s.Condition)
		each(w, s.Then...)
		each(w, s.Else...)
	case *While:
		w.node(s.Condition)
		each(w, s.Body...)
	case *Print:
		w.node(s.Value)
	case *Expect:
		w.node(s.Condition)
	case *Query:
		each(w, s.Subject, s.Keeping, s.To, s.After, s.Depth, s.At)
		each(w, s.Using...)
	case *Machine:
		w.name(s.Name)
		each(w, s.Params...)
		each(w, s.Body...)
	case *Action:
		w.name(s.Name)
		w.loop(s.Loop)
		each(w, s.When, s.Cost, s.Weight, s.SeenBy, s.Says)
		each(w, s.Body...)
	case *Property:
		w.name(s.Name)
		each(w, s.Label, s.Value)
	case *Judgment:
		w.name(s.Name)
		each(w, s.Params...)
		each(w, s.Body...)
	}
}

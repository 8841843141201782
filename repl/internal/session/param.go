package session

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// params holds the values that wait for a `param` statement.
type params struct {
	data *value.Map // from Options.Data and Options.Params
	uses []settings // of the `use` statements in progress, outermost first
	// settings has the values of the params that were set from outside.
	settings map[string]value.Value
}

type settings struct {
	use    *syntax.Use
	values map[string]value.Value
}

// prepare reads the data files, and checks that each param to be set is declared.
func (p *params) prepare(options Options, declared []*syntax.Param) error {
	var names []string
	for _, param := range declared {
		names = append(names, param.Name.Text)
	}
	for _, name := range slices.Sorted(maps.Keys(options.Set)) {
		if !slices.Contains(names, name) {
			return source.Errorf(source.Span{}, "--set %s: there is no such param, or a `use` sets it%s", name, paramAdvice(name, names))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options.Params)) {
		if !slices.Contains(names, name) {
			return source.Errorf(source.Span{}, "there is no param `%s`, or a `use` sets it%s", name, paramAdvice(name, names))
		}
	}
	p.data, p.settings = value.NewMap(), map[string]value.Value{}
	for _, file := range options.Data {
		v, err := data.JSON(file)
		if err != nil {
			return err
		}
		object, ok := v.(*value.Map)
		if !ok {
			return source.Errorf(file.Span(0, 1), "--data needs a JSON object whose fields are params, not %s", value.Describe(v))
		}
		for i, item := range object.Values() {
			p.data.Put(object.At(i), item)
		}
		if err := checkSpelling(file, object, names); err != nil {
			return err
		}
	}
	for name, v := range options.Params {
		p.data.Put(value.Text(name), v)
	}
	return nil
}

// checkSpelling refuses a field that was surely meant for a param, which would keep its default in silence.
func checkSpelling(file *source.File, object *value.Map, params []string) error {
	marks := strings.NewReplacer("_", "", "-", "", " ", "")
	for _, param := range params {
		_, set := object.Get(value.Text(param))
		for i := 0; !set && i < object.Len(); i++ {
			if field := value.Display(object.At(i)); !slices.Contains(params, field) && strings.EqualFold(marks.Replace(field), marks.Replace(param)) {
				return source.Errorf(source.Span{}, "%s has the field %q, but the param is spelt `%s`", file.Name, field, param)
			}
		}
	}
	return nil
}

func paramAdvice(name string, names []string) string {
	if advice := source.Suggest(name, names); advice != "" || len(names) == 0 {
		return advice
	}
	return "; those that can be set are " + strings.Join(names, ", ")
}

func (s *Session) use(ctx context.Context, use *syntax.Use) error {
	if use.Module == nil {
		return nil
	}
	given := settings{use, map[string]value.Value{}}
	for _, setting := range use.Settings {
		v, err := s.evaluator.Value(setting.Value)
		if err != nil {
			return err
		}
		given.values[setting.Name.Text] = v
	}
	s.params.uses = append(s.params.uses, given)
	defer func() { s.params.uses = s.params.uses[:len(s.params.uses)-1] }()
	return s.evaluator.InModule(use, func() error {
		for _, statement := range use.Module.Statements {
			if err := s.topLevel(ctx, statement); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Session) param(param *syntax.Param) error {
	v, err := s.paramValue(param)
	if err != nil {
		return err
	}
	s.evaluator.Set(param.Name, v)
	if _, set := s.Setting(param); set {
		s.params.settings[param.Name.Text] = v
	}
	return nil
}

func (s *Session) paramValue(param *syntax.Param) (value.Value, error) {
	name := param.Name.Text
	for _, given := range slices.Backward(s.params.uses) {
		if v, ok := given.values[name]; ok {
			return v, nil
		}
	}
	if typed, ok := s.options.Set[name]; ok {
		return s.typedValue(param, typed)
	}
	if v, ok := s.params.data.Get(value.Text(name)); ok {
		// JSON has no members, so where the default is one, a text names one.
		if text, isText := v.(value.Text); isText && param.Default != nil {
			if usual := syntax.BindingOf(param.Default); usual != nil && usual.Meaning == syntax.IsMember {
				return s.typedValue(param, string(text))
			}
		}
		return v, nil
	}
	if param.Default != nil {
		return s.evaluator.Value(param.Default)
	}
	advice := "--set " + name + "=... or --data"
	if len(s.params.uses) > 0 {
		advice = "`use " + s.params.uses[len(s.params.uses)-1].use.Target.Source() + "(" + name + " = ...)`, " + advice
	}
	return nil, &missingInput{s.evaluator.Locate(source.Errorf(param.Span, "the param `%s` has no value; give it one with %s", name, advice))}
}

// typedValue reads the text after `--set name=`. Where the default shows what
// is wanted, that decides; otherwise what is not plainly a value is a text.
func (s *Session) typedValue(param *syntax.Param, typed string) (value.Value, error) {
	usual := value.Value(value.Null{})
	if param.Default != nil {
		// The default may well fail where the param is set, as by reading a missing file.
		if v, err := s.evaluator.Value(param.Default); err == nil {
			usual = v
		}
	}
	if usual.Kind() == value.KindText {
		return value.Text(typed), nil
	}
	expr, err := syntax.ParseExpr(source.NewFile("--set "+param.Name.Text, typed))
	if err == nil {
		err = s.resolver.Expr(expr)
	}
	var v value.Value
	if err == nil {
		v, err = s.evaluator.Known(expr)
	}
	if isValue := err == nil && plainValue(expr); isValue || usual.Kind() != value.KindNull {
		return v, err
	}
	return value.Text(typed), nil
}

// plainValue reports whether x just writes a value out. A date, a word that
// happens to name a function, and digits with a leading zero do not.
func plainValue(expr syntax.Expr) bool {
	switch x := expr.(type) {
	case *syntax.Literal:
		_, whole := x.Value.(value.Int)
		return !whole || x.Value.String() == x.Source()
	case *syntax.Name:
		return x.Binding.Meaning == syntax.IsMember
	case *syntax.Negate:
		return plainValue(x.Operand)
	case *syntax.Binary:
		return x.Op == value.Through || x.Op == value.Power
	case *syntax.Collection, *syntax.Comprehension, *syntax.Call:
		return true
	}
	return false
}

// Setting gives the value of a param that has run, and whether Options.Set or Options.Data names it.
func (s *Session) Setting(param *syntax.Param) (v value.Value, set bool) {
	_, typed := s.options.Set[param.Name.Text]
	_, read := s.params.data.Get(value.Text(param.Name.Text))
	return s.evaluator.Global(param.Name.Binding.Slot), typed || read
}

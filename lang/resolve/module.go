package resolve

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// maxModules bounds the modules that one file leads to, since each of a few
// files can use the next twice.
const maxModules = 10_000

// Loader finds the files that `use` names.
type Loader interface {
	// Load reads the module of a `use` statement.
	Load(use *syntax.Use) (*source.File, error)
	// Parse gives the tree of a module that Load read.
	Parse(file *source.File) (*syntax.File, error)
	// Identify gives a key that is the same however the file was named.
	Identify(file *source.File) string
}

type modules struct {
	open   []string          // the files being resolved, outermost first
	shared map[string]*scope // modules used plainly, which run only once
	behind int               // how many of the open modules have an alias
	loaded int
}

func (r *Resolver) use(s *syntax.Use) {
	for _, setting := range s.Settings {
		r.expr(setting.Value)
	}
	module := r.module(s)
	switch {
	case module == nil:
	case s.Alias != nil:
		alias := r.declare(s.Alias, syntax.IsModule)
		alias.Names = map[string]*syntax.Binding{}
		for name, entry := range module.names {
			alias.Names[name] = entry.binding
		}
	default:
		for _, name := range slices.Sorted(maps.Keys(module.names)) {
			r.bringIn(s, name, module.names[name].binding)
		}
	}
}

// module loads and resolves the module of s, and gives its names.
func (r *Resolver) module(s *syntax.Use) *scope {
	text, err := r.load.Load(s)
	if err != nil {
		r.report(source.At(s.Target, err))
		return nil
	}
	key := r.load.Identify(text)
	if slices.Contains(r.modules.open, key) {
		r.errorf(s.Target, "%s uses itself", text.Name)
		return nil
	}
	plain := len(s.Settings) == 0 && s.Alias == nil && r.modules.behind == 0
	if module := r.modules.shared[key]; plain && module != nil {
		return module
	}
	if r.modules.loaded++; r.modules.loaded > maxModules {
		r.report(source.Limitf(s.Target, "this program uses more than the limit of %s modules", value.Grouped(maxModules)))
		return nil
	}
	if s.Module, err = r.load.Parse(text); err != nil {
		r.report(source.At(s.Target, err).Notef(s.Target, "the file is used"))
		return nil
	}
	module := r.moduleBody(s, key)
	r.bindSettings(s)
	if plain {
		r.modules.shared[key] = module
		r.undo = append(r.undo, func() { delete(r.modules.shared, key) })
	}
	return module
}

func (r *Resolver) moduleBody(s *syntax.Use, key string) *scope {
	outer, behind := r.scope, r.modules.behind
	module := newScope(nil)
	r.scope, r.modules.open = module, append(r.modules.open, key)
	if s.Alias != nil {
		r.modules.behind++
	}
	r.announce(s.Module.Statements)
	for _, statement := range s.Module.Statements {
		r.statement(statement)
	}
	r.scope, r.modules.open, r.modules.behind = outer, r.modules.open[:len(r.modules.open)-1], behind
	return module
}

// bindSettings ties each setting to a param of the module, and refuses one that is set twice.
func (r *Resolver) bindSettings(s *syntax.Use) {
	params := map[string]*syntax.Binding{}
	for _, param := range OpenParams(s.Module) {
		params[param.Name.Text] = param.Name.Binding
	}
	seen := map[string]bool{}
	for _, setting := range s.Settings {
		name := setting.Name.Text
		switch setting.Name.Binding = params[name]; {
		case setting.Name.Binding == nil:
			r.errorf(setting.Name, "%s has no param `%s`%s", s.Target.Source(), name, source.Suggest(name, slices.Sorted(maps.Keys(params))))
		case seen[name]:
			r.errorf(setting.Name, "`%s` is set twice", name)
		}
		seen[setting.Name.Text] = true
	}
}

// OpenParams lists the params of a resolved file, and those of its modules
// that their `use` leaves unset.
func OpenParams(file *syntax.File) []*syntax.Param {
	var params []*syntax.Param
	for _, statement := range file.Statements {
		switch s := statement.(type) {
		case *syntax.Param:
			params = append(params, s)
		case *syntax.Use:
			if s.Module == nil {
				continue
			}
			for _, param := range OpenParams(s.Module) {
				if !slices.ContainsFunc(s.Settings, func(set *syntax.Setting) bool { return set.Name.Text == param.Name.Text }) {
					params = append(params, param)
				}
			}
		}
	}
	return params
}

// bringIn adds a module's name to the current scope, whose own names come first.
func (r *Resolver) bringIn(s *syntax.Use, name string, binding *syntax.Binding) {
	previous, taken := r.scope.names[name]
	switch {
	case !taken:
	case isMember(previous.binding) && isMember(binding):
		binding = ambiguous(previous.binding, binding)
	case clash(previous.binding, binding) && name[0] != '_':
		r.errorf(s.Target, "this brings in a second unknown called `%s`; keep it apart with `use ... as NAME`", name).
			Notef(previous.binding.Name.Span, "the first was declared")
		return
	case !previous.imported:
		return
	}
	r.put(name, entry{binding: binding, imported: !taken || previous.imported})
}

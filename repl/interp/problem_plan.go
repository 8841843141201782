package interp

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/search"
)

func (r request) aboutProblem(at position) (report.Result, error) {
	switch {
	case r.Verb == syntax.CountStates || r.Verb == syntax.CountPaths:
		return r.countIn(at)
	case at.Game:
		return nil, r.errorf(r.Subject, "`%s` is a game, and `%s` needs a problem; `best` picks a move", at.Name, r.Verb)
	case r.Verb == syntax.Improve:
		return r.improve(at)
	case !at.HasGoal():
		return nil, r.errorf(r.Subject, "`%s` has no `goal`, and `%s` needs one", at.Name, r.Verb)
	case r.Verb == syntax.Audit:
		return r.auditHeuristic(at)
	case r.Verb == syntax.Compare:
		return r.comparePlans(at)
	}
	return r.plan(at)
}

// planner is an algorithm for `plan`, with its options read.
type planner struct {
	search.Options
	heuristic string // "" for none
	maxStates int
	dot       string // the file for the search tree, or ""
}

func planOffers(at position) []offer {
	with := func(algorithm search.Algorithm, options ...string) offer {
		return offer{name: string(algorithm), options: append(options, "graph", "states", "dot"), traces: true}
	}
	offers := []offer{
		with(search.AStar, "heuristic", "weight", "reopen"), with(search.IDAStar, "heuristic", "weight"), with(search.Greedy, "heuristic"),
		with(search.UniformCost), with(search.BreadthFirst), with(search.DepthFirst),
		with(search.DepthLimited, "limit"), with(search.IterativeDeepening),
	}
	if len(at.Heuristics) == 0 {
		offers[0], offers[3] = offers[3], offers[0]
	}
	return offers
}

// planner reads one algorithm of the query, or with nil the default.
func (r request) planner(at position, using *syntax.Algorithm) (planner, error) {
	offers := planOffers(at)
	a, err := r.take(spelledOut(using, at, offers), offers)
	if err != nil {
		return planner{}, err
	}
	p := planner{maxStates: a.count("states", 1, 0)}
	p.Algorithm, p.Limit = search.Algorithm(a.name), a.count("limit", 0, -1)
	p.Weight = a.between("weight", 0, math.MaxFloat64, "a number from 0 up", 1)
	p.Tree, p.NoReopening = !a.flag("graph", true), !a.flag("reopen", true)
	if name := a.option("dot", namesDOTFile, `a file name that ends in .dot or .gv`); name != nil {
		p.dot = value.Display(name)
	}
	if p.Algorithm.Informed() {
		p.heuristic = a.heuristic(at)
	}
	switch {
	case a.err != nil:
		return p, a.err
	case p.Algorithm == search.Greedy && p.heuristic == "":
		return p, r.errorf(using, "`greedy` follows a `heuristic`, and `%s` has none", at.Name)
	case p.Algorithm == search.DepthLimited && p.Limit < 0:
		return p, r.errorf(using, "`dls` needs the most actions to try, as in `dls(limit = 10)`")
	}
	return p, nil
}

// spelledOut reads the name of a heuristic as A* with that heuristic, unless an algorithm has the name.
func spelledOut(using *syntax.Algorithm, at position, offers []offer) *syntax.Algorithm {
	if using == nil || !slices.Contains(at.Heuristics, using.Name.Text) ||
		slices.ContainsFunc(offers, func(o offer) bool { return o.name == using.Name.Text }) {
		return using
	}
	named := func(text string) *syntax.Name { return &syntax.Name{Span: using.Name.Span, Text: text} }
	astar := *using
	astar.Name = named(string(search.AStar))
	astar.Options = append([]*syntax.Setting{{Name: named("heuristic"), Value: using.Name}}, using.Options...)
	return &astar
}

// namesDOTFile keeps a slip from writing over a model.
func namesDOTFile(v value.Value) bool {
	name, _ := v.(value.Text)
	return slices.Contains([]string{".dot", ".gv"}, filepath.Ext(string(name)))
}

// heuristic reads the option that names one, or gives the first; or "" if there is none.
func (a *algorithm) heuristic(at position) string {
	setting := a.settings["heuristic"]
	if setting == nil {
		if len(at.Heuristics) == 0 {
			return ""
		}
		return at.Heuristics[0]
	}
	var wanted string
	if name, bare := setting.(*syntax.Name); bare && (name.Binding == nil || slices.Contains(at.Heuristics, name.Text)) {
		wanted = name.Text
	} else if v := a.option("heuristic", func(v value.Value) bool { return v.Kind() == value.KindText }, "the name of one"); v != nil {
		wanted = value.Display(v)
	}
	if a.err == nil && !slices.Contains(at.Heuristics, wanted) {
		a.err = a.session.errorf(setting, "`%s` has no heuristic `%s`%s", at.Name, wanted, choices(wanted, at.Heuristics))
	}
	return wanted
}

// searchFrom is the problem of a position, with the heuristic of that name, if any.
func (r request) searchFrom(at position, heuristic string, maxStates int) search.Problem {
	p := at.Problem(at.state, slices.Index(at.Heuristics, heuristic))
	p.MaxStates = maxStates
	p.Progress = func(expanded int64) { r.options.Progress("expanding states", int(expanded), 0) }
	return p
}

// runPlanner has a result unless the model has a mistake.
func (r request) runPlanner(at position, p planner) (*report.Planned, error) {
	result, err := search.Plan(r.ctx, r.searchFrom(at, p.heuristic, p.maxStates), p.Options)
	planned := &report.Planned{Result: result, Options: p.Options, Heuristic: p.heuristic}
	_, full := errors.AsType[*search.LimitError](err)
	switch {
	case full || stopped(err):
		return planned, at.searchError(err, p.advice())
	case err != nil:
		return nil, at.searchError(err, "")
	case result.Status == search.Found:
		planned.State = at.Values(result.Path.States[len(result.Path.Costs)])
		if planned.Route, err = at.route(result.Path, r.shown()); err != nil {
			return nil, err
		}
	default:
		planned.Unused = at.Unused()
	}
	return planned, nil
}

// advice says what to do when the search is past its limit.
func (p planner) advice() string {
	switch {
	case p.Tree:
		return "a tree search may go round in circles, so leave out `graph = false`, or try `using idastar`, which keeps only one path"
	case p.Algorithm.Deepens():
		return "its path is too long, so try `using astar`"
	}
	return "`using idastar` keeps only one path, and `" + string(p.Algorithm) + "(states = N)` sets the limit"
}

func (r request) plan(at position) (report.Result, error) {
	var using *syntax.Algorithm
	if len(r.Using) > 0 {
		using = r.Using[0]
	}
	p, err := r.planner(at, using)
	if err != nil {
		return nil, err
	}
	planned, err := r.watchPlanner(at, p)
	if planned == nil {
		return nil, err
	}
	r.decision = &decision{why: func(r request, action string, not bool) (report.Result, error) {
		return r.whyPlanned(at, p, planned.Result, action, not)
	}}
	return planned, err
}

// watchPlanner is runPlanner with the trace and the tree that the query asks for.
func (r request) watchPlanner(at position, p planner) (*report.Planned, error) {
	trace, tree := report.NewSearchTrace(at.Machine, p.Options, p.heuristic), report.NewSearchTree(at.Machine, p.Options, p.heuristic)
	if tracing, growing := r.tracing(), p.dot != ""; tracing || growing {
		p.Observe = func(step search.Step) bool {
			tracing, growing = tracing && trace.Observe(step), growing && tree.Observe(step)
			return tracing || growing
		}
	}
	planned, err := r.runPlanner(at, p)
	if r.tracing() {
		if err := r.output.Show(trace); err != nil {
			return nil, err
		}
	}
	if p.dot != "" && planned != nil {
		if err := os.WriteFile(p.dot, []byte(tree.DOT()), 0o666); err != nil {
			return nil, r.errorf(r.Using[0], "cannot write %s: %v", p.dot, errors.Unwrap(err))
		}
	}
	return planned, err
}

package plans

import (
	"errors"
	"math"
	"path/filepath"
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// planner is an algorithm for `plan`, with its options read.
type planner struct {
	search.Options
	heuristic string // "" for none
	maxStates int
	dot       string // the file for the search tree, or ""
}

func planOffers(at position.Position) []query.Offer {
	with := func(algorithm search.Algorithm, options ...string) query.Offer {
		return query.Offer{Name: string(algorithm), Options: append(options, "graph", "states", "dot"), Traces: true}
	}
	offers := []query.Offer{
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
func (q Query) planner(at position.Position, using *syntax.Algorithm) (planner, error) {
	offers := planOffers(at)
	a, err := q.Take(spelledOut(using, at, offers), offers)
	if err != nil {
		return planner{}, err
	}
	p := planner{maxStates: a.Count("states", 1, 0)}
	p.Algorithm, p.Limit = search.Algorithm(a.Name), a.Count("limit", 0, -1)
	p.Weight = a.Between("weight", 0, math.MaxFloat64, "a number from 0 up", 1)
	p.Tree, p.NoReopening = !a.Flag("graph", true), !a.Flag("reopen", true)
	if name := a.Option("dot", namesDOTFile, `a file name that ends in .dot or .gv`); name != nil {
		p.dot = value.Display(name)
	}
	if p.Algorithm.Informed() {
		p.heuristic = heuristicOf(a, at)
	}
	switch {
	case a.Err != nil:
		return p, a.Err
	case p.Algorithm == search.Greedy && p.heuristic == "":
		return p, q.Errorf(using, "`greedy` follows a `heuristic`, and `%s` has none", at.Name)
	case p.Algorithm == search.DepthLimited && p.Limit < 0:
		return p, q.Errorf(using, "`dls` needs the most actions to try, as in `dls(limit = 10)`")
	}
	return p, nil
}

// spelledOut reads the name of a heuristic as A* with that heuristic, unless an algorithm has the name.
func spelledOut(using *syntax.Algorithm, at position.Position, offers []query.Offer) *syntax.Algorithm {
	if using == nil || !slices.Contains(at.Heuristics, using.Name.Text) ||
		slices.ContainsFunc(offers, func(o query.Offer) bool { return o.Name == using.Name.Text }) {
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

// heuristicOf reads the option that names one, or gives the first; or "" if there is none.
func heuristicOf(a *query.Algorithm, at position.Position) string {
	setting := a.Settings["heuristic"]
	if setting == nil {
		if len(at.Heuristics) == 0 {
			return ""
		}
		return at.Heuristics[0]
	}
	var wanted string
	if name, bare := setting.(*syntax.Name); bare && (name.Binding == nil || slices.Contains(at.Heuristics, name.Text)) {
		wanted = name.Text
	} else if v := a.Option("heuristic", func(v value.Value) bool { return v.Kind() == value.KindText }, "the name of one"); v != nil {
		wanted = value.Display(v)
	}
	if a.Err == nil && !slices.Contains(at.Heuristics, wanted) {
		a.Err = a.Env.Errorf(setting, "`%s` has no heuristic `%s`%s", at.Name, wanted, query.Choices(wanted, at.Heuristics))
	}
	return wanted
}

// run has a result unless the model has a mistake.
func (q Query) run(at position.Position, p planner, worded bool) (*result.Planned, search.Result, error) {
	found, err := search.Plan(q.Ctx, q.searchFrom(at, p.heuristic, p.maxStates), p.Options)
	planned := &result.Planned{
		Status: result.PlanStatus(found.Status), Algorithm: string(p.Algorithm), Heuristic: p.heuristic, Limit: p.Limit, State: result.Value{Value: value.Null{}},
		Guarantee: result.Guarantee(found.Guarantee), Overestimate: (*result.Overestimate)(found.Overestimate),
		Shortest: p.Algorithm == search.BreadthFirst || p.Algorithm == search.IterativeDeepening,
		Expanded: found.Expanded, Reopened: found.Reopened, PeakFrontier: found.PeakFrontier,
	}
	if p.Weight > 1 && found.Overestimate == nil && !p.NoReopening {
		planned.Within = p.Weight
	}
	switch _, full := errors.AsType[*search.LimitError](err); {
	case full || query.Stopped(err):
		return planned, found, searchError(at, err, p.advice())
	case err != nil:
		return nil, found, searchError(at, err, "")
	case found.Status == search.Found:
		planned.State.Value = at.Values(found.Path.States[len(found.Path.Costs)])
		if planned.Route, err = route(at, found.Path, worded); err != nil {
			return nil, found, err
		}
	default:
		planned.Unused = at.Unused()
	}
	return planned, found, nil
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

func (q Query) plan(at position.Position) (result.Result, error) {
	var using *syntax.Algorithm
	if len(q.Using) > 0 {
		using = q.Using[0]
	}
	p, err := q.planner(at, using)
	if err != nil {
		return nil, err
	}
	watched, trace, tree := p, newTrace(at.Machine, p), newTree(at.Machine, p)
	if tracing, growing := q.Tracing(), p.dot != ""; tracing || growing {
		watched.Observe = func(step search.Step) bool {
			tracing, growing = tracing && trace.observe(step), growing && tree.observe(step)
			return tracing || growing
		}
	}
	planned, found, err := q.run(at, watched, q.Shown)
	if q.Tracing() {
		if err := q.Output.Show(trace.SearchTrace); err != nil {
			return nil, err
		}
	}
	if planned == nil {
		return nil, err
	}
	if p.dot != "" {
		if err := q.save(tree, p.dot); err != nil {
			return nil, q.Errorf(using, "%v", err)
		}
	}
	*q.Decision = func(env *query.Env, question position.Question) (result.Result, error) {
		return Query{Env: env}.why(at, p, found, question)
	}
	return planned, err
}

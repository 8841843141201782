package textbook

import (
	"slices"

	"github.com/thus-lang/thus/compiler/landscape"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/local"
)

// localMethod reads the options of one of MinimizeOffers, and says how many states it holds at once.
func localMethod(a *query.Algorithm) (method local.Method, states int) {
	switch a.Name {
	case "hill":
		return local.Hill{Restarts: a.Count("restarts", 0, local.Automatic), Sideways: a.Count("sideways", 0, local.Automatic)}, 1
	case "annealing":
		start, cooling := a.Schedule(local.Automatic)
		return local.Annealing{Start: start, Cooling: cooling, Steps: a.Count("steps", 1, local.Automatic)}, 1
	case "beam":
		width := a.Count("width", 1, 10)
		return local.Beam{Width: width}, width
	}
	climb := a.Flag("climb", true)
	genetic := local.Genetic{Population: a.Count("population", 2, 40), Mutation: a.Chance("mutation", 0.5), Climb: climb}
	return genetic, genetic.Population
}

// localSearch is a method that is ready to run on a landscape.
type localSearch struct {
	Query
	name       string
	method     local.Method
	landscape  *landscape.Landscape
	units      []*model.Unit // those that a solution is checked against
	sign       int64         // of the objective; 0 if there is none
	tightening bool          // a solution is in hand, so a failure is no news
}

func (q Query) newLocalSearch(chosen *query.Algorithm, scape *landscape.Landscape) (*localSearch, error) {
	method, states := localMethod(chosen)
	if chosen.Err != nil {
		return nil, chosen.Err
	}
	if most := max(1, maxPopulationValues/(valuesOfAState+len(scape.Space.Sizes))); states > most {
		return nil, source.Limitf(q.Span, "`%s` can hold at most %s of this model", chosen.Name, value.Plural(most, "state"))
	}
	// The landscape computes least fixed points, so it has no use for the helpers that rule out cycles.
	units := slices.DeleteFunc(slices.Clone(q.Evaluator.Model.Units), rulesOutCycles)
	return &localSearch{Query: q, name: chosen.Name, method: method, landscape: scape, units: units}, nil
}

func rulesOutCycles(unit *model.Unit) bool {
	return unit.Kind == model.Definition && unit.Head == term.True
}

func (q Query) solveLocally(chosen *query.Algorithm, want int) (reason.Solutions, error) {
	scape, err := landscape.New(q.Ctx, q.Evaluator.Model)
	if err != nil {
		return reason.Solutions{}, err
	}
	search, err := q.newLocalSearch(chosen, scape)
	if err != nil {
		return reason.Solutions{}, err
	}
	return q.sample(chosen.Name, want, func(seed uint64) (term.Assignment, error) { return search.run(seed, nil) })
}

// Minimize looks for a low cost by one of MinimizeOffers. A trace shows each cost times sign.
func (q Query) Minimize(chosen *query.Algorithm, cost term.Number, sign int64, improved func(int64)) (reason.Optimum, error) {
	scape, err := landscape.Minimizing(q.Ctx, q.Evaluator.Model, cost)
	if err != nil {
		return reason.Optimum{}, err
	}
	search, err := q.newLocalSearch(chosen, scape)
	if err != nil {
		return reason.Optimum{}, err
	}
	search.sign = sign
	solution, err := search.run(q.Seed, improved)
	if solution != nil && err == nil && search.landscape.Bottleneck {
		solution, err = search.tighten(cost, solution, improved)
	}
	return reason.Optimum{Solution: solution}, err
}

// tighten asks for a solution below the best cost, again and again, until the method fails.
func (s *localSearch) tighten(cost term.Number, best term.Assignment, improved func(int64)) (term.Assignment, error) {
	m := s.Evaluator.Model
	s.sign, s.tightening = 0, true
	for range mostTightenings {
		cheaper := m.Terms.AtMost(cost, m.Terms.Evaluate(best).Value(cost)-1)
		if cheaper == term.False {
			break
		}
		restore := s.Assume(cheaper)
		scape, err := landscape.New(s.Ctx, m)
		if restore(); err != nil {
			return best, err
		}
		s.landscape = scape
		solution, err := s.run(s.Seed, nil)
		if solution != nil {
			best = solution
			improved(m.Terms.Evaluate(best).Value(cost))
		}
		if solution == nil || err != nil {
			return best, err
		}
	}
	return best, nil
}

// run gives the best solution that it finds, or nil.
func (s *localSearch) run(seed uint64, improved func(int64)) (term.Assignment, error) {
	options := local.Options{Seed: seed, Improved: improved, Progress: func(tries int) { s.Progress(s.name+": moves", tries, 0) }}
	trace := s.newTrace()
	if s.Tracing() {
		options.Observe = trace.observe
	}
	reached, stop := local.Search(s.Ctx, s.landscape.Space, s.landscape, s.method, options)
	if err := s.ShowWorking(trace.working, nil); err != nil {
		return nil, err
	}
	terms, assignment := s.Evaluator.Model.Terms, s.landscape.Assignment(reached.State)
	if reached.Score.Violation == 0 {
		if err := model.Confirm(terms.Evaluate(assignment), s.units, term.True); err != nil {
			return nil, err
		}
		return assignment, stop
	}
	if s.tightening {
		return nil, stop
	}
	broken, err := s.Describe.CiteAll(brokenUnits(terms, s.units, assignment))
	if err == nil {
		err = s.Output.Show(result.NearMiss{Method: methodName(s.method), Tries: reached.Tries, Broken: broken})
	}
	if err != nil {
		return nil, err
	}
	return nil, stop
}

func (s *localSearch) newTrace() *localTrace {
	m, scape := s.Evaluator.Model, s.landscape
	trace := &localTrace{method: s.method, sign: s.sign, tightening: s.tightening}
	trace.name = func(variable int) string {
		if v, ok := scape.Variable(variable); ok {
			return describe.VarText(m, v)
		}
		return ""
	}
	trace.value = func(variable int, choice int64) string {
		v, _ := scape.Variable(variable)
		return value.Display(describe.VarValue(m, v, scape.Code(variable, choice)))
	}
	if trace.shown = scape.Variables(); len(trace.shown) > mostInAState {
		trace.shown = nil
	}
	return trace
}

func brokenUnits(terms *term.Store, units []*model.Unit, assignment term.Assignment) []*model.Unit {
	check := terms.Evaluate(assignment)
	return slices.DeleteFunc(slices.Clone(units), func(unit *model.Unit) bool { return check.Holds(unit.Formula) })
}

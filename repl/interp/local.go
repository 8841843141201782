package interp

import (
	"slices"

	"github.com/thus-lang/thus/compiler/landscape"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/local"
)

// MaxPopulationValues bounds the values in all the states of a beam or a population.
const MaxPopulationValues = 20_000_000

var localOffers = []offer{
	{name: "hill", options: []string{"restarts", "sideways"}, traces: true},
	{name: "annealing", options: []string{"start", "cooling", "steps"}, traces: true},
	{name: "beam", options: []string{"width"}, traces: true},
	{name: "genetic", options: []string{"population", "mutation", "climb"}, traces: true},
}

// localMethod reads the options of one of localOffers, and says how many states it holds at once.
func (a *algorithm) localMethod() (method local.Method, states int) {
	switch a.name {
	case "hill":
		return local.Hill{Restarts: a.count("restarts", 0, local.Automatic), Sideways: a.count("sideways", 0, local.Automatic)}, 1
	case "annealing":
		start, cooling := a.schedule(local.Automatic)
		return local.Annealing{Start: start, Cooling: cooling, Steps: a.count("steps", 1, local.Automatic)}, 1
	case "beam":
		width := a.count("width", 1, 10)
		return local.Beam{Width: width}, width
	}
	climb := a.flag("climb", true)
	genetic := local.Genetic{Population: a.count("population", 2, 40), Mutation: a.chance("mutation", 0.5), Climb: climb}
	return genetic, genetic.Population
}

// localSearch is a method that is ready to run on a landscape.
type localSearch struct {
	request
	name      string
	method    local.Method
	landscape *landscape.Landscape
	units     []*model.Unit // those that a solution is checked against
	sign      int64         // of the objective; 0 if there is none
	squeezing bool          // a solution is in hand, so a failure is no news
}

func (r request) newLocalSearch(chosen *algorithm, scape *landscape.Landscape) (*localSearch, error) {
	const valuesOfAState = 10 // what it takes even when it is empty
	method, states := chosen.localMethod()
	if chosen.err != nil {
		return nil, chosen.err
	}
	if most := max(1, MaxPopulationValues/(valuesOfAState+len(scape.Space.Sizes))); states > most {
		return nil, source.Limitf(r.Span, "`%s` can hold at most %s of this model", chosen.name, value.Plural(most, "state"))
	}
	// The landscape computes least fixed points, so it has no use for the helpers that rule out cycles.
	units := slices.DeleteFunc(slices.Clone(r.evaluator.Model.Units), rulesOutCycles)
	return &localSearch{request: r, name: chosen.name, method: method, landscape: scape, units: units}, nil
}

func rulesOutCycles(unit *model.Unit) bool {
	return unit.Kind == model.Definition && unit.Head == term.True
}

func (r request) solveLocally(chosen *algorithm, want int) (reason.Solutions, error) {
	scape, err := landscape.New(r.ctx, r.evaluator.Model)
	if err != nil {
		return reason.Solutions{}, err
	}
	search, err := r.newLocalSearch(chosen, scape)
	if err != nil {
		return reason.Solutions{}, err
	}
	return r.sample(chosen.name, want, func(seed uint64) (term.Assignment, error) { return search.run(seed, nil) })
}

func (r request) minimiseLocally(chosen *algorithm, goal objective, improved func(int64)) (reason.Optimum, error) {
	scape, err := landscape.Minimizing(r.ctx, r.evaluator.Model, goal.cost)
	if err != nil {
		return reason.Optimum{}, err
	}
	search, err := r.newLocalSearch(chosen, scape)
	if err != nil {
		return reason.Optimum{}, err
	}
	search.sign = goal.sign
	solution, err := search.run(r.options.Seed, improved)
	if solution != nil && err == nil && search.landscape.Bottleneck {
		solution, err = search.squeeze(goal.cost, solution, improved)
	}
	return reason.Optimum{Solution: solution}, err
}

// squeeze asks for a solution below the best cost, again and again, until the method fails.
func (s *localSearch) squeeze(cost term.Number, best term.Assignment, improved func(int64)) (term.Assignment, error) {
	const mostRounds = 50
	m := s.evaluator.Model
	s.sign, s.squeezing = 0, true
	for range mostRounds {
		cheaper := m.Terms.AtMost(cost, m.Terms.Evaluate(best).Value(cost)-1)
		if cheaper == term.False {
			break
		}
		restore := s.assume(cheaper)
		scape, err := landscape.New(s.ctx, m)
		if restore(); err != nil {
			return best, err
		}
		s.landscape = scape
		solution, err := s.run(s.options.Seed, nil)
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
	options := local.Options{Seed: seed, Improved: improved, Progress: func(tries int) { s.options.Progress(s.name+": moves", tries, 0) }}
	trace := s.newTrace()
	if s.tracing() {
		options.Observe = trace.Observe
	}
	result, stop := local.Search(s.ctx, s.landscape.Space, s.landscape, s.method, options)
	if err := s.showWorking(trace.Working, nil); err != nil {
		return nil, err
	}
	terms, assignment := s.evaluator.Model.Terms, s.landscape.Assignment(result.State)
	if result.Score.Violation == 0 {
		if err := model.Confirm(terms.Evaluate(assignment), s.units, term.True); err != nil {
			return nil, err
		}
		return assignment, stop
	}
	if s.squeezing {
		return nil, stop
	}
	broken, err := s.citeAll(brokenUnits(terms, s.units, assignment))
	if err == nil {
		err = s.output.Show(report.NearMiss{Method: s.method, Tries: result.Tries, Broken: broken})
	}
	if err != nil {
		return nil, err
	}
	return nil, stop
}

func (s *localSearch) newTrace() *report.LocalTrace {
	const mostShown = 12
	m, scape := s.evaluator.Model, s.landscape
	trace := &report.LocalTrace{Method: s.method, Sign: s.sign, Squeezing: s.squeezing}
	trace.Name = func(variable int) string {
		if v, ok := scape.Variable(variable); ok {
			return varText(m, v)
		}
		return ""
	}
	trace.Value = func(variable int, choice int64) string {
		v, _ := scape.Variable(variable)
		return value.Display(varValue(m, v, scape.Code(variable, choice)))
	}
	if trace.Shown = scape.Variables(); len(trace.Shown) > mostShown {
		trace.Shown = nil
	}
	return trace
}

func brokenUnits(terms *term.Store, units []*model.Unit, assignment term.Assignment) []*model.Unit {
	check := terms.Evaluate(assignment)
	return slices.DeleteFunc(slices.Clone(units), func(unit *model.Unit) bool { return check.Holds(unit.Formula) })
}

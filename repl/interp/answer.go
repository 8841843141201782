package interp

import (
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/report"
)

// Answer is the answer to a query. The fields that its query does not give are empty.
type Answer struct {
	// Query is the query's first word.
	Query string

	// Solutions are those of `solve`, the best of `minimize` or `maximize`, the
	// examples of `ask`, or the counterexample of `why`.
	Solutions []Solution
	// Proved says of `solve` that there is no other solution, and of `minimize` or
	// `maximize` that there is no better. Without Solutions, there is then none at all.
	Proved bool
	// Objective is the value of the best solution, and Objectives has each part of a tuple.
	Objective  int64
	Objectives []int64
	// Bound is a value of the Objective that no solution betters. It is nil after a local search.
	Bound *int64
	// Count is the answer to `count`.
	Count *big.Int
	// Verdict is the answer to `ask` or `why`.
	Verdict Verdict
	// Facts are those of `consequences`, or the changes of `what if`.
	Facts []Fact
	// Steps are those of `explain`, `hint` or `why`.
	Steps []Step
	// Statements are those that `conflict`, `repair` or `redundant` names.
	Statements []Statement
	// Sets are all the conflicts or repairs, the best first. Proved then says that there is no other.
	Sets [][]Statement
	// Choices are those of `show choices`. There are none if there is no solution.
	Choices []Choice
	// Clashes are those of `why optimum`, or of `why` about a wish.
	Clashes []Clash

	result result.Result
}

// Clash is a part of the best value of an objective, or of the weight of broken wishes, that some statements force.
type Clash struct {
	Of     string
	Cost   int64
	Wishes []Wish
	Uses   []Statement
}

// Verdict says whether a formula follows from the model.
type Verdict string

// The verdicts.
const (
	Yes          = Verdict(result.Yes)          // it holds in every solution
	No           = Verdict(result.No)           // it holds in none
	Unknown      = Verdict(result.Unknown)      // it holds in some
	Inconsistent = Verdict(result.Inconsistent) // there is no solution
)

// Fact is something that is known, in source syntax and in the words of its `says`.
type Fact struct {
	Source, Words string
}

// Statement is a part of the model that an answer cites.
type Statement struct {
	Kind string // given, rule, clue or derive
	Text string // its label, or else its source
	At   string // file:line
	By   int64  // how far its limits have to give in a repair, or 0 if it has to go
}

// Step says that some statements and known facts give new facts, or cannot all hold.
type Step struct {
	Number        string // "7", or "7.2" inside step 7
	Cost          int
	Uses          []Statement
	Facts         []Fact
	Derives       []Fact
	Contradiction bool
	// Opens says that [Session.Open] has simpler steps for it.
	Opens bool
}

// Choice is an unknown, and the values that it has in some solution.
type Choice struct {
	Unknown string
	State   string // chosen, forced or open
	// Values are in source syntax. An integer with very many has none, but only Low and High.
	Values    []string
	Low, High int64
	// Changed says that the last choice took some of its values.
	Changed bool
}

// Case is a part of a step: it supposes a fact, and reaches a contradiction.
type Case struct {
	Suppose Fact
	Steps   []Step
}

func answerOf(r result.Result) Answer {
	a := Answer{Query: r.Query(), result: r}
	switch r := r.(type) {
	case *result.Solved:
		a.Solutions, a.Proved = lists.Map(r.Solutions, solutionOf), r.Complete
	case *result.Optimised:
		a.Proved = r.Proved
		a.setBest(r.Solutions, r.Score)
	case *result.Supposed:
		if a.Proved = r.Proved; r.Refusal != nil {
			a.Steps = lists.Map(r.Refusal.Steps, stepOf)
		}
		a.setAlternative(r.Alternative)
	case *result.Contrast:
		a.Verdict, a.Proved = Unknown, r.Proved
		if a.setAlternative(r.Alternative); !r.Holds {
			a.Solutions = []Solution{solutionOf(r.Last)}
		}
	case *result.Accounted:
		a.setAlternative(r.Alternative)
		for _, account := range r.Accounts {
			for _, cause := range account.Causes {
				a.Steps = append(a.Steps, lists.Map(cause.InPlace(), stepOf)...)
			}
			a.Clashes = append(a.Clashes, lists.Map(account.Causes, func(c result.Cause) Clash {
				return Clash{account.Measure.Name, c.Cost, lists.Map(c.Wishes, wishOf), lists.Map(c.Uses, statementOf)}
			})...)
		}
	case *result.ClashOpened:
		a.Steps = lists.Map(r.Explanation.Steps, stepOf)
	case result.Counted:
		a.Count = r.Count
	case *result.Asked:
		a.Verdict, a.Solutions = Verdict(r.Answer), lists.Map(r.Examples(), solutionOf)
	case *result.Consequences:
		a.Facts = lists.Map(r.Facts, factOf)
	case *result.Explanation:
		if a.Steps = lists.Map(r.Steps, stepOf); r.Verdict != nil {
			a.Verdict, a.Solutions = Verdict(r.Verdict.Answer), lists.Map(r.Verdict.Examples(), solutionOf)
		}
	case *result.Nudge:
		a.Statements = lists.Map(slices.Concat(r.Wrong, r.Uses), statementOf)
	case *result.Conflict:
		a.Statements = lists.Map(r.Uses(), statementOf)
		a.Sets, a.Proved = lists.Map(r.Sets, func(set result.Clash) []Statement { return lists.Map(set.Uses, statementOf) }), r.Complete
	case *result.Repair:
		a.Statements = lists.Map(r.Drop(), droppedOf)
		a.Sets, a.Proved = lists.Map(r.Ways, func(way result.Way) []Statement { return lists.Map(way.Drop, droppedOf) }), r.Complete
	case *result.Choices:
		a.Choices = lists.Map(r.Unknowns, choiceOf)
	case *result.Redundant:
		a.Statements = lists.Map(r.Uses, statementOf)
	}
	return a
}

func (a *Answer) setBest(solutions []result.Solution, score result.Score) {
	a.Solutions, score = lists.Map(solutions, solutionOf), score.Objective()
	if a.Objectives = lists.Map(score, func(m result.Measure) int64 { return m.Value }); len(score) > 0 {
		a.Objective, a.Bound = score[0].Value, score[0].Bound
	}
}

func (a *Answer) setAlternative(r *result.Alternative) {
	if r != nil {
		a.setBest(r.Solutions(), r.Score)
		a.Facts = lists.Map(r.Changes, func(change result.Difference) Fact { return factOf(change.Fact) })
	}
}

func factOf(f result.Fact) Fact { return Fact{Source: f.Source, Words: f.Words} }

func statementOf(use result.Use) Statement {
	return Statement{Kind: use.Kind, Text: use.Text, At: use.At}
}

func choiceOf(o result.Choosable) Choice {
	return Choice{Unknown: o.Unknown, State: string(o.State), Values: o.Values, Low: o.Low, High: o.High, Changed: o.Before != nil}
}

func droppedOf(drop result.Dropped) Statement {
	statement := statementOf(drop.Use)
	statement.By = drop.By
	return statement
}

func stepOf(s *result.Step) Step {
	return Step{
		Number: s.Number, Cost: s.Cost, Uses: lists.Map(s.Uses, statementOf), Facts: lists.Map(s.Facts, factOf),
		Derives: lists.Map(s.Derives, factOf), Contradiction: s.Contradiction, Opens: s.Openable,
	}
}

func caseOf(r result.Refutation) Case {
	return Case{Suppose: factOf(r.Assume), Steps: lists.Map(r.Steps, stepOf)}
}

// String is the answer as the thus command prints it.
func (a Answer) String() string {
	var text strings.Builder
	if a.result != nil {
		_ = report.NewText(&text, report.TextOptions{}).Show(a.result) // a Builder takes all
	}
	return text.String()
}

// Decode reads the answer's record, which is what --json prints, as
// [json.Unmarshal] does. That serves every query, also those about problems and games.
func (a Answer) Decode(into any) error {
	if a.result == nil {
		return errors.New("there is no answer to decode")
	}
	return decode(result.RecordOf(a.result), into)
}

// Solution is one way to give the unknowns their values.
type Solution struct{ inner result.Solution }

func solutionOf(s result.Solution) Solution { return Solution{s} }

// Broken lists the wishes that do not hold in the solution.
func (s Solution) Broken() []Wish { return lists.Map(s.inner.Broken, wishOf) }

// Wish is a statement that should hold.
type Wish struct {
	Statement
	Weight, Priority int64
}

func wishOf(w result.Wish) Wish { return Wish{statementOf(w.Use), w.Weight, w.Priority} }

// Decode reads the solution as [json.Unmarshal] reads an object that has a field for
// each unknown. One with arguments is a map from its first argument, of maps from its
// second, and so on. So `find works(Nurse, 1..7)` fits a field Works map[string]map[int]bool.
func (s Solution) Decode(into any) error {
	whole, values := value.NewMap(), s.inner.Values.Value.(*value.Map).Values()
	for _, symbol := range s.inner.Unknowns {
		for i := range symbol.Tuples.Len() {
			keys := []value.Value{value.Text(symbol.Name), symbol.Tuples.At(i)}
			if symbol.Arity != 1 {
				keys = append(keys[:1], keys[1].(value.Tuple)...)
			}
			putAt(whole, keys, values[i])
		}
		values = values[symbol.Tuples.Len():]
	}
	return decode(whole, into)
}

// putAt puts v into nested maps, making those that are missing.
func putAt(m *value.Map, keys []value.Value, v value.Value) {
	last := len(keys) - 1
	for _, key := range keys[:last] {
		inner, found := m.Get(key)
		if !found {
			inner = value.NewMap()
			m.Put(key, inner)
		}
		m = inner.(*value.Map)
	}
	m.Put(keys[last], v)
}

func decode(v value.Value, into any) error {
	text, err := data.ToJSON(v)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

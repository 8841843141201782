package interp

import (
	"errors"
	"math/big"
	"slices"
	"strings"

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
	// Measures are all that ranks the best solution: the broken wishes of each priority, and then each part of the objective.
	Measures []Measure
	// Facts are those of `consequences`.
	Facts []Fact
	// Steps are those of `explain`, `hint` or `why`, or those that show a `what if` to be impossible.
	Steps []Step
	// Statements are those that `redundant` or a hint names, the first of the Conflicts or Repairs,
	// or the firm ones that leave no repair.
	Statements []Statement
	// Conflicts and Repairs have the best first. Proved then says that there is no other.
	Conflicts []Conflict
	Repairs   []Repair
	// Hopeless says of `repair` that nothing which may be dropped helps, and of a hint that the model has no solution.
	Hopeless bool
	// Undecided says of a hint that it has not waited to know whether there is one.
	Undecided bool
	// Choices are those of `show choices`. There are none if there is no solution.
	Choices []Choice
	// Alternative is that of `what if`, or of `why` about a broken wish or about what is not forced in the last solution.
	Alternative *Alternative
	// Accounts are those of `why optimum`. For `why` about a wish they have only its clashes, and none if it is Granted.
	Accounts []Account
	Granted  bool

	result result.Result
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
	Kind string // given, rule, clue, wish or derive
	Text string // its label, or else its source
	At   string // file:line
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
		if a.setAlternative(r.Alternative); a.Alternative != nil {
			a.Alternative.Program = r.Adoption()
		}
	case *result.Contrast:
		a.Verdict, a.Proved = Unknown, r.Proved
		if a.setAlternative(r.Alternative); !r.Holds {
			a.Solutions = []Solution{solutionOf(r.Last)}
		}
	case *result.Accounted:
		a.setAlternative(r.Alternative)
		a.Accounts, a.Granted = lists.Map(r.Accounts, accountOf), r.Granted
	case *result.ClashOpened:
		a.Steps = lists.Map(r.Explanation.Steps, stepOf)
	case *result.Opened:
		a.Steps = []Step{stepOf(r.Step)}
	case result.Counted:
		a.Count = r.Count
	case *result.Asked:
		a.Verdict, a.Solutions = Verdict(r.Answer), lists.Map(r.Examples(), solutionOf)
	case *result.Consequences:
		a.Facts = lists.Map(r.Facts, factOf)
	case *result.Explanation:
		a.Hopeless, a.Undecided = r.Hopeless, r.Undecided
		if a.Steps, a.Statements = lists.Map(r.Steps, stepOf), lists.Map(r.Wrong, statementOf); r.Verdict != nil {
			a.Verdict, a.Solutions = Verdict(r.Verdict.Answer), lists.Map(r.Verdict.Examples(), solutionOf)
		}
	case *result.Nudge:
		a.Statements = lists.Map(slices.Concat(r.Wrong, r.Uses), statementOf)
	case *result.Conflict:
		a.Statements = lists.Map(r.Uses(), statementOf)
		a.Conflicts, a.Proved = lists.Map(r.Sets, conflictOf), r.Complete
	case *result.Repair:
		a.Statements = append(lists.Map(r.Firm, statementOf), lists.Map(r.Drop(), func(d result.Dropped) Statement { return statementOf(d.Use) })...)
		a.Repairs, a.Proved, a.Hopeless = lists.Map(r.Ways, repairOf), r.Complete, r.Hopeless
		if r.Reason != nil {
			a.Steps = lists.Map(r.Reason.Steps, stepOf)
		}
	case *result.Choices:
		a.Choices = lists.Map(r.Unknowns, choiceOf)
	case *result.Redundant:
		a.Statements = lists.Map(r.Uses, statementOf)
	}
	return a
}

func (a *Answer) setBest(solutions []result.Solution, score result.Score) {
	a.Solutions, a.Measures, score = lists.Map(solutions, solutionOf), slices.Clone(score), score.Objective()
	if a.Objectives = lists.Map(score, func(m result.Measure) int64 { return m.Value }); len(score) > 0 {
		a.Objective, a.Bound = score[0].Value, score[0].Bound
	}
}

func (a *Answer) setAlternative(r *result.Alternative) {
	if r != nil {
		a.setBest(r.Solutions(), r.Score)
		a.Alternative = alternativeOf(r)
	}
}

func factOf(f result.Fact) Fact { return Fact{Source: f.Source, Words: f.Words} }

func statementOf(use result.Use) Statement {
	return Statement{Kind: use.Kind, Text: use.Text, At: use.At}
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

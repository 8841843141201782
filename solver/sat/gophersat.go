package sat

import (
	"context"
	"errors"
	"fmt"
	"slices"

	gophersat "github.com/crillab/gophersat/solver"
)

// gophersatTurn is held during a search, since all gophersat solvers share a buffer.
var gophersatTurn = make(chan struct{}, 1)

// SolveWithGophersat solves cnf with a fresh gophersat solver, which shares no
// code with [Solver]. The model covers at least vars variables; those in no
// clause are false. When ctx ends it returns at once, with Unknown and the
// context's error. It is safe for concurrent use.
func SolveWithGophersat(ctx context.Context, vars int, cnf *CNF) (model []bool, status Status, err error) {
	if err := ctx.Err(); err != nil {
		return nil, Unknown, err
	}
	numbers := make([]int32, max(vars, cnf.Vars()))
	clauses := gophersatClauses(cnf, numbers)
	done := make(chan gophersatAnswer, 1)
	go func() { done <- runGophersat(ctx, clauses) }()

	var answer gophersatAnswer
	select {
	case answer = <-done:
	case <-ctx.Done():
		return nil, Unknown, ctx.Err()
	}
	if answer.status != Sat {
		return nil, answer.status, answer.err
	}
	model = make([]bool, len(numbers))
	for v, number := range numbers {
		model[v] = number > 0 && answer.model[number-1]
	}
	if !cnf.SatisfiedBy(func(l Lit) bool { return model[l.Var()] != l.Negative() }) {
		return nil, Unknown, errors.New("gophersat gave a model that breaks a clause")
	}
	return model, Sat, nil
}

// gophersatClauses numbers the variables in use densely, recording the numbers.
//
// Given unit clauses, gophersat's loader passes over the whole formula again
// for each link in a chain of implications. So units are put behind a guard
// that its first conflict proves, and its search propagates them in linear time.
func gophersatClauses(cnf *CNF, numbers []int32) [][]int {
	const guard, spare = 1, 2
	clauses := append(make([][]int, 0, cnf.Len()+2), []int{guard, spare}, []int{guard, -spare})
	flat := make([]int, 0, cnf.Literals()+cnf.Len())
	last := int32(spare)
	for i := range cnf.Len() {
		start := len(flat)
		for _, l := range cnf.Clause(i) {
			if numbers[l.Var()] == 0 {
				last++
				numbers[l.Var()] = last
			}
			flat = append(flat, int(numbers[l.Var()])*int(signOf(l)))
		}
		if len(flat) == start+1 {
			flat = append(flat, -guard)
		}
		clauses = append(clauses, slices.Clip(flat[start:]))
	}
	return clauses
}

type gophersatAnswer struct {
	status Status
	model  []bool
	err    error
}

// runGophersat ends soon after ctx does, so an abandoned call neither keeps its
// turn nor its memory.
func runGophersat(ctx context.Context, clauses [][]int) (answer gophersatAnswer) {
	defer func() {
		if cause := recover(); cause != nil {
			if answer.err = ctx.Err(); answer.err == nil {
				answer.err = fmt.Errorf("gophersat failed: %v", cause)
			}
		}
	}()
	solver := gophersat.New(gophersat.ParseSlice(clauses))
	select {
	case gophersatTurn <- struct{}{}:
		defer func() { <-gophersatTurn }()
	case <-ctx.Done():
		return gophersatAnswer{err: ctx.Err()}
	}
	solver.CertChan = make(chan string)
	close(solver.CertChan)
	defer context.AfterFunc(ctx, func() { interruptGophersat(solver) })()

	if solver.Solve() == gophersat.Sat {
		return gophersatAnswer{status: Sat, model: solver.Model()}
	}
	return gophersatAnswer{status: Unsat}
}

// interruptGophersat stops a search that has no way to be stopped: asked for a
// proof, the solver sends its next learnt clause to the closed CertChan, and
// panics. The flag is written without a lock on purpose. It is a single byte
// that is set once, and to see it late only delays the stop.
//
//go:norace
func interruptGophersat(solver *gophersat.Solver) { solver.Certified = true }

package session_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// lastResult is an Output that keeps one result.
type lastResult struct{ result.Result }

func (*lastResult) Update(result.Result) error   { return nil }
func (l *lastResult) Show(r result.Result) error { l.Result = r; return nil }

func (s *tester) result(query string) result.Result {
	s.t.Helper()
	var last lastResult
	s.history = append(s.history, query)
	if err := s.RunTo(s.t.Context(), &last, source.NewFile("test.thus", query)); err != nil {
		s.failf("%v", err)
	}
	return last.Result
}

func (s *tester) failf(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf("%s\n\nin:\n%s", fmt.Sprintf(format, args...), strings.Join(s.history, "\n"))
}

func TestStepsOfRandomModelsReadWell(t *testing.T) {
	for seed := range uint64(120) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 3))}
		s := newSession(t, session.Options{})
		s.run(declarations + "find bit: 0..1; rule bit = 1 <=> x < y")
		for _, kind := range []string{"rule ", "rule ", "clue "} {
			s.run(kind + g.formula(1+int(seed%2)).text)
		}
		for _, query := range []string{"explain", "why " + g.formula(1).text} {
			for _, step := range s.result(query).(*result.Explanation).Steps {
				checkReading(s, step, 2)
			}
		}
	}
}

// checkReading checks a step, and those inside it down to some depth.
func checkReading(s *tester, step *result.Step, depth int) {
	if reasons, conclusion, _ := strings.Cut(strings.TrimSuffix(step.Text, "."), ", so "); strings.EqualFold(reasons, conclusion) {
		s.failf("step %s is a tautology: %s", step.Number, step.Text)
	}
	if !step.Openable || depth == 0 {
		return
	}
	opened := s.result("why step " + step.Number).(*result.Opened).Step
	if len(opened.Nested) == 0 {
		s.failf("step %s is marked, but does not open", step.Number)
	}
	for _, fact := range step.Needed() {
		if !slices.ContainsFunc(opened.Nested, func(r result.Refutation) bool { return r.Shows.Source == fact.Source }) {
			s.failf("opened, step %s leaves out %s", step.Number, fact.Source)
		}
	}
	if text := strings.Join(strings.Fields(s.run("why step "+step.Number)), " "); !strings.Contains(text, wording.Outcome(opened)[:len("That shows what step")]) {
		s.failf("opened, step %s does not say that it is done:\n%s", step.Number, text)
	}
	for _, inner := range opened.Inner() {
		if !inner.ByCases && !step.ByCases && inner.Cost >= step.Cost {
			s.failf("step %s is no simpler than the step around it", inner.Number)
		}
		checkReading(s, inner, depth-1)
	}
}

// Whichever way exclusions are told, the words must leave just the values that are left.
func TestExclusionsAreToldTruly(t *testing.T) {
	const values = 14
	forms := map[*regexp.Regexp]string{
		regexp.MustCompile(`^x is not (.*)`): "x not in {$1}",
		regexp.MustCompile(`^x is ([\d].*)`): "x in {$1}",
	}
	span := regexp.MustCompile(`(\d+) to (\d+)`)
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 4))
		low, high := random.IntN(7), values-random.IntN(7)
		formula := fmt.Sprintf("x in {%d, %d, %d}", random.IntN(values), random.IntN(values), values)
		if seed%4 > 0 {
			formula = fmt.Sprintf("%d < x and x <= %d and x != %d and x mod %d != 1", low, high, random.IntN(values), 3+random.IntN(20))
		}
		s := newSession(t, session.Options{})
		s.run(fmt.Sprintf(`find x: 0..%d; clue "it is so": %s`, values, formula))
		var told []string
		for _, fact := range s.result("explain").(*result.Explanation).Steps[0].Findings {
			words := span.ReplaceAllStringFunc(strings.ReplaceAll(fact.Words, " or ", ", "), func(ends string) string {
				var first, last int
				_, _ = fmt.Sscanf(ends, "%d to %d", &first, &last)
				return strings.Trim(s.run(fmt.Sprintf("print list(%d..%d)", first, last)), "[]")
			})
			for form, source := range forms {
				words = form.ReplaceAllString(words, source)
			}
			told = append(told, "("+words+")")
		}
		if len(told) > 0 {
			s.run(fmt.Sprintf("expect options(x) = {x for x in 0..%d where %s}", values, strings.Join(told, " and ")))
		}
	}
}

// However a puzzle is filled in, a repair drops just the wrong entries, and no hint gives its step away.
func TestWrongEntriesAreBlamed(t *testing.T) {
	const solution = "1243342143122134"
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 5))
		s := newSession(t, session.Options{})
		s.run(`use sudoku(givens = "1... ..2. .3.. ...4")`)
		var wrong []string
		for i, square := range random.Perm(16)[:4] {
			digit := int(solution[square] - '0')
			if i >= 2 {
				digit = (digit+random.IntN(3))%4 + 1
			}
			entry := fmt.Sprintf("digit(%d, %d) = %d", square/4+1, square%4+1, digit)
			if s.run([]string{"tell ", "given "}[seed%2] + entry); i >= 2 {
				wrong = append(wrong, entry)
			} else if where := s.run("hint where; hint how"); regexp.MustCompile(`r\dc\d`).MatchString(where) {
				s.failf("this gives too much away:\n%s", where)
			}
		}
		for _, query := range []string{"repair", "hint", "hint where"} {
			s.run(fmt.Sprintf(`%s; expect [entry.text for entry in it.drop] = [%q, %q]`, query, wrong[0], wrong[1]))
		}
	}
}

package interp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/repl/interp"
)

// asker gives a function that puts a query to a session with some model.
func asker(t *testing.T, options interp.Options, model string) (*interp.Session, func(string) interp.Answer) {
	t.Helper()
	session := interp.New(options)
	if _, err := session.Exec(t.Context(), "plan.thus", model); err != nil {
		t.Fatal(err)
	}
	return session, func(query string) interp.Answer {
		t.Helper()
		answer, err := session.Query(t.Context(), query)
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

func decoded[T any](t *testing.T, answer interp.Answer) (record T) {
	t.Helper()
	if err := answer.Decode(&record); err != nil {
		t.Fatal(err)
	}
	return record
}

func TestChoicesAndRepairs(t *testing.T) {
	var heard []int
	_, ask := asker(t, interp.Options{Partial: func(a interp.Answer) { heard = append(heard, len(a.Repairs)) }}, `find x, y: 0..9
		rule "total" firm: x + y >= 12
		tell y = 5`)
	if x := ask("show choices").Choices[0]; x.State != "open" || len(x.Before.Values) != 7 || !slices.Equal(x.Values, []string{"7", "8", "9"}) {
		t.Errorf("x is %+v", x)
	}
	all := ask(`clue "few {{\"x\"}}": x <= 4; repair all`)
	if !all.Proved || !slices.Equal(heard, []int{1, 2}) {
		t.Fatalf("the repairs are %+v, and came as %v", all.Repairs, heard)
	}
	if drop := all.Repairs[1].Drop[0]; drop.By != 3 || !drop.Least || drop.Moves[0].To != 7 {
		t.Errorf("the second drops %+v", drop)
	}
	if conflicts := ask("conflict all").Conflicts; len(conflicts) != 1 || len(conflicts[0].Statements) != 3 {
		t.Errorf("the conflicts are %+v", conflicts)
	}
	if ask(all.Repairs[1].Program+"; ask x = 7").Verdict != interp.Yes {
		t.Errorf("%s does not apply the repair", all.Repairs[1].Program)
	}
	if kept := ask("repair keeping x = 6").Repairs[0]; ask(kept.Program+"; ask x = 6").Verdict != interp.Yes {
		t.Errorf("%s does not keep the choice", kept.Program)
	}
	if firm := ask("repair keeping x + y = 1"); !firm.Hopeless || firm.Statements[0].Text != "total" || len(decoded[struct{ Firm []any }](t, firm).Firm) != 1 {
		t.Errorf("a firm rule gives %+v", firm)
	}
}

func TestWishesWhatIfsAndAccounts(t *testing.T) {
	session, ask := asker(t, interp.Options{}, `type Nurse = {Ann, Bob}
		find on: Nurse
		wish "Ann is off" weight 3: on != Ann
		wish "Bob is off" weight 2: on != Bob`)
	if best := ask("solve"); best.Measures[0].Value != 2 || best.Solutions[0].Broken()[0].Text != "Bob is off" {
		t.Errorf("the best is %+v", best)
	}
	supposed := ask("what if on = Ann")
	if a := supposed.Alternative; a.Changes[0].From != "Bob" || a.Breaks[0].Weight != 3 || a.Frees[0].Weight != 2 || supposed.Measures[0].Value-a.Before[0].Value != 1 {
		t.Errorf("the alternative is %+v", a)
	}
	type measures []struct{ Value int }
	if r := decoded[struct {
		Differences      []struct{ Unknown, From, To string }
		Before, Measures measures
	}](t, supposed); r.Differences[0] != struct{ Unknown, From, To string }{"on", "Bob", "Ann"} || r.Before[0].Value != 2 || r.Measures[0].Value != 3 {
		t.Errorf("its record is %+v", r)
	}
	clash := ask("why optimum").Accounts[0].Clashes[0]
	if clash.Cost != 2 || len(clash.Wishes) != 2 || len(clash.Broken) != 1 || clash.Least != 1 {
		t.Errorf("the clash is %+v", clash)
	}
	if steps, err := session.OpenClash(t.Context(), clash.Number); err != nil || !steps[len(steps)-1].Contradiction {
		t.Errorf("it opens into %+v, %v", steps, err)
	}
	if !ask(`why "Ann is off"`).Granted || ask(`why "Bob is off"`).Alternative == nil {
		t.Error("`why` of a wish does not tell the granted from the broken")
	}
	if adopted := ask(supposed.Alternative.Program); adopted.Objective != 3 {
		t.Errorf("%s gives %v", supposed.Alternative.Program, adopted)
	}
}

func TestStepsHaveTheirFigures(t *testing.T) {
	session, ask := asker(t, interp.Options{}, `find works(1..3, 1..4)
		for d in 1..4 { rule "Day {d} needs two": count(works(n, d) for n in 1..3) >= 2 }
		for n in 1..3 { clue "Nurse {n} has two days": count(works(n, d) for d in 1..4) <= 2 }`)
	short := ask("explain").Steps[0]
	if b := short.Balance; b.Need() != 8 || b.Supply() != 6 || !strings.HasPrefix(b.Needs[0].Of, "Day 1 needs two") {
		t.Errorf("the balance is %+v", b)
	}
	if parts, err := session.Open(t.Context(), short.Number); err != nil || len(parts[0].Steps) < 2 {
		t.Errorf("it opens into %+v, %v", parts, err)
	}

	_, ask = asker(t, interp.Options{}, `find a, b: 0..100
		rule "oven": 2 * a + b <= 100
		rule "hands": a + 2 * b <= 80
		maximize 25 * a + 20 * b`)
	if p := ask("why optimum").Accounts[0].Clashes[0].Steps[0].Pricing; p.Bound != 1400 || len(p.Rates) != 2 || p.Rates[0].Rate != 10 {
		t.Errorf("the pricing is %+v", p)
	}

	_, ask = asker(t, interp.Options{}, `find start(1..3): 6..17
		rule no_overlap((start(j) + 2, 6) for j in 1..3)`)
	late := ask("explain")
	if timing := late.Steps[len(late.Steps)-1].Timing; timing.Need() != 18 || *timing.Load != (interp.Load{From: 8, To: 25, Capacity: 1}) || *timing.Tasks[0].Latest != 19 {
		t.Errorf("the timing is %+v", timing)
	}
	type step struct {
		Timing struct{ Load struct{ Need, Room int } }
	}
	if steps := decoded[struct{ Steps []step }](t, late).Steps; steps[len(steps)-1].Timing.Load.Room != 17 {
		t.Errorf("its record is %+v", steps)
	}
}

func TestAProgramWritesOnlyThroughWriteFile(t *testing.T) {
	const program = `write [["x"], [1]] to "out.csv"`
	written := map[string]string{}
	asker(t, interp.Options{WriteFile: func(path string, content []byte) error { written[path] = string(content); return nil }}, program)
	if written["out.csv"] != "\uFEFFx\r\n1\r\n" {
		t.Errorf("it wrote %q", written)
	}
	if _, err := interp.New(interp.Options{}).Exec(t.Context(), "plan.thus", program); err == nil {
		t.Error("a session with no WriteFile did not refuse to write")
	}
}

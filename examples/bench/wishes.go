package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// whatIfs is how many suppositions are timed on each rota.
const whatIfs = 9

// runWishes times a planner's questions about the peer's rota, with its wishes written as such, and about two that are ten times as large.
func runWishes(ctx context.Context, b *bench) error {
	if b.CP == "" {
		fmt.Print("skipped: --cp names no folder\n\n")
		return nil
	}
	text, err := os.ReadFile(filepath.Join(b.CP, "nurses.thus"))
	err = errors.Join(err, b.saveInstance("nurses-40x91", randomRota(b.Seed, 40, 91, 6)), b.saveInstance("nurses-tight", randomRota(b.Seed, 40, 91, 7)))
	if err != nil {
		return err
	}
	yardstick, err := b.Yardstick(ctx)
	if err != nil {
		return err
	}
	rules, _, _ := strings.Cut(string(text), "\nminimize ")
	month := rules + "\nfor (p, d, s, w) in wish { wish \"Nurse {p} wants shift {s} on day {d}\" weight w: shift(p, d) = s }\n"
	quarter := strings.NewReplacer("18 <=", "56 <=", "<= 20", "<= 65", "<= 6\n", "<= 20\n").Replace(month)
	results := table{{"rota", "question", "answer", "yardsticks"}}
	for _, r := range []rotaBench{
		{b, "12 x 28", month, filepath.Join(b.CP, "nurses-12x28.json"), yardstick},
		{b, "40 x 91", quarter, filepath.Join(b.scratch, "nurses-40x91.json"), yardstick},
		{b, "40 x 91, tight", quarter, filepath.Join(b.scratch, "nurses-tight.json"), yardstick},
	} {
		if err := r.run(ctx, &results); err != nil {
			return err
		}
	}
	results.print()
	return nil
}

type rotaBench struct {
	*bench
	name, model, data string
	yardstick         time.Duration
}

func (r rotaBench) ask(ctx context.Context, limit time.Duration, queries string) (measurement, error) {
	thus, err := r.Thus(ctx)
	if err != nil {
		return measurement{}, err
	}
	path, err := r.writeScratch("wishes.thus", []byte(r.model+queries+"\n"))
	if err != nil {
		return measurement{}, err
	}
	return r.measureWithin(ctx, limit, thus, path, "--data", r.data)
}

// run takes the time of the best rota off that of each later question. Those are put only if it is proved best.
func (r rotaBench) run(ctx context.Context, results *table) error {
	best, err := r.ask(ctx, r.Limit, "solve")
	_, answer, found := strings.Cut(strings.Join(strings.Fields(best.stdout), " "), "The weight of broken wishes is ")
	if err != nil || !found {
		return errors.Join(err, fmt.Errorf("%s: no rota was found %s", r.name, best.stderr))
	}
	if results.add(r.name, "solve", answer, ratio(best.cpu, r.yardstick)); strings.Contains(answer, "not proved") {
		return nil
	}
	queries := "let best = solve"
	for i := 1; i <= whatIfs; i++ {
		queries += fmt.Sprintf("\nwhat if shift(%d, %d) != solution(shift(%[1]d, %[2]d))", i, 3*i)
	}
	supposed, err := r.ask(ctx, (1+whatIfs)*r.Limit, queries)
	if err != nil {
		return err
	}
	results.add(r.name, "what if", fmt.Sprint("the mean of ", whatIfs), ratio(max(0, supposed.cpu-best.cpu)/whatIfs, r.yardstick))
	account, err := r.ask(ctx, 3*r.Limit, "let best = solve\nwhy optimum")
	results.add(r.name, "why optimum", fmt.Sprint(strings.Count(account.stdout, "\n"), " lines"), ratio(max(0, account.cpu-best.cpu), r.yardstick))
	return err
}

// randomRota has the peer's share of staff on duty by day, and of days with a wish.
func randomRota(seed uint64, nurses, days, nights int) map[string]any {
	r := rand.New(rand.NewPCG(seed, uint64(nurses*days)))
	cells := r.Perm(nurses * days)[:nurses*days*5/14]
	slices.Sort(cells)
	var wishes [][4]int
	for _, cell := range cells {
		wishes = append(wishes, [4]int{1 + cell/days, 1 + cell%days, min(4, 1+r.IntN(6)), 1 + r.IntN(3)})
	}
	return map[string]any{"nurses": nurses, "days": days, "cover": []int{nurses / 4, nurses / 4, nights}, "wish": wishes}
}

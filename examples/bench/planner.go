package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A plannersQuestion is a query on a model that has no solution, and something that its answer must say.
type plannersQuestion struct {
	title, model, query, says string
	data                      []string
}

// runPlanner times the reasons and the repairs for rotas that are short of nurses, and for a job shop with too little time.
func runPlanner(ctx context.Context, b *bench) error {
	if b.CP == "" {
		fmt.Print("skipped: --cp names no folder\n\n")
		return nil
	}
	questions, err := b.plannersQuestions()
	if err != nil {
		return err
	}
	thus, err := b.Thus(ctx)
	if err != nil {
		return err
	}
	yardstick, err := b.Yardstick(ctx)
	if err != nil {
		return err
	}
	results := table{{"model", "query", "lines", "yardsticks"}}
	var failures []error
	for _, q := range questions {
		path, err := b.writeScratch("planner.thus", []byte(q.model+"\n"+q.query+"\n"))
		if err != nil {
			return err
		}
		m, err := b.measureWithin(ctx, b.Limit, thus, append([]string{path}, q.data...)...)
		if err != nil {
			return err
		}
		if !strings.Contains(m.stdout, q.says) {
			failures = append(failures, fmt.Errorf("%s: `%s` does not say %q", q.title, q.query, q.says))
		}
		results.add(q.title, q.query, strconv.Itoa(strings.Count(m.stdout, "\n")), ratio(m.cpu, yardstick))
	}
	results.print()
	return errors.Join(failures...)
}

func (b *bench) plannersQuestions() ([]plannersQuestion, error) {
	withoutObjective := func(name string) (string, error) {
		text, err := os.ReadFile(filepath.Join(b.CP, name))
		model, _, _ := strings.Cut(string(text), "\nminimize ")
		return model, err
	}
	month, monthErr := withoutObjective("nurses.thus")
	shop, shopErr := withoutObjective("jobshop.thus")
	project, projectErr := withoutObjective("rcpsp.thus")
	project += "\nclue \"All is done by 68\": max(start(i) + dur[i] for i in Task) <= 68"
	by := func(end int) string {
		return fmt.Sprintf("%s\nclue \"All is done by %d\": makespan <= %[2]d", shop, end)
	}
	quarter := strings.NewReplacer("18 <=", "55 <=", "<= 20", "<= 59", "<= 6\n", "<= 22\n").Replace(month + "\n")
	ward := func(nurses, days int, cover string) []string {
		return strings.Fields(fmt.Sprintf("--set nurses=%d --set days=%d --set cover=%s --set wish=[]", nurses, days, cover))
	}
	ten, eleven := ward(10, 28, "[3,3,2]"), ward(11, 28, "[3,3,2]")
	thirtyNine, forty := ward(39, 91, "[9,9,8]"), ward(40, 91, "[9,9,8]")
	ft06 := []string{"--data", filepath.Join(b.CP, "jobshop-ft06.json")}
	ft10 := []string{"--data", filepath.Join(b.CP, "jobshop-ft10.json")}
	thirty := []string{"--data", filepath.Join(b.CP, "rcpsp-30.json")}
	return []plannersQuestion{
		{"11 nurses, 28 days", month, "explain", "224 and only 220", eleven},
		{"11 nurses, 28 days", month, "repair 5", "Repair 5. Likewise:", eleven},
		{"10 nurses, 28 days", month, "repair 5", "Repair 5.", ten},
		{"9 nurses, 28 days", month, "repair 5", "Repair 5.", ward(9, 28, "[3,3,2]")},
		{"40 nurses, 91 days", quarter, "explain", "2,366 and only 2,360", forty},
		{"40 nurses, 91 days", quarter, "repair 5", "Repair 5. Likewise:", forty},
		{"39 nurses, 91 days", quarter, "repair 5", "Repair 5.", thirtyNine},
		{"ft06 by 54", by(54), "hint", "There is no solution", ft06},
		{"ft06 by 54", by(54), "explain", "So there is no solution", ft06},
		{"ft06 by 54", by(54), "repair", "55 instead of 54", ft06},
		{"ft06", shop + "\nlet best = minimize makespan", "why optimum", "there is room for only", ft06},
		{"ft10 by 929", by(929), "hint", "job 4 starts step 1 at 0 to 274", ft10},
		{"ft10 by 929", by(929), "explain", "So there is no solution", ft10},
		{"ft10 by 929", by(929), "let outline = explain; why step 2", "2.1+", ft10},
		{"rcpsp-30 by 68", project, "hint", "start(2) <= 22", thirty},
		{"rcpsp-30 by 68", project, "explain", "there is room for only", thirty},
	}, errors.Join(monthErr, shopErr, projectErr)
}

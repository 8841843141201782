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
	shop += "\nclue \"All is done by 54\": makespan <= 54"
	quarter := strings.NewReplacer("18 <=", "55 <=", "<= 20", "<= 59", "<= 6\n", "<= 22\n").Replace(month + "\n")
	eleven := strings.Fields("--set nurses=11 --set days=28 --set cover=[3,3,2] --set wish=[]")
	forty := strings.Fields("--set nurses=40 --set days=91 --set cover=[9,9,8] --set wish=[]")
	ft06 := []string{"--data", filepath.Join(b.CP, "jobshop-ft06.json")}
	return []plannersQuestion{
		{"11 nurses, 28 days", month, "explain", "224 and only 220", eleven},
		{"11 nurses, 28 days", month, "repair 5", "Repair 5.", eleven},
		{"40 nurses, 91 days", quarter, "explain", "2,366 and only 2,360", forty},
		{"40 nurses, 91 days", quarter, "repair 5", "Repair 5.", forty},
		{"ft06 by 54", shop, "hint", "There is no solution", ft06},
		{"ft06 by 54", shop, "explain", "So there is no solution", ft06},
		{"ft06 by 54", shop, "repair", "55 instead of 54", ft06},
	}, errors.Join(monthErr, shopErr)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A tathamGame is one of Simon Tatham's puzzles. Its program prints game ids such as "5:0D,0L,...".
type tathamGame struct {
	name   string
	grades []tathamGrade
}

type tathamGrade struct{ name, params string }

var tathamGames = []tathamGame{
	{"solo", []tathamGrade{{"basic", "3x3db"}, {"intermediate", "3x3di"}, {"advanced", "3x3da"}, {"extreme", "3x3de"}, {"unreasonable", "3x3du"}}},
	{"unequal", []tathamGrade{{"easy", "6de"}, {"tricky", "6dk"}, {"extreme", "6dx"}, {"recursive", "6dr"}}},
	{"towers", []tathamGrade{{"easy", "5de"}, {"hard", "5dh"}, {"extreme", "5dx"}, {"unreasonable", "5du"}}},
}

// generate makes the same puzzles each time, since the seed is fixed.
func (g tathamGame) generate(ctx context.Context, b *bench, grade tathamGrade) (puzzles []puzzle, err error) {
	const wanted = 10
	m, err := b.Measure(ctx, "sgt-"+g.name, "--generate", strconv.Itoa(wanted), grade.params+"#1")
	for id := range strings.FieldsSeq(m.stdout) {
		model, readErr := sharedModel(g.name + ":" + id)
		puzzles, err = append(puzzles, puzzle{id: id, model: model}), errors.Join(err, readErr)
	}
	if err != nil || len(puzzles) != wanted {
		return nil, errors.Join(err, fmt.Errorf("sgt-%s made no puzzles for %s: %s", g.name, grade.params, m.stderr))
	}
	return puzzles, nil
}

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// equityTarget is the most equity that the choice at depth 1 may lose on an average move.
const equityTarget = 0.06

// A backgammonPosition comes with the equity of each of its legal plays.
type backgammonPosition struct {
	ID                    string `json:"position_id"`
	Mover, Opponent, Dice json.RawMessage
	LegalPlays            int      `json:"legal_plays"`
	Equities              equities `json:"ply0"`
}

// equities maps the notation of a play to its equity.
type equities map[string]float64

// UnmarshalJSON reads a list of [notation, equity] pairs.
func (e *equities) UnmarshalJSON(text []byte) error {
	var pairs [][2]json.RawMessage
	err := json.Unmarshal(text, &pairs)
	*e = equities{}
	for _, pair := range pairs {
		var notation string
		var equity float64
		err = errors.Join(err, json.Unmarshal(pair[0], &notation), json.Unmarshal(pair[1], &equity))
		(*e)[notation] = equity
	}
	return err
}

// loss is how far a play falls short of the best.
func (e equities) loss(notation string) float64 {
	return slices.Max(slices.Collect(maps.Values(e))) - e[notation]
}

func (b *bench) checkBackgammon(ctx context.Context) error {
	files := map[string][]backgammonPosition{}
	for _, name := range []string{"contact", "opening", "edge"} {
		var err error
		if files[name], err = readRecords[backgammonPosition](b.Path("games", "backgammon-"+name+".jsonl")); err != nil {
			return err
		}
	}
	contact := files["contact"]
	results := table{{"backgammon", "positions", "plays right", "plays", "equity lost", "constant coefficients", "random play"}}
	var failures []error
	for _, part := range []struct {
		name      string
		positions []backgammonPosition
	}{
		{"contact, first half (tuned on)", contact[:len(contact)/2]},
		{"contact, second half", contact[len(contact)/2:]},
		{"opening", files["opening"]},
		{"edge", files["edge"]},
	} {
		row, err := b.backgammonRow(ctx, part.positions)
		results.add(append([]string{part.name}, row...)...)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", part.name, err))
		}
	}
	results.print()
	return errors.Join(failures...)
}

func (b *bench) backgammonRow(ctx context.Context, positions []backgammonPosition) ([]string, error) {
	adaptive, err := b.rankPlays(ctx, positions, true)
	if err != nil {
		return nil, err
	}
	constant, err := b.rankPlays(ctx, positions, false)
	if err != nil {
		return nil, err
	}
	var right, plays int
	var lost, lostConstant, lostRandom float64
	for i, p := range positions {
		if mistake := p.checkPlays(adaptive[i]); mistake != nil {
			err = errors.Join(err, mistake)
			continue
		}
		if right, plays = right+1, plays+p.LegalPlays; p.LegalPlays > 0 {
			lost, lostConstant = lost+p.Equities.loss(adaptive[i][0]), lostConstant+p.Equities.loss(constant[i][0])
			for _, notation := range adaptive[i] {
				lostRandom += p.Equities.loss(notation) / float64(p.LegalPlays)
			}
		}
	}
	n := float64(len(positions))
	if lost/n > equityTarget {
		err = errors.Join(err, fmt.Errorf("the average move loses more than %v", equityTarget))
	}
	mean := func(total float64) string { return fmt.Sprintf("%.4f", total/n) }
	return []string{
		strconv.Itoa(len(positions)), strconv.Itoa(right), strconv.Itoa(plays), mean(lost), mean(lostConstant), mean(lostRandom),
	}, err
}

// rankPlays gives the plays of each position, best first at depth 1.
func (b *bench) rankPlays(ctx context.Context, positions []backgammonPosition, adaptive bool) ([][]string, error) {
	script := fmt.Sprintf("use backgammon(adaptive = %v)\n", adaptive) + joinEach(positions, "\n", func(p backgammonPosition) string {
		return fmt.Sprintf("rank Backgammon(%s, %s, %s) using alphabeta(depth = 1)", p.Mover, p.Opponent, p.Dice)
	})
	records, _, err := b.askOfGames(ctx, script)
	plays := make([][]string, len(records))
	for i, record := range records {
		for _, option := range record.Options {
			plays[i] = append(plays[i], option.Says)
		}
	}
	return plays, err
}

// checkPlays compares the number of plays, and the notation of each.
func (p backgammonPosition) checkPlays(plays []string) error {
	want := slices.Sorted(maps.Keys(p.Equities))
	if p.LegalPlays == 0 {
		want = []string{"pass"}
	}
	if len(plays) != max(p.LegalPlays, 1) || !slices.Equal(slices.Sorted(slices.Values(plays)), want) {
		return fmt.Errorf("%s has the plays %s, not %s", p.ID, strings.Join(want, ", "), strings.Join(plays, ", "))
	}
	return nil
}

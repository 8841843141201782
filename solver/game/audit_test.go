package game

import (
	"math"
	"testing"
)

func TestAnAuditFindsJumpsAndNotSlopes(t *testing.T) {
	step := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	for name, c := range map[string]struct {
		term func(x float64) float64
		at   int // where the jump ends, or 0
	}{
		"line":             {func(x float64) float64 { return 3 * x }, 0},
		"constant":         {func(float64) float64 { return 7 }, 0},
		"root":             {math.Sqrt, 0},
		"reciprocal":       {func(x float64) float64 { return 1 / (x + 1) }, 0},
		"corner":           {func(x float64) float64 { return math.Abs(x - 1) }, 0},
		"short ramp":       {func(x float64) float64 { return min(max(x-10, 0), 2) }, 0},
		"sigmoid":          {func(x float64) float64 { return 1 / (1 + math.Exp(20-x)) }, 0},
		"bell":             {func(x float64) float64 { return math.Exp(-(x - 20) * (x - 20) / 4) }, 0},
		"threshold":        {func(x float64) float64 { return step(x >= 18) }, 18},
		"threshold, slope": {func(x float64) float64 { return x - 10*step(x >= 18) }, 18},
		"spike":            {func(x float64) float64 { return step(x == 5) }, 5},
		"pulse":            {func(x float64) float64 { return step(x == 5 || x == 6) }, 5},
		"turn at the edge": {func(x float64) float64 { return math.Cos((x - 38.6) / 2) }, 0},
		"edge":             {func(x float64) float64 { return step(x == 0) }, 1},
	} {
		audit := &Audit{
			Scales: []Scale{{41, func(i int) (int, float64) { return i, float64(i) }}},
			Points: [][]int{{0}}, Budget: MaxAudited, Progress: func(int) {},
			Terms: func(point []int) ([]float64, error) { return []float64{c.term(float64(point[0]))}, nil },
		}
		findings, err := audit.Run(t.Context())
		at := 0
		if len(findings.Jumps) > 0 {
			at = findings.Jumps[0].To[0]
		}
		if err != nil || at != c.at || findings.Steps != 40 {
			t.Errorf("%s: got %+v, %v; want a jump at %d", name, findings, err, c.at)
		}
	}
}

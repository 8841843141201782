package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// redraw runs the peer's generator with every seed shifted, and replaces the published job shops.
func (b *bench) redraw(ctx context.Context) error {
	const shifted = "import random, runpy, sys; plain = random.Random; " +
		"random.Random = lambda seed: plain(seed + 1000 * int(sys.argv[2])); runpy.run_path(sys.argv[1])"
	m, err := b.Measure(ctx, cmp.Or(b.Python, "python3"), "-c", shifted, filepath.Join(b.scratch, "generate.py"), fmt.Sprint(b.Seed))
	if err != nil || m.exit != 0 {
		return errors.Join(err, errors.New(m.stderr))
	}
	return errors.Join(
		b.saveInstance("jobshop-ft06", randomJobShop(b.Seed, 6, 6)),
		b.saveInstance("jobshop-la01", randomJobShop(b.Seed, 10, 5)),
		b.saveInstance("jobshop-ft10", randomJobShop(b.Seed, 10, 10)))
}

func (b *bench) saveInstance(name string, data any) error {
	text, err := json.Marshal(data)
	if err == nil {
		_, err = b.writeScratch(name+".json", text)
	}
	return err
}

// draw lists n results of one.
func draw[T any](n int, one func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = one()
	}
	return items
}

type jobShop struct {
	Jobs     int     `json:"jobs"`
	Steps    int     `json:"steps"`
	Machine  [][]int `json:"machine"`
	Duration [][]int `json:"dur"`
}

// randomJobShop is of Taillard's kind: each job visits the machines in a random order, for 1 to 99.
func randomJobShop(seed uint64, jobs, steps int) jobShop {
	r := rand.New(rand.NewPCG(seed, uint64(jobs*steps)))
	return jobShop{
		jobs, steps,
		draw(jobs, func() []int {
			order := r.Perm(steps)
			order[slices.Index(order, 0)] = steps
			return order
		}),
		draw(jobs, func() []int { return draw(steps, func() int { return 1 + r.IntN(99) }) }),
	}
}

func (b *bench) scaleDurations(from, to string, factor int) error {
	var shop jobShop
	text, err := os.ReadFile(filepath.Join(b.scratch, from+".json"))
	if err = errors.Join(err, json.Unmarshal(text, &shop)); err != nil {
		return err
	}
	for _, job := range shop.Duration {
		for step := range job {
			job[step] *= factor
		}
	}
	return b.saveInstance(to, shop)
}

type project struct {
	Tasks    int      `json:"n"`
	Duration []int    `json:"dur"`
	Capacity []int    `json:"cap"`
	Need     [][]int  `json:"need"`
	Links    int      `json:"links"`
	Before   [][2]int `json:"before"`
}

// randomProject is drawn as the peer's small ones are.
func randomProject(seed uint64, tasks int) project {
	const resources, reach = 4, 12
	r := rand.New(rand.NewPCG(seed, uint64(tasks)))
	p := project{Tasks: tasks, Duration: draw(tasks, func() int { return 1 + r.IntN(10) }), Capacity: draw(resources, func() int { return 14 + r.IntN(6) })}
	p.Need = draw(resources, func() []int {
		return draw(tasks, func() int {
			if r.Float64() < 0.7 {
				return 1 + r.IntN(10)
			}
			return 0
		})
	})
	for task := 4; task <= tasks; task++ {
		for range 1 + r.IntN(2) {
			p.Before = append(p.Before, [2]int{task - 1 - r.IntN(min(reach, task-1)), task})
		}
	}
	p.Before = slices.Compact(p.Before)
	p.Links = len(p.Before)
	return p
}

type cities struct {
	Cities   int     `json:"n"`
	Distance [][]int `json:"dist"`
}

// randomCities lie in a square whose area grows with their number.
func randomCities(seed uint64, n int) cities {
	r, side := rand.New(rand.NewPCG(seed, uint64(n))), 20*math.Sqrt(float64(n))
	places := draw(n, func() [2]float64 { return [2]float64{side * r.Float64(), side * r.Float64()} })
	c := cities{n, make([][]int, n)}
	for i, a := range places {
		for _, b := range places {
			c.Distance[i] = append(c.Distance[i], int(math.Round(math.Hypot(a[0]-b[0], a[1]-b[1]))))
		}
	}
	return c
}

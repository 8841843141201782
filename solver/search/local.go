package search

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Judge scores states; higher is better. Scores compare only under one Freeze,
// which is made in the state where a decision is taken.
type Judge interface {
	Freeze(state State) error
	Judge(state State) (float64, error)
}

// Landscape is a problem whose states are to be improved. Its goal plays no part.
type Landscape struct {
	Problem
	Judge Judge
	Seed  uint64
	// Observe is told of each move. It may be nil.
	Observe func(ClimbStep)
}

// ClimbStep is one move of a local search.
type ClimbStep struct {
	Run           int   // counts the restarts
	From, To      State // lent only
	Choice        int   // which successor of From
	Before, After float64
}

// Best is the best state that a local search found.
type Best struct {
	Path     Path    // from the start
	Value    float64 // as judged in that state
	Expanded int
}

// climber keeps the states that it has stood in, each with the first path to it.
type climber struct {
	*traversal
	judge   Judge
	observe func(ClimbStep)
	random  *rand.Rand
	best    int
	run     int
}

func improve(ctx context.Context, l Landscape, search func(*climber) error) (Best, error) {
	c := &climber{traversal: newTraversal(ctx, l.Problem), judge: l.Judge, observe: l.Observe, random: rand.New(rand.NewPCG(l.Seed, 0))}
	err := search(c)
	// A search that is stopped still has its best state so far.
	value, judgeErr := c.standAt(c.best)
	if judgeErr != nil {
		return Best{}, cmp.Or(err, judgeErr)
	}
	return Best{retrace(l.Graph, c.nodes.trail(c.best)), value, int(c.expanded.Spent)}, err
}

// standAt takes the coefficients of a node, and gives its score.
func (c *climber) standAt(node int) (float64, error) {
	if err := c.judge.Freeze(c.nodes.At(node)); err != nil {
		return 0, c.nodes.fault(c.Graph, node, err)
	}
	return c.score(node)
}

func (c *climber) score(node int) (float64, error) {
	value, err := c.judge.Judge(c.nodes.At(node))
	if err != nil {
		return 0, c.nodes.fault(c.Graph, node, err)
	}
	return value, nil
}

// look fills next with the successors of a node.
func (c *climber) look(node int) error {
	if err := c.next.fill(c.Graph, c.nodes.At(node)); err != nil {
		return c.nodes.fault(c.Graph, node, err)
	}
	return c.expanded.Add(1)
}

// scoreNext scores one of the successors of the node that was last looked at.
func (c *climber) scoreNext(node, choice int) (float64, error) {
	value, err := c.judge.Judge(c.next.state(choice))
	if err != nil {
		return 0, &Fault{err, retrace(c.Graph, append(c.nodes.trail(node), slices.Clone(c.next.state(choice))))}
	}
	return value, nil
}

func (c *climber) move(from, choice int, to State, before, after float64) (int, error) {
	if c.observe != nil {
		c.observe(ClimbStep{c.run, c.nodes.At(from), to, choice, before, after})
	}
	node, _, err := c.nodes.add(to, from)
	return node, err
}

// consider stands at a node, and makes it the best if from there it looks better. It gives the node's score.
func (c *climber) consider(node int) (float64, error) {
	value, err := c.standAt(node)
	if err != nil {
		return 0, err
	}
	record, err := c.score(c.best)
	if err == nil && value > record {
		c.best = node
	}
	return value, err
}

// Hill sets up Climb.
type Hill struct {
	Restarts int
	Walk     int // the most steps of the random walk from the start that begins a restart
	Sideways int // the most level moves in a row
}

// Climb takes the steepest way up until there is none.
func Climb(ctx context.Context, l Landscape, h Hill) (Best, error) {
	return improve(ctx, l, func(c *climber) (err error) {
		for node := 0; ; c.run++ {
			node, err = c.climb(node, h.Sideways)
			if c.run == 0 {
				c.best = node
			} else if err == nil {
				_, err = c.consider(node)
			}
			if err != nil || c.run == h.Restarts {
				return err
			}
			if node, err = c.randomWalk(1 + c.random.IntN(h.Walk)); err != nil {
				return err
			}
		}
	})
}

// climb never returns to a state, since changing coefficients could lead it round for ever.
func (c *climber) climb(node, sideways int) (top int, err error) {
	visited := map[int]bool{}
	for level := 0; ; {
		visited[node] = true
		here, err := c.standAt(node)
		if err != nil {
			return node, err
		}
		choice, there, err := c.steepest(node, visited)
		if level++; there > here {
			level = 0
		}
		if err != nil || there < here || level > sideways {
			return node, err
		}
		next, err := c.move(node, choice, c.next.state(choice), here, there)
		if err != nil {
			return node, err
		}
		node = next
	}
}

func (c *climber) steepest(node int, visited map[int]bool) (choice int, highest float64, err error) {
	highest, err = math.Inf(-1), c.look(node)
	for i := 0; err == nil && i < len(c.next.costs); i++ {
		var value float64
		if value, err = c.scoreNext(node, i); value > highest && !visited[c.nodes.find(c.next.state(i))] {
			choice, highest = i, value
		}
	}
	return choice, highest, err
}

// randomWalk calibrationWalks at random from the start, to new states where it can, which takes it further.
func (c *climber) randomWalk(steps int) (node int, err error) {
	visited := map[int]bool{}
	for ; steps > 0 && err == nil; steps-- {
		visited[node] = true
		if err := c.look(node); err != nil || len(c.next.costs) == 0 {
			return node, err
		}
		choices := c.random.Perm(len(c.next.costs))
		fresh := slices.IndexFunc(choices, func(i int) bool { return !visited[c.nodes.find(c.next.state(i))] })
		node, _, err = c.nodes.add(c.next.state(choices[max(fresh, 0)]), node)
	}
	return node, err
}

// Annealing sets up Anneal.
type Annealing struct {
	Steps int
	// Start is the first temperature; 0 suits it to the moves of a random walk.
	Start float64
	// Cooling multiplies the temperature at each step; 0 makes it fall to a ten-thousandth in all.
	Cooling float64
}

// Anneal tries random moves, and takes a worse one less often as it cools.
func Anneal(ctx context.Context, l Landscape, a Annealing) (Best, error) {
	return improve(ctx, l, func(c *climber) (err error) {
		temperature, cooling := a.Start, cmp.Or(a.Cooling, math.Pow(finalTemperature, 1/float64(a.Steps)))
		if temperature == 0 {
			if temperature, err = c.startTemperature(); err != nil {
				return err
			}
		}
		node := 0
		here, err := c.standAt(node)
		for step := 0; step < a.Steps && err == nil; step, temperature = step+1, temperature*cooling {
			if err := c.look(node); err != nil || len(c.next.costs) == 0 {
				return err
			}
			choice, there := c.random.IntN(len(c.next.costs)), 0.0
			if there, err = c.scoreNext(node, choice); err != nil || there < here && c.random.Float64() >= math.Exp((there-here)/temperature) {
				continue
			}
			if node, err = c.move(node, choice, c.next.state(choice), here, there); err == nil {
				here, err = c.consider(node)
			}
		}
		return err
	})
}

// startTemperature is a temperature at which most of the landscape is open: a few times
// the mean difference in score between the start and the ends of some walks.
func (c *climber) startTemperature() (float64, error) {
	start, err := c.standAt(0)
	sum := 0.0
	for range calibrationWalks {
		var node int
		var value float64
		if err == nil {
			node, err = c.randomWalk(1 + c.random.IntN(calibrationWalkLength))
		}
		if err == nil {
			value, err = c.score(node)
		}
		sum += math.Abs(value - start)
	}
	return cmp.Or(startTemperatureFactor*sum/calibrationWalks, 1), err
}

// Beam climbs with up to width states at once: of all their moves upwards to
// new states it keeps the best. The decision is taken in the leading state.
func Beam(ctx context.Context, l Landscape, width int) (Best, error) {
	return improve(ctx, l, func(c *climber) error {
		for beam := []int{0}; len(beam) > 0; {
			if _, err := c.consider(beam[0]); err != nil {
				return err
			}
			rises, err := c.rises(beam)
			beam = beam[:0]
			for _, r := range rises {
				if err == nil && len(beam) < width && c.nodes.find(r.to) == none {
					var node int
					node, err = c.move(r.from, r.choice, r.to, r.before, r.after)
					beam = append(beam, node)
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

type rise struct {
	from, choice  int
	to            State
	before, after float64
}

// rises lists the moves upwards from the nodes, the highest first.
func (c *climber) rises(nodes []int) (rises []rise, err error) {
	for _, node := range nodes {
		here, err := c.score(node)
		if err == nil {
			err = c.look(node)
		}
		for i := 0; err == nil && i < len(c.next.costs); i++ {
			var there float64
			if there, err = c.scoreNext(node, i); there > here {
				rises = append(rises, rise{node, i, slices.Clone(c.next.state(i)), here, there})
			}
		}
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(rises, func(a, b rise) int { return cmp.Compare(b.after, a.after) })
	return rises, nil
}

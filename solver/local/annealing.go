package local

import "math"

// Annealing is simulated annealing: it takes a move that is worse by d with the
// chance exp(-d / temperature). Each setting may be Automatic.
type Annealing struct {
	Start   float64 // the first temperature
	Cooling float64 // multiplies the temperature at each step
	Steps   int
}

func (a Annealing) run(s *search) {
	c := s.calibrate(s.Optimise)
	if a.Steps != Automatic || a.Cooling != Automatic {
		s.beginRound()
		s.anneal(a.schedule(c, c.steps), c)
		return
	}
	if s.Optimise {
		s.beginRound()
		if s.anneal(a.schedule(c, c.steps), c); !s.solved() {
			c = s.calibrate(false)
		}
	}
	// How slowly a problem must be cooled is not known, so each round takes twice as long.
	for steps := 200 * len(s.movable); !s.solved() && s.wantsRound(0) && steps <= 2*c.steps; steps *= 2 {
		s.beginRound()
		s.anneal(a.schedule(c, steps), c)
	}
	if s.solved() && !s.over() {
		s.saveBest()
		s.load(s.best)
		s.climb(c.patience, math.MaxInt)
	}
}

// schedule fills in what is Automatic.
func (a Annealing) schedule(c calibration, steps int) Annealing {
	if a.Start == Automatic {
		a.Start = c.hot
	}
	fall := math.Log(max(a.Start/c.cold, leastFall))
	if a.Steps == Automatic {
		a.Steps = steps
		if a.Cooling != Automatic && a.Cooling < 1 {
			a.Steps = int(min(fall/-math.Log(a.Cooling), math.MaxInt32)) + c.patience
		}
	}
	if a.Cooling == Automatic {
		a.Cooling = math.Exp(-fall / float64(a.Steps))
	}
	return a
}

// calibration is what a sample of moves says about a landscape.
type calibration struct {
	costs     bool    // whether the cost counts, or only the violation
	penalty   float64 // the cost that one violation is worth
	hot, cold float64
	steps     int // that can be afforded, and are of use
	patience  int
}

func (c calibration) rise(from, to Score) float64 {
	rise := c.penalty * float64(to.Violation-from.Violation)
	if c.costs {
		rise += float64(to.Cost - from.Cost)
	}
	return rise
}

// calibrate samples the moves out of a state that is nearly a local optimum.
func (s *search) calibrate(costs bool) calibration {
	var violations, prices []float64
	var work int64
	s.experiment(func() {
		s.restart()
		s.climb(min(s.patience(), len(s.movable)+100), math.MaxInt)
		work = s.work()
		for i := 0; i < calibrationMoves && s.err == nil; i++ {
			score := s.try()
			violations = appendPositive(violations, float64(score.Violation-s.score.Violation))
			prices = appendPositive(prices, math.Abs(float64(score.Cost-s.score.Cost)))
			s.undo()
		}
		work = max(1, (s.work()-work)/calibrationMoves)
	})
	c := calibration{costs: costs, penalty: 1, patience: s.patience()}
	rises := violations
	if costs {
		c.penalty, rises = 2*mean(prices)/mean(violations), prices
	}
	c.hot, c.cold = temperatureFor(rises, hotAcceptance), temperatureFor(rises, coldAcceptance)
	c.steps = max(min(leastSteps+stepsForEachMove*s.breadth(), int(budget/work)), 200*len(s.movable))
	return c
}

func appendPositive(list []float64, x float64) []float64 {
	if x > 0 {
		return append(list, x)
	}
	return list
}

// mean is 1 for no numbers, the least that a score can change.
func mean(numbers []float64) float64 {
	total := 0.0
	for _, x := range numbers {
		total += x
	}
	return max(total/float64(max(len(numbers), 1)), 1)
}

// temperatureFor finds by bisection the temperature that accepts a share of the rises.
func temperatureFor(rises []float64, share float64) float64 {
	if len(rises) == 0 {
		rises = []float64{1}
	}
	low, high := 0.01, float64(math.MaxInt64)
	for high > 1.02*low {
		middle, accepted := math.Sqrt(low*high), 0.0
		for _, rise := range rises {
			accepted += math.Exp(-rise / middle)
		}
		if accepted > share*float64(len(rises)) {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}

// anneal follows a schedule. Where there is a cost, the penalty rises while no
// solution is met and falls while one is, which holds the search near their edge.
func (s *search) anneal(schedule Annealing, c calibration) {
	least, most := c.penalty/widestAdjustment, c.penalty*widestAdjustment
	temperature := schedule.Start
	for step := 1; step <= schedule.Steps && !s.over() && (c.costs || !s.solved()); step++ {
		s.annealOnce(temperature, c)
		temperature *= schedule.Cooling
		switch {
		case !c.costs || step%stepsBetweenAdjustments != 0:
		case s.score.Violation > 0:
			c.penalty = min(c.penalty*adjustment, most)
		default:
			c.penalty = max(c.penalty/adjustment, least)
		}
	}
}

func (s *search) annealOnce(temperature float64, c calibration) {
	score := s.try()
	event := Event{Happening: Sideways, Moves: s.moves, Temperature: temperature, Chance: 1}
	if rise := c.rise(s.score, score); rise < 0 {
		event.Happening = Better
	} else if rise > 0 {
		event.Happening, event.Chance = Rejected, math.Exp(-rise/temperature)
		if s.random.Float64() < event.Chance {
			event.Happening = Worse
		}
	}
	if event.Happening == Rejected {
		s.undo()
	} else {
		s.keep(score)
	}
	s.observe(event)
}

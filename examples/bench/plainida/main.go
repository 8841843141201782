// Plainida solves a 15-puzzle by IDA* with the Manhattan distance, in plain Go,
// as the baseline for the same search in Thus. It never undoes its last move.
//
//	plainida [-incremental] TILE...
//
// It prints the length of the solution and the number of states expanded.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"strconv"
)

const (
	side  = 4
	cells = side * side
)

type puzzle struct {
	tiles       [cells]int
	distance    [cells][cells]int // of a tile at a place from its own
	beside      [cells][]int
	incremental bool

	bound, next, expanded int
}

func main() {
	p := newPuzzle()
	flag.BoolVar(&p.incremental, "incremental", false, "update the distance by the tile that moves, instead of adding it up again")
	if flag.Parse(); flag.NArg() != cells {
		log.Fatalf("give %d tiles", cells)
	}
	gap := 0
	for place, arg := range flag.Args() {
		tile, err := strconv.Atoi(arg)
		if err != nil || tile < 0 || tile >= cells {
			log.Fatalf("%q is not a tile", arg)
		}
		if p.tiles[place] = tile; tile == 0 {
			gap = place
		}
	}
	p.bound, p.next = p.manhattan(), math.MaxInt
	for !p.search(gap, -1, 0, p.manhattan()) {
		p.bound, p.next = p.next, math.MaxInt
	}
	fmt.Println(p.bound, p.expanded)
}

func newPuzzle() *puzzle {
	p := &puzzle{}
	for a := range cells {
		for b := range cells {
			rows, columns := a/side-b/side, a%side-b%side
			d := max(rows, -rows) + max(columns, -columns)
			if a != 0 {
				p.distance[a][b] = d
			}
			if d == 1 {
				p.beside[a] = append(p.beside[a], b)
			}
		}
	}
	return p
}

func (p *puzzle) manhattan() (sum int) {
	for place, tile := range &p.tiles {
		sum += p.distance[tile][place]
	}
	return sum
}

func (p *puzzle) search(gap, previous, g, h int) bool {
	if g+h > p.bound {
		p.next = min(p.next, g+h)
		return false
	}
	if h == 0 {
		return true
	}
	p.expanded++
	for _, place := range p.beside[gap] {
		if place == previous {
			continue
		}
		tile := p.tiles[place]
		p.tiles[gap], p.tiles[place] = tile, 0
		var estimate int
		if p.incremental {
			estimate = h + p.distance[tile][gap] - p.distance[tile][place]
		} else {
			estimate = p.manhattan()
		}
		if p.search(place, gap, g+1, estimate) {
			return true
		}
		p.tiles[gap], p.tiles[place] = 0, tile
	}
	return false
}

// Connect4 is the baseline for the speed of game search: plain alpha-beta on an
// array board, written by hand for this one game.
//
//	connect4 DEPTH COLUMNS...
//
// For each game, given as the columns played, it prints the value for the first
// player and the number of nodes, as JSON.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"
)

const columns, rows = 7, 6

type board struct {
	discs  [columns][rows]int8 // 1 for the first player, -1 for the second
	height [columns]int
	played int
	nodes  int
}

func (b *board) drop(column int) {
	b.discs[column][b.height[column]] = int8(1 - 2*(b.played%2))
	b.height[column]++
	b.played++
}

func (b *board) lift(column int) {
	b.played--
	b.height[column]--
	b.discs[column][b.height[column]] = 0
}

// run counts the discs like the one at (column, row) that follow it in one direction.
func (b *board) run(column, row, across, up int) (n int) {
	own := b.discs[column][row]
	for c, r := column+across, row+up; 0 <= c && c < columns && 0 <= r && r < rows && b.discs[c][r] == own; c, r = c+across, r+up {
		n++
	}
	return n
}

func (b *board) topWins(column int) bool {
	row := b.height[column] - 1
	for _, d := range [...][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		if b.run(column, row, d[0], d[1])+b.run(column, row, -d[0], -d[1]) >= 3 {
			return true
		}
	}
	return false
}

// search gives the value for the player to move. Every disc that it drops is a node.
func (b *board) search(depth, alpha, beta int) int {
	if depth == 0 || b.played == columns*rows {
		return 0
	}
	for _, column := range [...]int{3, 2, 4, 1, 5, 0, 6} {
		if b.height[column] == rows {
			continue
		}
		b.drop(column)
		b.nodes++
		value := 22 - (b.played+1)/2
		if !b.topWins(column) {
			value = -b.search(depth-1, -beta, -alpha)
		}
		b.lift(column)
		if alpha = max(alpha, value); alpha >= beta {
			break
		}
	}
	return alpha
}

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: connect4 DEPTH COLUMNS...")
	}
	depth, err := strconv.Atoi(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, game := range os.Args[2:] {
		b := &board{nodes: 1}
		for _, column := range game {
			b.drop(int(column - '1'))
		}
		value := b.search(depth, -100, 100) * (1 - 2*(b.played%2))
		fmt.Printf("{\"value\": %d, \"nodes\": %d}\n", value, b.nodes)
	}
}

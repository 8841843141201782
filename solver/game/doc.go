// Package game chooses moves in games for two players with opposed interests.
// It knows a game only through the Game interface.
//
// What a position is worth is defined by the textbook recursion in minimax.go:
// the first player maximises, the second minimises, and chance averages. Of
// two equal values a player prefers the sooner gain or the later loss, and
// play that never ends is worth 0.
//
// Alpha-beta gives the same values with less work. Every score says how many
// actions its proof looked ahead, or that it leant on the depth limit. That is
// what lets the transposition table reuse a score only at depths where it is
// still right, and what Result.Exact reports. The search never scores a
// repetition, which would make a value depend on the path to it: a game with
// cycles is solved backwards instead, as a Table.
//
// Where the mover has not seen everything, Deals lists the states that they
// may be in, and Average searches each as if it were known.
package game

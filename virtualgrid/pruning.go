package virtualgrid

import "github.com/gridless/gridless/virtualgrid/internal/grid"

// A pruning picks one of the many equal ways between two nodes. Such ways mix two
// directions that are next to each other, so every second direction is ranked
// first, and a way takes its steps of that rank before the others (the canonical
// ordering of Sturtevant and Rabin, 2016). It holds at nodes that are not
// [grid.Tile.Irregular], for a search that knows the cheapest way to them.
type pruning struct {
	// after gives, by the steps that a node has and the one taken from it, the
	// directions worth trying next.
	after [256][8]uint8
	first uint8
}

// inOrder returns a bit for each direction, at its number modulo 8. Those of the
// first rank are the highest, and so end up on top of a stack.
func (p *pruning) inOrder(directions uint8) uint {
	return uint(directions&^p.first) | uint(directions&p.first)<<8
}

// prunings has one for each lattice's even rows, and one for its odd rows.
var prunings = func() (all [grid.Triangular + 1][2]pruning) {
	const e, se, s, sw, w, nw, n, ne = 0, 1, 2, 3, 4, 5, 6, 7
	eight, four := []int{se, s, sw, w, nw, n, ne, e}, []int{e, s, w, n}
	all[grid.Eight] = prune([2][]int{eight, eight})
	all[grid.Four] = prune([2][]int{four, four})
	all[grid.Hexagonal] = prune([2][]int{{e, s, sw, w, nw, n}, {e, se, s, w, n, ne}})
	for row := range 2 {
		for steps := range 256 {
			for d := range 8 {
				all[grid.Triangular][row].after[steps][d] = ^(1 << (d ^ 4))
			}
		}
	}
	return all
}()

// prune takes the directions of even and odd rows, going round from one of the
// first rank.
func prune(rounds [2][]int) (rows [2]pruning) {
	for row, round := range rounds {
		for i, d := range round {
			turned := func(round []int, by int) uint8 { return 1 << round[(i+by+len(round))%len(round)] }
			theirs := rounds[(row+grid.DY[d])&1]
			if i%2 == 0 {
				rows[row].first |= 1 << d
			}
			for steps := range 256 {
				next := turned(theirs, 0)
				for _, side := range [...]int{-1, 1} {
					if i%2 == 0 {
						next |= turned(theirs, side)
					} else if uint8(steps)&turned(round, side) == 0 {
						// The way turns here because it couldn't a step sooner.
						next |= turned(theirs, side) | turned(theirs, side*len(round)/4)
					}
				}
				rows[row].after[steps][d] = next
			}
		}
	}
	return rows
}

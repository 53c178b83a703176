package virtualgrid

import (
	"cmp"
	"math/bits"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
	"github.com/gridless/gridless/virtualgrid/internal/queue"
)

// jumpSearch is jump point search. Scans read 64 nodes at a time, and those that
// the grid knows to end in a wall are not made. A diagonal scan doesn't stop where
// a straight one from it finds a jump point: it queues that point, and goes on.
type jumpSearch struct {
	points []jumpPoint
	slots  []uint32 // a hash table of indexes into points, plus one
	best   queue.Heap

	grid *grid.Grid
	goal heuristic
	from int32 // the point being expanded
}

type jumpPoint struct {
	length uint64
	node   grid.Node
	parent int32
	slot   uint32
	// The directions to scan from here. Ways of equal length add theirs.
	wanted, scanned uint8
}

func (j *jumpSearch) prepare(*grid.Grid) {
	if j.slots == nil {
		const room = 2048
		j.slots, j.points, j.best = make([]uint32, 2*room), make([]jumpPoint, 0, room), make(queue.Heap, 0, room/4)
	}
	for i := range j.points {
		j.slots[j.points[i].slot] = 0
	}
	j.points, j.best = j.points[:0], j.best[:0]
}

func (j *jumpSearch) begin(s *searcher) {
	j.grid, j.goal = s.Grid, newHeuristic(s.config.Heuristic, s.Grid, s.Last)
	x, y := s.XY(s.First)
	j.offer(x, y, 0, 0xff)
	j.grid = nil
}

func (j *jumpSearch) run(s *searcher) outcome {
	j.grid = s.Grid
	defer func() { j.grid = nil }()
	for len(j.best) > 0 {
		entry := j.best.Pop()
		j.from = int32(entry.Rest)
		point := &j.points[j.from]
		directions, length := point.wanted&^point.scanned, point.length
		if s.endsAt(point.node) {
			return found
		}
		if directions == 0 {
			continue
		}
		if !s.expand(point.node) {
			j.best.Push(entry) // The order is total, so it comes out first again.
			return paused
		}
		point.scanned |= directions
		for x, y := s.XY(point.node); directions != 0; directions &= directions - 1 {
			if d := bits.TrailingZeros8(directions); d&1 == 0 {
				j.scanStraight(s.Jumps[s.TileIndex(x, y)], x, y, d, length)
			} else {
				j.scanDiagonal(x, y, d, length)
			}
		}
	}
	return exhausted
}

// scanDiagonal starts with a step that the node has.
func (j *jumpSearch) scanDiagonal(x, y, d int, length uint64) {
	g, dx, dy := j.grid, grid.DX[d&7], grid.DY[d&7]
	level, upright := grid.East+(1-dx)*2, grid.South+(1-dy)*2
	for {
		x, y = x+dx, y+dy
		index := g.TileIndex(x, y)
		tile, jumps := g.Tiles[index], g.Jumps[index]
		stops := jumps.Slants[d>>1&3][grid.Slant(x, y, d)] >> grid.Ahead(y, dy)
		// The goal's row and column are stops too, unless they lie behind.
		skip := min(uint(bits.TrailingZeros64(stops)), uint((j.goal.x-x)*dx), uint((j.goal.y-y)*dy))
		x, y, length = x+int(skip)*dx, y+int(skip)*dy, length+uint64(skip+1)*diagonalStep
		if tile.Irregular(x, y) || x == j.goal.x && y == j.goal.y {
			j.offer(x, y, length, 0xff)
			return
		}
		steps := tile.StepsAt(x, y)
		if jumps.Lines[level>>1&3][y&grid.TileMask].Leads>>grid.Ahead(x, dx)&1 != 0 || y == j.goal.y && steps>>level&1 != 0 {
			j.scanStraight(jumps, x, y, level, length)
		}
		if jumps.Lines[upright>>1&3][x&grid.TileMask].Leads>>grid.Ahead(y, dy)&1 != 0 || x == j.goal.x && steps>>upright&1 != 0 {
			j.scanStraight(jumps, x, y, upright, length)
		}
		if steps>>(d&7)&1 == 0 {
			return
		}
	}
}

// scanStraight starts with a step that the node has. The jumps are its tile's.
func (j *jumpSearch) scanStraight(jumps *grid.Jumps, x, y, d int, length uint64) {
	along, across, goalAlong, goalAcross := x, y, j.goal.x, j.goal.y
	if d&2 != 0 {
		along, across, goalAlong, goalAcross = y, x, j.goal.y, j.goal.x
	}
	g, dx, dy := j.grid, grid.DX[d&7], grid.DY[d&7]
	line, bit := &jumps.Lines[d>>1&3][across&grid.TileMask], grid.Ahead(along, dx+dy)
	leads := line.Leads>>bit&1 != 0
	if !leads && across != goalAcross {
		return
	}
	steps, halts := -bit, line.Halt&(^uint64(1)<<bit)
	for halts == 0 {
		steps += grid.TileMask + 1
		halts = g.Jumps[g.TileIndex(x+steps*dx, y+steps*dy)].Lines[d>>1&3][across&grid.TileMask].Halt
	}
	steps += bits.TrailingZeros64(halts)
	if toGoal := (goalAlong - along) * (dx + dy); across == goalAcross && 0 < toGoal && toGoal <= steps {
		j.offer(j.goal.x, j.goal.y, length+uint64(toGoal)*straightStep, 0xff)
	} else if leads {
		x, y = x+steps*dx, y+steps*dy
		turns := prunings[grid.Eight][0].after[g.StepsAt(x-dx, y-dy)][d&7]
		j.offer(x, y, length+uint64(steps)*straightStep, turns)
	}
}

// offer queues a jump point, unless a shorter way to it is known.
func (j *jumpSearch) offer(x, y int, length uint64, directions uint8) {
	tile := j.grid.Tile(x, y)
	if tile.Irregular(x, y) {
		directions = 0xff
	}
	directions &= tile.StepsAt(x, y)
	index := j.lookUp(j.grid.Node(x, y))
	switch point := &j.points[index]; {
	case length < point.length:
		point.length, point.parent, point.wanted, point.scanned = length, j.from, directions, 0
	case length > point.length || directions&^point.wanted == 0:
		return
	default:
		queued := point.wanted != point.scanned
		if point.wanted |= directions; queued {
			return
		}
	}
	left := j.goal.measure(x, y)
	j.best.Push(queue.Entry{Key: length + left, Rest: left>>8<<32 | uint64(index)})
}

// lookUp returns the index of a node's point, which it adds if need be.
func (j *jumpSearch) lookUp(n grid.Node) uint32 {
	slot := j.slotOf(n)
	if known := j.slots[slot]; known != 0 {
		return known - 1
	}
	j.points = append(j.points, jumpPoint{length: 1 << 63, node: n, slot: slot})
	j.slots[slot] = uint32(len(j.points))
	if 2*len(j.points) > len(j.slots) {
		j.slots = make([]uint32, 4*len(j.slots))
		for i := range j.points {
			j.points[i].slot = j.slotOf(j.points[i].node)
			j.slots[j.points[i].slot] = uint32(i + 1)
		}
	}
	return uint32(len(j.points) - 1)
}

func (j *jumpSearch) slotOf(n grid.Node) uint32 {
	mask := uint32(len(j.slots) - 1)
	for slot := uint32(uint64(n)*0x9e3779b97f4a7c15>>32) & mask; ; slot = (slot + 1) & mask {
		if known := j.slots[slot]; known == 0 || j.points[known-1].node == n {
			return slot
		}
	}
}

func (j *jumpSearch) closed(grid.Node) bool { return false }

// appendBackward lists only the nodes at which the way turns.
func (j *jumpSearch) appendBackward(points []geom.Vec, s *searcher, n grid.Node) []geom.Vec {
	var lastX, lastY int // the heading of the leg before, so that legs in line are joined
	leg := func(x, y, dx, dy int) {
		if (dx != 0 || dy != 0) && (dx != lastX || dy != lastY) {
			points, lastX, lastY = append(points, s.At(x, y)), dx, dy
		}
	}
	for point := &j.points[j.slots[j.slotOf(n)]-1]; point.node != s.First; point = &j.points[point.parent] {
		x, y := s.XY(point.node)
		fromX, fromY := s.XY(j.points[point.parent].node)
		dx, dy := cmp.Compare(x, fromX), cmp.Compare(y, fromY)
		slant := min((x-fromX)*dx, (y-fromY)*dy)
		bendX, bendY := fromX+slant*dx, fromY+slant*dy
		leg(x, y, cmp.Compare(x, bendX), cmp.Compare(y, bendY))
		if slant > 0 {
			leg(bendX, bendY, dx, dy)
		}
	}
	return points
}

func (j *jumpSearch) bytes() int { return 24*cap(j.points) + 4*cap(j.slots) + 16*cap(j.best) }

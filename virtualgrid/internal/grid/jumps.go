package grid

import "math/bits"

// Jumps tells jump point search where its scans stop within one tile.
//
// The search skips a node when the paths through its neighbours are as good. That
// doesn't hold at an irregular node, so each of those is a jump point.
//
// All bits are in the order in which a scan meets their nodes: see [Ahead].
type Jumps struct {
	// Lines holds, by direction/2, the tile's rows (East, West) or its columns
	// (South, North).
	Lines [4][tileSide]Line
	// Slants holds, by direction/2 and [Slant], a bit for each row at which a
	// diagonal scan has something to do, or leaves the tile.
	Slants [4]plane

	// These have, by direction/2, a bit for each line. A scan that enters the tile
	// ends within it at a jump point, or passes through; one that leaves it ends at
	// a jump point further on.
	ends, passes, beyond [4]uint64
}

// A Line has a bit for each node of a row or column.
type Line struct {
	Halt  uint64 // a scan ends here
	Leads uint64 // a scan from here ends at a jump point, not a dead end
}

// Ahead returns the bit of a column or row, for a scan that moves along it by ±1.
func Ahead(along, by int) int { return (along ^ by>>1) & TileMask }

// Slant returns which of a direction's slants passes through a node.
func Slant(x, y, d int) int { return (x - DX[d&7]*DY[d&7]*y) & TileMask }

// findJumps looks at one tile alone, and leaves the rest to linkJumps.
func (s *sampler) findJumps() *Jumps {
	var west, here, east [tileSide + 2]uint64 // is that node open, from the row above the tile on
	for i := range here {
		row := i + rim - 1
		here[i] = s.open.pack(rim, row, 0)
		west[i] = here[i]<<1 | uint64(s.open[row][rim-1]&1)
		east[i] = here[i]>>1 | uint64(s.open[row][rim+tileSide]&1)<<TileMask
	}
	var halts, turns [4]plane
	for y := range tileSide {
		n, nw, ne := here[y], west[y], east[y]
		open, w, e := here[y+1], west[y+1], east[y+1]
		south, sw, se := here[y+2], west[y+2], east[y+2]
		forced := [4]uint64{n&^nw | south&^sw, w&^nw | e&^ne, n&^ne | south&^se, w&^sw | e&^se}
		for i, ahead := range [4]uint64{e, south, w, n} {
			turns[i][y] = (forced[i] | s.uneven[y]) & open
			halts[i][y] = turns[i][y] | ^(ahead & open)
		}
	}
	j := new(Jumps)
	for i := range j.Lines {
		halts[i].orient(2 * i)
		turns[i].orient(2 * i)
		for k := range tileSide {
			ends, free := turns[i][k], ^halts[i][k]
			for by := 1; by < tileSide; by *= 2 {
				ends, free = ends|free&(ends>>by), free&(free>>by)
			}
			j.Lines[i][k] = Line{halts[i][k], ends >> 1}
			j.ends[i] |= ends & 1 << k
			j.passes[i] |= free & 1 << k
		}
	}
	return j
}

// linkJumps tells each tile how the scans that leave it end. An edit can change
// that far along its rows and columns.
func (g *Grid) linkJumps(fresh []int) {
	beyond := make([][4]uint64, len(g.Tiles))
	for i := range 4 {
		for k := range g.Tiles {
			tile := k
			if 2*i < West {
				tile = len(g.Tiles) - 1 - k
			}
			next, column := tile+DX[2*i]+DY[2*i]*g.Across, tile%g.Across+DX[2*i]
			if 0 <= next && next < len(g.Tiles) && 0 <= column && column < g.Across {
				beyond[tile][i] = g.Jumps[next].ends[i] | g.Jumps[next].passes[i]&beyond[next][i]
			}
		}
	}
	for _, tile := range fresh {
		g.Jumps[tile].link(g.Tiles[tile], beyond[tile])
	}
	for tile, shared := range g.Jumps {
		if shared.beyond != beyond[tile] {
			own := *shared
			own.link(g.Tiles[tile], beyond[tile])
			g.Jumps[tile] = &own
		}
	}
}

func (j *Jumps) link(t *Tile, beyond [4]uint64) {
	var leads [4]plane
	for i := range j.Lines {
		for k := range tileSide {
			line := &j.Lines[i][k]
			leaving := ^uint64(0) << (bits.Len64(line.Halt|1) - 1)
			line.Leads = line.Leads&^leaving | leaving&-(beyond[i]>>k&1)
			leads[i][k] = line.Leads
		}
		leads[i].unorient(2 * i)
	}
	for i := range j.Slants {
		d, stops := 2*i+1, &j.Slants[i]
		for y := range tileSide {
			var onward uint64
			if next := y + DY[d]; 0 <= next && next < tileSide {
				if onward = t.open[y] & t.open[next]; DX[d] > 0 {
					onward &= onward >> 1
				} else {
					onward &= onward << 1
				}
			}
			if t.irregular != nil {
				onward &^= t.irregular[y]
			}
			stops[Ahead(y, DY[d])] = bits.RotateLeft64(^onward|leads[i][y]|leads[(i+1)%4][y], Slant(0, y, d))
		}
		stops.transpose()
	}
	j.beyond = beyond
}

// orient turns rows into the lines of a straight direction.
func (p *plane) orient(d int) {
	if DY[d] != 0 {
		p.transpose()
	}
	if d >= West {
		p.mirror()
	}
}

// unorient undoes orient.
func (p *plane) unorient(d int) {
	if d >= West {
		p.mirror()
	}
	if DY[d] != 0 {
		p.transpose()
	}
}

func (p *plane) mirror() {
	for y, row := range p {
		p[y] = bits.Reverse64(row)
	}
}

// transpose swaps rows with columns, by swapping ever smaller blocks.
func (p *plane) transpose() {
	low := uint64(1<<32 - 1)
	for size := tileSide / 2; size > 0; size, low = size/2, low^low<<(size/2) {
		for y := 0; y < tileSide; y = (y + size + 1) &^ size {
			swap := (p[y]>>size ^ p[y+size]) & low
			p[y] ^= swap << size
			p[y+size] ^= swap
		}
	}
}

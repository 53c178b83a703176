package grid

// Jumps tells jump point search where a straight scan stops.
//
// The search skips a node when the paths through its neighbours are as good.
// That holds only where no step among those neighbours is cut, so all other
// nodes are full stops, from which every direction is tried.
type Jumps struct {
	// Lines holds, by direction/2, the tile's rows (East, West) or its columns
	// (South, North).
	Lines [4][tileSide]Line
}

// A Line has a bit for each node of a row or column.
type Line struct {
	Halt uint64 // a scan ends here
	Turn uint64 // and the node is a jump point, not a dead end
}

func (s *sampler) findJumps() *Jumps {
	var west, here, east [tileSide + 2]uint64 // is that node open, from the row above the tile on
	for i := range here {
		row := i + rim - 1
		here[i] = s.open.pack(rim, row, 0)
		west[i] = here[i]<<1 | uint64(s.open[row][rim-1]&1)
		east[i] = here[i]>>1 | uint64(s.open[row][rim+tileSide]&1)<<TileMask
	}
	var halt, turn [4]plane
	for y := range tileSide {
		n, nw, ne := here[y], west[y], east[y]
		w, e := west[y+1], east[y+1]
		south, sw, se := here[y+2], west[y+2], east[y+2]
		forced := [4]uint64{n&^nw | south&^sw, w&^nw | e&^ne, n&^ne | south&^se, w&^sw | e&^se}
		for i, ahead := range [4]uint64{e, south, w, n} {
			turn[i][y] = forced[i] | s.uneven[y]
			halt[i][y] = turn[i][y] | ^ahead
		}
	}
	j := new(Jumps)
	for i := range j.Lines {
		if i&1 == 1 {
			halt[i].transpose()
			turn[i].transpose()
		}
		for k := range tileSide {
			j.Lines[i][k] = Line{halt[i][k], turn[i][k]}
		}
	}
	return j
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

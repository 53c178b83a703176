package grid

import (
	"encoding/binary"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

const (
	rim        = 2             // one ring of the neighbouring tiles' nodes, and one that stays blank
	sheetWidth = tileSide + 16 // room for the rim, and to read a word at any node
	everyByte  = 0x0101010101010101
)

// A sheet has a byte for each node of a tile and of its rim. Eight are worked
// on at once, as a word.
type sheet [tileSide + 2*rim][sheetWidth]uint8

func (s *sheet) word(col, row int) uint64 { return binary.LittleEndian.Uint64(s[row][col:]) }

// pack gathers one bit of each of a tile's width of bytes.
func (s *sheet) pack(col, row, bit int) (packed uint64) {
	for i := 0; i < tileSide; i += 8 {
		packed |= (s.word(col+i, row) >> (bit & 7) & everyByte) * 0x0102040810204080 >> 56 << i
	}
	return packed
}

// A sampler makes tiles, one after another.
type sampler struct {
	*Grid
	probes *kindProbes

	box, wide      Box // the tile's nodes, and those with the ring around them
	left, top      int // the column and row of a sheet's first byte
	sides          []collider.Wallside
	walls, borders []geom.Segment
	faces          mesh.Set
	lists          [blocksAside * blocksAside][]uint16
	marks          sheet
	open           sheet // 0xff or 0
	steps          sheet
	tested         sheet                   // the steps that the Space was asked about
	suspect        sheet                   // the steps that may meet a border
	uneven         plane                   // the nodes found irregular so far
	grounds        map[site.Terrain]uint16 // where each even one is in the tile's list
}

// Marks 1 and 2 say that an outline crosses the row just left of a node; a
// triangular row is two scanlines, with one mark each.
const doubtful = 4

func (s *sampler) tile(redo redo) *Tile {
	index := redo.index
	s.box = s.tileBox(index)
	s.wide = s.All().Meet(s.box.Grown(1))
	s.left, s.top = s.box.X0-rim, s.box.Y0-rim
	s.sides = s.Space.AppendWalls(s.sides[:0], s.rect(s.wide).Grow(s.Spacing+float64(2*s.epsilon())))
	s.walls = s.walls[:0]
	for _, side := range s.sides {
		s.walls = append(s.walls, side.Segment())
	}
	s.marks, s.open, s.tested, s.uneven = sheet{}, sheet{}, sheet{}, plane{}

	s.findNodes()
	s.joinNodes()
	if !s.config.PointsOnly {
		for _, wall := range s.walls {
			s.cutSteps(wall)
		}
	}

	t := new(Tile)
	for y := range tileSide {
		copy(t.Steps[y][:], s.steps[y+rim][rim:])
		t.open[y] = s.open.pack(rim, y+rim, 0)
	}
	t.patches = s.findPatches(t)
	if s.config.Jumps {
		s.Jumps[index] = s.findJumps()
	}
	if s.config.NearWalls {
		t.nearWall, t.walls = s.findNearWalls(), s.listEdges(s.walls)
	}
	if s.probes != nil {
		s.findTerrain(t, redo)
	}
	if s.uneven != (plane{}) {
		t.irregular = new(plane)
		*t.irregular = s.uneven
	}
	return t
}

// findNodes fills s.open by scanline.
func (s *sampler) findNodes() {
	epsilon := s.epsilon()
	for _, wall := range s.walls {
		s.markWall(wall, epsilon)
	}
	for y := s.wide.Y0; y <= s.wide.Y1; y++ {
		if s.Lattice == Triangular {
			s.fillLine(s.wide.X0+(s.wide.X0+y)&1, 2, y, 1)
			s.fillLine(s.wide.X0+(s.wide.X0+y+1)&1, 2, y, 2)
		} else {
			s.fillLine(s.wide.X0, 1, y, 1)
		}
	}
}

func (s *sampler) markWall(wall geom.Segment, epsilon float64) {
	b := s.near(wall, epsilon, s.wide)
	for y := b.Y0; y <= b.Y1; y++ {
		marks := &s.marks[y-s.top]
		for x, last := b.cols(y); x <= last; x++ {
			marks[x-s.left] |= doubtful
		}
		lines := 1
		if s.Lattice == Triangular {
			lines = 2
		}
		for line := range lines {
			first := line ^ y&(lines-1) // a column on that scanline
			site := s.site(first, y)
			if b.top.Y > site.Y || b.bottom.Y <= site.Y {
				continue
			}
			x := max(s.wide.X0, ceil(b.xAt(site.Y)-site.X+float64(first)))
			if x += (x + first) & (lines - 1); x <= s.wide.X1 {
				marks[x-s.left] ^= 1 << line
			}
		}
	}
}

// fillLine asks the Space about one node that is clear of the outlines, and
// counts crossings from there.
func (s *sampler) fillLine(x, stride, y int, crossing uint8) {
	marks, open := s.marks[y-s.top][:s.wide.X1-s.left+1], &s.open[y-s.top]
	state, known := uint8(0), false
	for col := x - s.left; col < len(marks); col += stride {
		if mark := marks[col]; mark != 0 || !known {
			if mark&crossing != 0 {
				state = ^state
			}
			if p := s.At(col+s.left, y); mark&doubtful != 0 {
				open[col] = filled(s.Space.Walkable(p) && !access.OnThinWall(s.Space, p))
				continue
			} else if !known {
				state, known = filled(s.Space.Walkable(p)), true
			}
		}
		open[col] = state
	}
}

func filled(yes bool) uint8 {
	if yes {
		return 0xff
	}
	return 0
}

// joinNodes gives each node the steps that it would have if only nodes counted.
func (s *sampler) joinNodes() {
	const bit = everyByte
	for row := 1; row <= tileSide+rim; row++ {
		y := row + s.top
		offered := (uint64(s.Lattice.directions(1, y)) | uint64(s.Lattice.directions(0, y))<<8) * 0x0001000100010001
		for col := 1; col <= tileSide+rim; col += 8 {
			e, w := s.open.word(col+1, row), s.open.word(col-1, row)
			south, north := s.open.word(col, row+1), s.open.word(col, row-1)
			se, sw := s.open.word(col+1, row+1), s.open.word(col-1, row+1)
			ne, nw := s.open.word(col+1, row-1), s.open.word(col-1, row-1)
			if s.Lattice == Eight {
				se, sw, ne, nw = se&south&e, sw&south&w, ne&north&e, nw&north&w
			}
			steps := e&(bit<<East) | se&(bit<<SouthEast) | south&(bit<<South) | sw&(bit<<SouthWest) |
				w&(bit<<West) | nw&(bit<<NorthWest) | north&(bit<<North) | ne&(bit<<NorthEast)
			binary.LittleEndian.PutUint64(s.steps[row][col:], steps&offered&s.open.word(col, row))
		}
	}
}

// cutSteps removes the steps that a wall blocks. Each is tested from the same
// end, so that two tiles agree about a step between them.
func (s *sampler) cutSteps(wall geom.Segment) {
	const forward = 1<<East | 1<<SouthEast | 1<<South | 1<<SouthWest
	epsilon := s.localEpsilon
	b := s.along(wall, geom.R(-1, 0, 1, 1).Grow(epsilon), s.wide)
	run := b.bottom.Sub(b.top)
	aside := float64(epsilon * run.Len())
	for y := b.Y0; y <= b.Y1; y++ {
		for x, last := b.cols(y); x <= last; x++ {
			col, row := x-s.left, y-s.top
			steps := s.steps[row][col] &^ s.tested[row][col] & forward
			if steps == 0 {
				continue
			}
			from := s.site(x, y)
			side := run.Cross(from.Sub(b.top))
			for d := range West {
				if steps>>d&1 == 0 {
					continue
				}
				to := s.site(x+DX[d], y+DY[d])
				step := to.Sub(from)
				if oneSide(side, run.Cross(to.Sub(b.top)), aside) ||
					oneSide(step.Cross(b.top.Sub(from)), step.Cross(b.bottom.Sub(from)), 2*epsilon) {
					continue
				}
				s.tested[row][col] |= 1 << d
				if !s.Space.Clear(s.At(x, y), s.At(x+DX[d], y+DY[d])) {
					s.cut(x, y, d)
				}
			}
		}
	}
}

func oneSide(a, b, margin float64) bool {
	return a > margin && b > margin || a < -margin && b < -margin
}

func (s *sampler) cut(x, y, d int) {
	toX, toY := x+DX[d], y+DY[d]
	s.steps[y-s.top][x-s.left] &^= 1 << d
	s.steps[toY-s.top][toX-s.left] &^= 1 << (d ^ 4)
	s.set(&s.uneven, Box{x, y, x, y}.Grown(1).Meet(Box{toX, toY, toX, toY}.Grown(1)))
}

// set raises the bits of the tile's nodes that are in a box.
func (s *sampler) set(p *plane, b Box) {
	if b = b.Meet(s.box); b.empty() {
		return
	}
	for y := b.Y0; y <= b.Y1; y++ {
		p[y&TileMask] |= (2<<(b.X1-b.X0) - 1) << (b.X0 & TileMask)
	}
}

func (s *sampler) setBand(p *plane, b band) {
	for y := b.Y0; y <= b.Y1; y++ {
		x0, x1 := b.cols(y)
		s.set(p, Box{x0, y, x1, y})
	}
}

func (s *sampler) findNearWalls() *plane {
	if len(s.walls) == 0 {
		return nil
	}
	nearWall, window := new(plane), geom.R(0, 0, 1, 1).Grow(0.5+s.epsilon()/s.Spacing)
	for _, wall := range s.walls {
		s.setBand(nearWall, s.along(wall, window, s.box))
	}
	return nearWall
}

package grid

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless/geom"
)

// startReach is how many spacings away a start looks for a node.
const startReach = 32

// Reach is how far from its goal a path may end and have arrived: three
// spacings, less what rounding might add.
func (g *Grid) Reach() float64 { return float64(g.Spacing * (3 - 1e-6)) }

// NodeInSight returns the nearest walkable node that p sees, or None.
func (g *Grid) NodeInSight(p geom.Vec) Node {
	plain := Pricer{Grid: g}
	node, _ := plain.nearestBeside([]geom.Segment{{A: p, B: p}}, startReach*g.Spacing, p, nil)
	return node
}

// nearestBeside returns the accepted node nearest to toward among those that have
// a passable line, at most reach long, to one of the segments; and where the
// shortest such line ends. It looks in ever wider squares about toward.
func (p *Pricer) nearestBeside(segments []geom.Segment, reach float64, toward geom.Vec, accept func(Node) bool) (best Node, foot geom.Vec) {
	best = None
	nearest, farthest := math.Inf(1), 0.0
	for _, s := range segments {
		nearest, farthest = min(nearest, s.Dist(toward)), max(farthest, s.A.Dist(toward), s.B.Dist(toward))
	}
	// The first square holds the nearest node of a square lattice, which is at most √2/2 spacings off.
	for done, wider := -1.0, 0.75*p.Spacing; best == None && done < farthest+reach && len(segments) > 0; wider *= 2 {
		limit := max(0, nearest-reach) + wider
		within, box := limit, p.Cover(geom.Rect{Min: toward, Max: toward}.Grow(limit))
		for _, s := range segments {
			if s.Dist(toward) > within+reach {
				continue
			}
			b := p.near(s, reach, box)
			for y := b.Y0; y <= b.Y1; y++ {
				for x, last := b.cols(y); x <= last; x++ {
					if !p.OpenAt(x, y) {
						continue
					}
					at := p.At(x, y)
					d, n := at.Dist(toward), p.Node(x, y)
					if d <= done || d > within {
						continue
					}
					end := s.Nearest(at)
					better := d < within || best == None || n == best && at.Dist(end) < at.Dist(foot)
					if better && at.Dist(end) <= reach && (accept == nil || accept(n)) && p.Passes(at, end) {
						best, foot, within = n, end, d
					}
				}
			}
		}
		done = limit
	}
	return best, foot
}

// Beside visits each node that has a passable line, at most reach long, to a
// segment, with the end of that line.
func (p *Pricer) Beside(s geom.Segment, reach float64, visit func(n Node, foot geom.Vec)) {
	b := p.near(s, reach, p.All())
	for y := b.Y0; y <= b.Y1; y++ {
		for x, last := b.cols(y); x <= last; x++ {
			at := p.At(x, y)
			if foot := s.Nearest(at); p.OpenAt(x, y) && at.Dist(foot) <= reach && p.Passes(at, foot) {
				visit(p.Node(x, y), foot)
			}
		}
	}
}

// NearestIn returns the node of a component that is nearest to p, or None if
// accept takes none. A nil accept takes all.
func (g *Grid) NearestIn(component int32, p geom.Vec, accept func(Node) bool) Node {
	left := math.MaxInt
	return g.nearestIn(component, p, accept, &left)
}

// nodeBeside returns a node, walkable or not, of the cell nearest to p.
func (g *Grid) nodeBeside(p geom.Vec) Node {
	local := g.Local(p)
	return g.Node(min(max(floor(local.X+0.5), 0), g.Cols-1), min(max(floor(local.Y+0.5), 0), g.Rows-1))
}

// nearestIn takes one from what is left for each tile, row and refused node that
// it looks at, and gives up when that is below 0.
func (g *Grid) nearestIn(component int32, p geom.Vec, accept func(Node) bool, left *int) Node {
	f := finder{Grid: g, component: component, point: p, best: None, dist: math.Inf(1), left: *left}
	f.column = floor(g.Local(p).X + 0.5)
	homeX, homeY := g.XY(g.nodeBeside(p))
	homeX, homeY = homeX>>TileShift, homeY>>TileShift
	tiles := Box{0, 0, g.Across - 1, len(g.Tiles)/g.Across - 1}
	side := float64(tileSide * min(g.pitch.X, g.pitch.Y))
	for ring := 0; f.left >= 0 && ring <= max(tiles.X1, tiles.Y1) && float64(float64(ring-1)*side)-g.Spacing <= f.dist; ring++ {
		square := Box{homeX, homeY, homeX, homeY}.Grown(ring)
		for y := max(square.Y0, 0); y <= min(square.Y1, tiles.Y1); y++ {
			stride := 2 * ring
			if y == square.Y0 || y == square.Y1 {
				stride = 1
			}
			for x := square.X0; x <= square.X1; x += stride {
				if tiles.holds(x, y) {
					f.searchTile(y*g.Across+x, accept)
				}
			}
		}
	}
	*left = f.left
	return f.best
}

type finder struct {
	*Grid
	component int32
	point     geom.Vec
	column    int
	best      Node
	dist      float64
	left      int
}

func (f *finder) searchTile(tile int, accept func(Node) bool) {
	t, box := f.Tiles[tile], f.tileBox(tile)
	components := f.components.ofPatch[f.components.firstPatch[tile]:][:t.patches.count]
	if f.left--; !slices.Contains(components, f.component) || f.rect(box).Nearest(f.point).Dist(f.point) > f.dist {
		return
	}
	aside := f.rect(box).Nearest(f.point).X - f.point.X
	for y := box.Y0; y <= box.Y1 && f.left >= 0; y++ {
		if geom.V(aside, f.At(0, y).Y-f.point.Y).Len()-f.Spacing > f.dist {
			continue
		}
		f.left--
		starts, run := t.patches.starts[y&TileMask], int(t.patches.firstRun[y&TileMask])
		for inside := t.open[y&TileMask] &^ starts; starts != 0; starts, run = starts&(starts-1), run+1 {
			if components[t.patches.ofRun[run]] != f.component {
				continue
			}
			first := bits.TrailingZeros64(starts)
			last := first + bits.TrailingZeros64(^(inside >> first >> 1))
			f.searchRun(box.X0+first, box.X0+last, y, accept)
		}
	}
}

// searchRun tries the nodes of a run outward from the point's column.
func (f *finder) searchRun(first, last, y int, accept func(Node) bool) {
	middle := min(max(f.column, first), last)
	for _, way := range [...]int{-1, 1} {
		for x := middle + max(way, 0); first <= x && x <= last; x += way {
			at := f.At(x, y)
			if d := at.Dist(f.point); d < f.dist || f.best == None {
				if accept == nil || accept(f.Node(x, y)) {
					f.best, f.dist = f.Node(x, y), d
				} else {
					f.left--
				}
			} else if (x-middle)*way >= 2 {
				break // a shifted or zigzag row may come nearer for two nodes, no more
			}
		}
	}
}

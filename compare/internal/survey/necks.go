package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// RadiusSlack is how much larger a radius may act at corners.
const RadiusSlack = 1.02

// A Neck is the line from wall to wall where the ground is narrower than before
// and behind: a saddle of the distance to the walls. The disc on it is free ground.
type Neck struct{ geom.Segment }

// Middle is the centre of the widest body that passes.
func (n Neck) Middle() geom.Vec { return n.A.Lerp(n.B, 0.5) }

// Fits is the largest radius that is sure to pass.
func (n Neck) Fits() float64 { return n.Len() / 2 / RadiusSlack }

// Room is the width that is sure to be left for the centre of a body.
func (n Neck) Room(radius float64) float64 { return n.Len() - 2*RadiusSlack*radius }

// A Gap is a neck, as a designer sees it.
type Gap struct {
	Neck
	// Center is the middle of the narrow place, which may be a long alley.
	Center geom.Vec
	// Along is how far a path has come when it goes through, if the gap was found on one.
	Along float64
}

// necksOf finds the necks narrower than a limit, the narrowest first. Each has a reflex vertex at one end.
func necksOf(space *collider.Space, outlines [][]geom.Vec, limit float64) (necks []Neck) {
	tolerance := space.Tolerance()
	type cell [2]int64
	seen := map[cell]bool{}
	var near []collider.Wallside
	var walls []geom.Segment
	for _, ring := range outlines {
		for i, corner := range ring {
			in, out := corner.Sub(ring[(i+len(ring)-1)%len(ring)]).Unit(), ring[(i+1)%len(ring)].Sub(corner).Unit()
			if in.Cross(out) >= 0 {
				continue
			}
			near, walls = space.AppendWalls(near[:0], geom.BoundsOf(corner).Grow(limit)), walls[:0]
			for _, wall := range near {
				walls = append(walls, wall.Segment())
			}
			for _, wall := range walls {
				neck := Neck{geom.Segment{A: corner, B: wall.Nearest(corner)}}
				width, across := neck.Len(), neck.B.Sub(corner)
				// The disc touches the corner only if the line leaves between the normals of its two walls.
				const spare = 1e-3
				if width >= limit || width < 10*tolerance || across.Dot(in) < -spare*width || across.Dot(out) > spare*width {
					continue
				}
				middle := neck.Middle()
				if slices.ContainsFunc(walls, func(w geom.Segment) bool { return w.Dist(middle) < width/2-tolerance }) || !space.Walkable(middle) {
					continue
				}
				offset := middle.Sub(outlines[0][0]).Scale(1 / (10 * tolerance))
				if key := (cell{int64(math.Round(offset.X)), int64(math.Round(offset.Y))}); !seen[key] {
					seen[key], necks = true, append(necks, neck)
				}
			}
		}
	}
	slices.SortStableFunc(necks, func(a, b Neck) int { return cmp.Compare(a.Len(), b.Len()) })
	return necks
}

// GapsOn lists the places narrower than a limit that a path goes through, the
// narrowest first. Of one long neck it gives one.
func (c *Clearance) GapsOn(path gridless.Path, limit float64) (gaps []Gap) {
	var all []Gap
	var crossed []Neck
	walk := WalkOf(path)
	for _, neck := range c.Necks {
		if neck.Len() >= limit {
			break
		}
		if along, ok := walk.Crosses(neck); ok {
			all, crossed = append(all, Gap{Neck: neck, Along: along}), append(crossed, neck)
		}
	}
	for _, gap := range all {
		if !slices.ContainsFunc(gaps, func(other Gap) bool { return math.Abs(gap.Along-other.Along) < 2*limit }) {
			gap.Center = c.centerOf(gap.Neck, crossed)
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// Gap returns a neck with the middle of its alley.
func (c *Clearance) Gap(neck Neck) Gap {
	first, _ := slices.BinarySearchFunc(c.Necks, neck.Len()/RadiusSlack, func(n Neck, width float64) int { return cmp.Compare(n.Len(), width) })
	return Gap{Neck: neck, Center: c.centerOf(neck, c.Necks[first:])}
}

// centerOf looks, among necks in order of width, for the other end of an alley:
// one as wide and straight ahead, with a wall as near on both sides all the way there.
func (c *Clearance) centerOf(neck Neck, among []Neck) geom.Vec {
	from, half := neck.Middle(), neck.B.Sub(neck.A).Scale(0.52)
	center := from
	walled := func(p geom.Vec) bool { return !c.space.Clear(p, p.Add(half)) && !c.space.Clear(p, p.Sub(half)) }
	for _, other := range among {
		if other.Len() > RadiusSlack*neck.Len() {
			break
		}
		to := other.Middle()
		between := from.Lerp(to, 0.5)
		if between.Dist(from) > center.Dist(from) && math.Abs(to.Sub(from).Dot(half.Unit())) < neck.Len()/2 && c.space.Clear(from, to) &&
			walled(between) && walled(from.Lerp(to, 0.2)) && walled(from.Lerp(to, 0.8)) {
			center = between
		}
	}
	return center
}

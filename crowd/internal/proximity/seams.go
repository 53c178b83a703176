package proximity

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
)

// Bodies on different sheets meet only across a seam that joins the two. And a seam parts those
// of one sheet who are in front of it from those who are under its deck, as it does their ground.

// seams is sorted by the least X of each.
type seams struct {
	all    []site.Joint
	widest float64
}

func leastX(j *site.Joint) float64 { return min(j.A.X, j.B.X) }

// SetSeams tells the index whether the world has decks, and of their seams.
func (x *Index) SetSeams(hasDecks bool, all []site.Joint) {
	x.hasDecks, x.seams, x.fresh = hasDecks, seams{all: all}, false
	slices.SortStableFunc(all, func(a, b site.Joint) int { return cmp.Compare(leastX(&a), leastX(&b)) })
	for _, j := range all {
		x.seams.widest = max(x.seams.widest, math.Abs(j.A.X-j.B.X))
	}
}

// appendNear appends the seams of a sheet that come within reach of a point.
func (s *seams) appendNear(near []*site.Joint, p geom.Vec, sheet int32, reach float64) []*site.Joint {
	first := sort.Search(len(s.all), func(i int) bool { return leastX(&s.all[i]) >= p.X-reach-s.widest })
	for i := first; i < len(s.all) && leastX(&s.all[i]) <= p.X+reach; i++ {
		if j := &s.all[i]; (j.Deck == sheet || j.Onto == sheet) && j.Dist(p) <= reach {
			near = append(near, j)
		}
	}
	return near
}

// A Presence is where a disc is, and whom it collides with.
type Presence struct {
	Disc
	Layers
	Sheet int32
}

// Presence returns a body's.
func (b *Body) Presence() Presence { return Presence{b.Disc(), b.Layers, b.Sheet} }

// Meets reports whether two discs collide if they touch.
func (x *Index) Meets(a, b Presence) bool {
	if !x.hasDecks || !a.Meets(b.Layers) {
		return a.Meets(b.Layers)
	}
	var room [8]*site.Joint
	return shareGround(x.seams.appendNear(room[:0], a.At, a.Sheet, a.At.Dist(b.At)+a.Radius+b.Radius), &a, &b)
}

// onSeam is how near to a seam, in radii, a body may be on either of its sheets.
const onSeam = 1.0 / 64

// shareGround is Meets for sheets alone, given the seams that are near.
func shareGround(near []*site.Joint, a, b *Presence) bool {
	for _, j := range near {
		along, length := j.B.Sub(j.A).Unit(), j.Len()
		depthA, depthB := along.Cross(a.At.Sub(j.A)), along.Cross(b.At.Sub(j.A))
		blur := onSeam * min(a.Radius, b.Radius)
		if min(depthA, depthB) > blur || max(depthA, depthB) < -blur {
			continue
		}
		isUnderA, isOnA := sideOf(j, a.Sheet, depthA, blur)
		isUnderB, isOnB := sideOf(j, b.Sheet, depthB, blur)
		if isUnderA == isUnderB && isOnA == isOnB || a.Sheet != j.Onto && !isOnA || b.Sheet != j.Onto && !isOnB {
			continue
		}
		// The line between them must pass between the seam's ends, from which both keep their radii.
		share := 0.5
		if depthA != depthB {
			share = max(0, min(depthA/(depthA-depthB), 1))
		}
		if at := along.Dot(a.At.Lerp(b.At, share).Sub(j.A)); at >= 0 && at <= length {
			return !isUnderA && !isUnderB
		}
	}
	return a.Sheet == b.Sheet
}

// flankAnEnd reports whether the line between two discs passes so near the end of a seam that a step may take it past.
func flankAnEnd(near []*site.Joint, a, b *Presence) bool {
	line, step := geom.Segment{A: a.At, B: b.At}, 0.85*min(a.Radius, b.Radius)
	return slices.ContainsFunc(near, func(j *site.Joint) bool {
		return (b.Sheet == j.Deck || b.Sheet == j.Onto) && min(line.Dist(j.A), line.Dist(j.B)) < step
	})
}

// sideOf reports whether a disc so deep behind a seam is under its deck, or on it.
func sideOf(j *site.Joint, sheet int32, depth, blur float64) (isUnder, isOn bool) {
	return sheet == j.Onto && depth > blur, sheet == j.Deck && depth > -blur
}

// ToSeam returns how far a body is from the nearest seam of its sheet, or a limit if that is less.
func (x *Index) ToSeam(b *Body, limit float64) float64 {
	var room [8]*site.Joint
	for _, j := range x.seams.appendNear(room[:0], b.At, b.Sheet, limit) {
		limit = min(limit, j.Dist(b.At))
	}
	return limit
}

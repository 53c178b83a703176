package ground

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// Lengths in radii.
const (
	// Sealed ground smaller than a square of pocketSide is a pocket to one who is
	// under a collider, and smaller than one of crackSide to one who only touches it.
	pocketSide = 48
	crackSide  = 4
	// Open ground is near if it is at most so much farther than a pocket.
	pocketReach = 64
	// roomier is how many times the area of a pocket makes other ground worth going to.
	roomier = 4
)

// A Lander finds ground for agents who have none under them. It keeps only scratch memory.
type Lander struct {
	feet  []foot
	faces mesh.Set
	seen  mesh.Set
}

type foot struct {
	at   geom.Vec
	dist float64
	face int32
}

// Land returns p if one may stand there, and else the nearest point where one may,
// passing over a sealed pocket if open ground is near. If before is not nil, it is
// the ground as it was when p was free, and no wall or forbidden ground of that
// is crossed if it can be helped. It is false if there is no ground at all.
func (l *Lander) Land(g *Ground, p geom.Vec, before *Ground) (geom.Vec, bool) {
	if g.Allows(p) {
		return p, true
	}
	radius, bounds := g.space.Radius(), g.space.Snapshot().Bounds()
	whole := p.Dist(bounds.Nearest(p)) + bounds.Diagonal()
	enough := pocketSide * radius
	if bounds.Contains(p) && !g.isCovered(p) {
		enough = crackSide * radius
	}
	enough *= enough
	var best, nearest foot
	found, area, searched := false, 0.0, -1.0
	nearest.dist = math.Inf(1)
	for reach := max(4*radius, whole/4096); ; reach *= 4 {
		l.gather(g, p, searched, reach)
		for _, f := range l.feet {
			if found && f.dist > best.dist+float64(pocketReach*radius) {
				return best.at, true
			}
			if f.at = g.inward(f); !g.Allows(f.at) {
				continue
			}
			if f.dist < nearest.dist {
				nearest = f
			}
			if found && l.faces.Has(f.face) || before != nil && !before.CanWalk(p, f.at) {
				continue
			}
			if size := l.areaAbout(g, f.face, roomier*enough); !found || size >= roomier*area {
				if best, area, found = f, size, true; area >= enough {
					return best.at, true
				}
			}
		}
		// Ground that was in sight lies at the rim of what covers p, so not far beyond the nearest.
		if searched = reach; reach > whole || reach > float64(4*nearest.dist)+float64(pocketReach*radius) {
			break
		}
	}
	if found {
		return best.at, true
	}
	if before != nil {
		if at, ok := before.space.Nearest(p); ok {
			var flood Flood
			flood.Begin(before, at, 2*radius, math.Inf(1))
			for at := range flood.Points {
				if g.Allows(at) {
					return at, true
				}
			}
		}
	}
	return nearest.at, !math.IsInf(nearest.dist, 1)
}

// isCovered reports whether p is deeper in a collider or forbidden ground than a body's rim can be.
func (g *Ground) isCovered(p geom.Vec) bool {
	at, ok := g.space.Nearest(p)
	return !ok || at == p || at.Dist(p) > g.space.Radius()
}

// gather lists, nearest first, the nearest point of each side of permitted faces that is over from and at most to away.
func (l *Lander) gather(g *Ground, p geom.Vec, from, to float64) {
	l.feet = l.feet[:0]
	l.seen.Clear()
	for face := range g.site.FacesNear(g.box(p, to)) {
		if g.site.Sheet(face) != g.site.On || math.IsInf(g.priceOf(face), 1) || !l.seen.Add(face) {
			continue
		}
		for i, edge := range g.site.Sides(face) {
			if !edge.EndsSheet() && !math.IsInf(g.priceOf(g.site.FaceOf(edge.Twin)), 1) {
				continue
			}
			at := g.side(face + int32(i)).Nearest(p)
			if dist := at.Dist(p); dist > from && dist <= to {
				l.feet = append(l.feet, foot{at, dist, face})
			}
		}
	}
	slices.SortFunc(l.feet, compareFeet)
}

// inward moves a foot a hair into its face, so that it knows its side of the border.
func (g *Ground) inward(f foot) geom.Vec {
	way := g.middleOf(f.face).Sub(f.at)
	return f.at.Add(way.Unit().Scale(min(way.Len(), 4*lattice.Tolerance*g.site.Frame.Step)))
}

func (g *Ground) middleOf(face int32) geom.Vec {
	var sum geom.Vec
	sides := g.site.Sides(face)
	for _, edge := range sides {
		sum = sum.Add(edge.From.Vec())
	}
	return g.site.Frame.Out(sum.Scale(1 / float64(len(sides))))
}

// areaAbout returns the area of the permitted ground that is joined to a face, or
// at least enough. It leaves the faces that it counted in l.faces.
func (l *Lander) areaAbout(g *Ground, face int32, enough float64) float64 {
	l.faces.Clear()
	l.faces.Add(face)
	area, step := 0.0, g.site.Frame.Step
	for i := 0; i < len(l.faces.List) && area < enough; i++ {
		sides := g.site.Sides(l.faces.List[i])
		for k, edge := range sides {
			twice := lattice.Orient(sides[0].From, edge.From, sides[(k+1)%len(sides)].From)
			area += float64(math.Abs(float64(twice)) * step * step / 2)
			if edge.Twin != mesh.None {
				if next := g.site.FaceOf(edge.Twin); !math.IsInf(g.priceOf(next), 1) {
					l.faces.Add(next)
				}
			}
		}
	}
	return min(area, enough)
}

package waypoint

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// NodeAt returns the enabled node whose shape a click is in or on. Of several,
// it takes the one that stands nearest, and then the one added last.
func (g *Graph) NodeAt(p geom.Vec) (NodeID, bool) {
	id := pick(g.nodes, p, false)
	return id, id != none
}

// pick is NodeAt among the nodes that are disabled, or among the others.
func pick(nodes []entry, p geom.Vec, disabled bool) NodeID {
	best, least := none, math.Inf(1)
	for id := range nodes {
		if e := &nodes[id]; e.Disabled == disabled && e.outline.holds(p) && e.At.Dist(p) <= least {
			best, least = NodeID(id), e.At.Dist(p)
		}
	}
	return best
}

// An outline is a shape that can be asked what it holds. It never changes.
type outline struct {
	bounds geom.Rect
	parts  []collider.Part
}

func outlineOf(shape *collider.Shape) outline {
	if shape == nil {
		return outline{}
	}
	return outline{shape.Bounds(), shape.Parts()}
}

func (o *outline) holds(p geom.Vec) bool {
	return o.bounds.Contains(p) && slices.ContainsFunc(o.parts, func(part collider.Part) bool { return partHolds(part, p) })
}

func partHolds(part collider.Part, p geom.Vec) bool {
	if part.Form != collider.PolygonForm {
		for i, a := range part.Points {
			if (geom.Segment{A: a, B: part.Points[max(i-1, 0)]}).Dist(p) <= part.Radius {
				return true
			}
		}
		return false
	}
	for _, hole := range part.Holes {
		if inside, onEdge := locate(hole, p); inside && !onEdge {
			return false
		}
	}
	inside, onEdge := locate(part.Points, p)
	return inside || onEdge
}

// locate tells where p lies in a ring, by the non-zero rule.
func locate(ring []geom.Vec, p geom.Vec) (inside, onEdge bool) {
	winding := 0
	for i := range ring {
		a, b := ring[i].Sub(p), ring[(i+1)%len(ring)].Sub(p)
		switch side := a.Cross(b); {
		case side == 0 && a.Dot(b) <= 0:
			onEdge = true
		case side > 0 && a.Y <= 0 && b.Y > 0:
			winding++
		case side < 0 && b.Y <= 0 && a.Y > 0:
			winding--
		}
	}
	return winding != 0, onEdge
}

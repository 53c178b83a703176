package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// A Place is something that the player should be able to get to.
type Place struct {
	Name   string
	At     geom.Vec
	Object scenario.Object
	Spawn  bool
	// Matters is false for an ornament, such as one of many fences.
	Matters bool
	// Solid is set for a collider, and Buried for any other place of which no part is on free ground.
	Solid, Buried bool
	// Piece is the ground from which the place is within reach, or nil.
	Piece *Piece
	// Reached and Opens are as for a piece.
	Reached, Opens bool
	// Parked is set for what looks like a piece of the game's logic that was put out of the way on purpose.
	Parked bool

	// LeadsTo is set for a warp: the level in which it ends.
	LeadsTo *Level
	isWarp  bool
	// stands are points from which the mover has the place within reach.
	stands   []geom.Vec
	approach geom.Vec
}

// Approach is the point to which a way to the place must lead.
func (p *Place) Approach() geom.Vec { return p.approach }

func (s *Survey) listPlaces() {
	s.placeOf = map[int]*Place{}
	for i, p := range s.Level.Places {
		if p.Role != scenario.Scenery && p.Deck == s.Deck {
			place := &Place{Name: cmp.Or(s.Level.warpNames[i], labelOf(p)), At: p.At, Object: p.Object, Spawn: p.Role == scenario.Spawn}
			_, place.isWarp = s.Level.warpNames[i]
			s.findStands(place, cmp.Or(p.Area, geom.BoundsOf(p.At)), p.Shape)
			s.addPlace(place)
			s.placeOf[i] = place
		}
	}
	for id := range s.World.Snapshot().Colliders() {
		c := s.colliders[id]
		if c.Role != scenario.Destination {
			continue
		}
		place := &Place{Name: cmp.Or(c.Name, c.Object.Class), At: c.Shape.Centroid(), Object: c.Object, Solid: true}
		for _, stretch := range access.AppendApproaches(nil, s.Space, id) {
			place.stands = append(place.stands, stretch.A.Lerp(stretch.B, 0.5))
		}
		if len(place.stands) == 0 {
			s.findStands(place, c.Shape.Bounds(), nil)
			place.Buried = false
		}
		s.addPlace(place)
	}
	s.markOrnaments()
	for _, place := range s.Places {
		if place.Matters && place.Piece != nil {
			place.Piece.Places, place.Piece.Sliver = append(place.Piece.Places, place), false
		}
	}
}

// markOrnaments tells the places that matter from the objects that merely have a name. An ornament has no
// class, and either many namesakes, or a layer that is full of such; or it has any, and is out of all reach.
func (s *Survey) markOrnaments() {
	const mostNamesakes, mostInALayer = 5, 20
	namesakes, inLayer, commonInLayer := map[string]int{}, map[string]int{}, map[string]int{}
	for _, place := range s.Places {
		namesakes[place.Name]++
		inLayer[place.Object.Layer]++
	}
	for _, place := range s.Places {
		if place.Object.Class == "" && namesakes[place.Name] > mostNamesakes {
			commonInLayer[place.Object.Layer]++
		}
	}
	for _, place := range s.Places {
		layer, count := place.Object.Layer, namesakes[place.Name]
		common := count > mostNamesakes || count > 1 && place.Buried && place.Piece == nil ||
			commonInLayer[layer] > max(mostInALayer, inLayer[layer]*4/5) && count > 1
		place.Matters = place.Spawn || place.Solid || place.isWarp || place.Object.Class != "" || !common
	}
}

func (s *Survey) addPlace(place *Place) {
	if place.approach = place.At; place.Solid {
		place.approach, _ = s.Bare.Nearest(place.At)
	}
	for _, stand := range place.stands {
		if piece := s.PieceAt(stand); piece != nil && (place.Piece == nil || piece.Area > place.Piece.Area) {
			place.Piece, place.approach = piece, stand
		}
	}
	s.Places = append(s.Places, place)
}

// findStands tries some points of a place's area, or of its shape unless that is nil. One on free ground is within reach if the
// body can touch it, also in a corner. One in a wall, such as a sign, is so from a stride away.
func (s *Survey) findStands(place *Place, area geom.Rect, shape *collider.Shape) {
	points := append(pointsOf(area, s.Stride()), place.At)
	if shape != nil {
		points = append(slices.DeleteFunc(points, func(p geom.Vec) bool { return !design.Covers(*shape, p) }), s.rimOf(*shape)...)
	}
	var free, blocked []geom.Vec
	for _, p := range points {
		if s.Bare.Walkable(p) {
			free = append(free, p)
		} else {
			blocked = append(blocked, p)
		}
	}
	touch := math.Sqrt2*RadiusSlack*s.Space.Radius() + 100*s.Space.Tolerance()
	for _, p := range free {
		if stand, ok := s.Space.Nearest(p); ok && stand.Dist(p) <= touch+s.Stride()/4 && s.Bare.Clear(p, stand) {
			place.stands = append(place.stands, stand)
		}
	}
	if place.Buried = len(free) == 0; !place.Buried {
		return
	}
	for _, piece := range s.Pieces {
		for _, p := range blocked {
			if reach := touch + s.Stride(); piece.Bounds.Grow(reach).Contains(p) {
				if stand, ok := s.Space.NearestConnected(piece.Inside, p); ok && stand.Dist(p) <= reach {
					place.stands = append(place.stands, stand)
					break
				}
			}
		}
	}
}

// rimOf returns points along a shape's outline, just within it, as a thin one may hold no point of a lattice.
func (s *Survey) rimOf(shape collider.Shape) (points []geom.Vec) {
	const mostOnASide = 16
	for _, part := range shape.Parts() {
		if part.Form == collider.CircleForm {
			points = append(points, part.Points[0])
			continue
		}
		for side := range sidesOf(part.Points) {
			count, inset := min(math.Ceil(2*side.Len()/s.Stride()), mostOnASide), side.B.Sub(side.A).Perp().Unit().Scale(10*s.Bare.Tolerance())
			for i := 0.5; i < count; i++ {
				on := side.A.Lerp(side.B, i/count)
				if part.Form == collider.WallForm && (side.B != part.Points[0] || side.A != part.Points[len(part.Points)-1]) {
					points = append(points, on)
				}
				for _, p := range []geom.Vec{on.Add(inset), on.Sub(inset)} {
					if design.Covers(shape, p) {
						points = append(points, p)
					}
				}
			}
		}
	}
	return points
}

// pointsOf returns the centres of the cells of a lattice over an area: half a stride apart, but no more than 8 × 8.
func pointsOf(area geom.Rect, stride float64) (points []geom.Vec) {
	size := area.Size()
	columns, rows := min(math.Ceil(2*size.X/stride), 8), min(math.Ceil(2*size.Y/stride), 8)
	for y := 0.5; y < rows; y++ {
		for x := 0.5; x < columns; x++ {
			points = append(points, area.Min.Add(geom.V(size.X*x/columns, size.Y*y/rows)))
		}
	}
	return points
}

// labelOf returns a place's name or, if it has none, its object's class or layer, or its role.
func labelOf(p scenario.Place) string {
	return cmp.Or(p.Name, p.Object.Class, p.Object.Layer, string(p.Role))
}

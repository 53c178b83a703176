package tiled

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
)

// describe returns a tile as a thing that has a piece for each collision shape,
// or else one piece. toGround places a point of the tile's image.
func (t *tile) describe(defaults *level.Properties, toGround func(x, y int, p geom.Vec) geom.Vec) level.Thing {
	thing := level.Thing{
		Properties: []*level.Properties{t.properties, defaults, t.set.properties},
		Tile:       &level.Tile{Tileset: t.set.name, ID: t.id},
		Pieces:     make([]level.Piece, max(1, len(t.shapes))),
	}
	if t.class != "" {
		thing.Classes = []string{t.class}
	}
	for i := range t.shapes {
		shape := &t.shapes[i]
		thing.Pieces[i] = level.Piece{
			IsTileShape: true, Name: shape.name, Class: shape.class, Properties: shape.properties,
			Draw: func(x, y int) collider.Shape {
				return shape.draw(func(p geom.Vec) geom.Vec { return toGround(x, y, t.toImage(*shape, p)) })
			},
		}
	}
	for i := range thing.Pieces {
		t.markTerrains(&thing, i, wangPlaces[:]...)
	}
	return thing
}

// inCell takes a point of a tile's image to the screen, measured from its cell's corner.
func (l layout) inCell(t *tile, flags gid, p geom.Vec) geom.Vec {
	size := t.size
	if t.set.fitsCell {
		size = l.tile
	}
	return geom.V(0, l.tile.Y).Add(t.toBox(p, size, flags, l.orientation == hexagonal))
}

func (r *reader) cellThing(t *tile, flags gid, offset geom.Vec) level.Thing {
	placer := func(l layout, offset geom.Vec) func(x, y int, p geom.Vec) geom.Vec {
		return func(x, y int, p geom.Vec) geom.Vec {
			return l.toGround(l.cellCorner(x, y).Add(offset).Add(l.inCell(t, flags, p)))
		}
	}
	thing := t.describe(t.defaults, placer(r.layout, offset))
	if len(t.shapes) == 0 && !r.isShifted() {
		t.quarter(&thing, flags)
	}
	if r.orientation != hexagonal {
		// A shape that is just its cell can merge with its neighbours.
		for i, piece := range t.describe(nil, placer(r.alone(), geom.Vec{})).Pieces {
			if piece.Draw != nil && len(t.shapes[i].points) <= 4 && isUnitSquare(piece.Draw(0, 0)) {
				thing.Pieces[i].Draw = nil
			}
		}
	}
	return thing
}

func isUnitSquare(shape collider.Shape) bool {
	part := shape.Parts()[0]
	if part.Form != collider.PolygonForm || len(part.Points) != 4 || len(shape.Parts()) > 1 {
		return false
	}
	p, across := part.Points, geom.V(1, 1)
	return shape.Bounds() == geom.R(0, 0, 1, 1) && p[0].Add(p[2]) == across && p[1].Add(p[3]) == across &&
		p[0].Dist(p[1]) == 1 && p[1].Dist(p[2]) == 1
}

func (r *reader) objectThing(ob object, offset geom.Vec) level.Thing {
	var thing level.Thing
	if ob.tile != nil {
		thing = r.tileObjectThing(ob, offset)
	} else {
		toGround := func(p geom.Vec) geom.Vec { return r.toGround(ob.toScreen(r.layout, p).Add(offset)) }
		thing = level.Thing{At: toGround(ob.middle()), Pieces: make([]level.Piece, 1), Properties: []*level.Properties{r.types.defaults(ob.class, "object")}}
		if thing.Annotation = ob.form == "text"; ob.form == "polyline" && len(ob.points) > 0 {
			thing.Ends = [2]geom.Vec{toGround(ob.points[0]), toGround(ob.points[len(ob.points)-1])}
		}
		if ob.hasArea() {
			thing.Pieces[0].Draw = func(_, _ int) collider.Shape { return ob.draw(toGround) }
		}
	}
	if thing.Name = ob.name; ob.id != "" {
		thing.ID = r.idPrefix + ob.id
	}
	if ob.class != "" {
		thing.Classes = []string{ob.class}
	}
	thing.Properties = slices.Concat(ob.properties, thing.Properties)
	return thing
}

// box returns the size of a tile object, and the function that takes its box, measured from the
// bottom left, to the screen. Only the anchor is projected: the image stays upright, and its size is in pixels.
func (ob object) box(l layout) (size geom.Vec, toScreen func(geom.Vec) geom.Vec) {
	size = geom.V(cmp.Or(ob.size.X, ob.tile.size.X, l.tile.X), cmp.Or(ob.size.Y, ob.tile.size.Y, l.tile.Y))
	share, aligned := alignments[ob.tile.set.alignment]
	if !aligned && l.orientation == isometric {
		share = alignments["bottom"]
	} else if !aligned {
		share = alignments["bottomleft"]
	}
	anchor := l.project(ob.at)
	bottomLeft := anchor.Add(times(size, geom.V(-share.X, 1-share.Y)))
	return size, func(p geom.Vec) geom.Vec { return ob.turned(anchor, bottomLeft.Add(p)) }
}

func (r *reader) tileObjectThing(ob object, offset geom.Vec) level.Thing {
	size, toScreen := ob.box(r.layout)
	fromBox := func(p geom.Vec) geom.Vec { return r.toGround(toScreen(p).Add(offset)) }
	thing := ob.tile.describe(r.types.defaults(cmp.Or(ob.class, ob.tile.class), "object", "tile"), func(_, _ int, p geom.Vec) geom.Vec {
		return fromBox(ob.tile.toBox(p, size, ob.flags, r.orientation == hexagonal))
	})

	// Its "whole cell" is its image or, where that stands upright, the diamond at its foot.
	shown := ob.tile.shown(size)
	footprint := shown.Corners()
	if r.isDiamond() {
		foot, up := geom.V(shown.Center().X, shown.Max.Y), float64(float64(shown.Size().X*r.tile.Y)/r.tile.X/2)
		footprint = [4]geom.Vec{{X: foot.X, Y: foot.Y - 2*up}, {X: shown.Max.X, Y: foot.Y - up}, foot, {X: shown.Min.X, Y: foot.Y - up}}
	}
	thing.At = fromBox(footprint[0].Lerp(footprint[2], 0.5))
	if len(ob.tile.shapes) == 0 {
		thing.Pieces[0].Draw = func(_, _ int) collider.Shape { return collider.Polygon(level.Mapped(footprint[:], fromBox)) }
	}
	return thing
}

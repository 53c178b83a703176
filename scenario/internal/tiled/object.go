package tiled

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// forms are the keys that make an object something other than a rectangle.
var forms = []string{"ellipse", "capsule", "polygon", "polyline", "point", "text"}

// An object is an object of a layer or a tile's collision shape, with its template applied.
type object struct {
	id, name, class string
	properties      []*level.Properties
	at, size        geom.Vec
	rotation        float64
	// form is one of forms, or "" for a rectangle or a tile.
	form string
	// points are relative to at.
	points []geom.Vec
	tile   *tile
	flags  gid
	hidden bool
	// fade is 1 less the opacity.
	fade float64
	// inside is that of a polygon.
	inside *evenOdd
}

func (r *reader) readObject(v tree.Value, sets tilesets) object {
	o := v.Object()
	var ob object
	if reference := o.Get("template"); reference.Text() != "" {
		ob = r.template(reference)
	}
	ob.id = o.Get("id").ID()
	ob.name = cmp.Or(o.Get("name").Text(), ob.name)
	ob.class = cmp.Or(readClass(o), ob.class)
	if own := r.types.properties(o.Get("properties")); own != nil {
		ob.properties = append([]*level.Properties{own}, ob.properties...)
	}
	ob.at = o.Vec("x", "y")
	// As in Tiled, only a size with some area replaces the template's.
	if size := o.Vec("width", "height"); size.X > 0 && size.Y > 0 || o.Get("template").Text() == "" {
		ob.size = size
	}
	if r.scene != nil {
		ob.hidden, ob.fade = !o.Get("visible").BoolOr(!ob.hidden), 1-o.Get("opacity").FloatOr(1-ob.fade)
	}
	ob.rotation = o.Get("rotation").FloatOr(ob.rotation)
	if o.Has("gid") {
		if number := readGID(o.Get("gid")); number&^allFlags != 0 {
			ob.tile, ob.flags = sets.tile(v.Spot, number), number&allFlags
		}
	}
	for _, member := range o.Members {
		switch key := strings.ToLower(member.Key); {
		case !member.Given(), member.Kind == tree.Bool && !member.Bool():
		case key == "polygon" || key == "polyline":
			ob.form, ob.points = key, readPoints(member)
			ob.inside = &evenOdd{at: member.Spot, ring: ob.points}
		case slices.Contains(forms, key):
			ob.form = key
		case member.Kind == tree.Bool && key != "visible" && key != "locked":
			v.Job().Warn("objects marked %s are not supported, and were read as rectangles", source.Quote(member.Key))
		}
	}
	v.Spend(source.Positions, len(ob.points)) // A template's count for each use.
	return ob
}

// readClass reads what Tiled 1.9 calls class, and other versions type.
func readClass(o tree.Object) string { return cmp.Or(o.Get("class").Text(), o.Get("type").Text()) }

func readPoints(v tree.Value) []geom.Vec {
	var points []geom.Vec
	if v.Kind != tree.String {
		for item := range v.Items() {
			if item.Kind == tree.Map {
				point := item.Object()
				points = append(points, geom.V(point.Get("x").Float(), point.Get("y").Float()))
			} else {
				points = append(points, item.Point())
			}
		}
		return points
	}
	for pair := range strings.FieldsSeq(strings.ReplaceAll(v.Raw, ", ", ",")) {
		x, y := v, v
		var paired bool
		if x.Raw, y.Raw, paired = strings.Cut(pair, ","); !paired {
			x.Want(`points as "x,y x,y"`)
		}
		points = append(points, geom.V(x.Float(), y.Float()))
	}
	return points
}

// hasArea reports whether the object could block anything. A wall counts.
func (ob object) hasArea() bool {
	switch ob.form {
	case "point", "text":
		return false
	case "polygon", "polyline":
		return slices.ContainsFunc(ob.points, func(p geom.Vec) bool { return p != ob.points[0] })
	}
	return ob.size != geom.Vec{}
}

// middle returns the middle of the object's box, relative to its position.
func (ob object) middle() geom.Vec {
	if ob.form == "point" {
		return geom.Vec{}
	} else if len(ob.points) > 0 {
		return geom.BoundsOf(ob.points...).Center()
	}
	return ob.size.Scale(0.5)
}

// toScreen takes a point relative to the object to the screen. Tiled turns an
// object after projecting it.
func (ob object) toScreen(l layout, p geom.Vec) geom.Vec {
	return ob.turned(l.project(ob.at), l.project(ob.at.Add(p)))
}

func (ob object) turned(pivot, p geom.Vec) geom.Vec {
	if ob.rotation == 0 {
		return p
	}
	return pivot.Add(p.Sub(pivot).Turn(ob.rotation))
}

// draw returns the object's shape, given an affine map of points relative to it.
func (ob object) draw(to func(geom.Vec) geom.Vec) collider.Shape {
	box := geom.BoundsOf(geom.Vec{}, ob.size)
	half := box.Size().Scale(0.5)
	switch {
	case ob.form == "polygon" && len(ob.points) > 2:
		var parts []collider.Shape
		for _, ring := range ob.inside.rings() {
			parts = append(parts, collider.Polygon(level.Mapped(ring, to)))
		}
		return collider.Union(parts...)
	case ob.form == "polygon" || ob.form == "polyline":
		return collider.Wall(level.Mapped(ob.points, to), 0)
	case half.X == 0 || half.Y == 0:
		return collider.Wall([]geom.Vec{to(box.Min), to(box.Max)}, 0)
	case ob.form == "ellipse":
		return drawRound(geom.Rect{Min: box.Center(), Max: box.Center()}, half, to)
	case ob.form == "capsule":
		radius := min(half.X, half.Y)
		return drawRound(box.Grow(-radius), geom.V(radius, radius), to)
	}
	corners := box.Corners()
	return collider.Polygon(level.Mapped(corners[:], to))
}

// roundSides keeps a polygon about an ellipse within 0.5% of it.
const roundSides = 32

// drawRound sweeps an ellipse along a spine, which is a point or an upright
// line. What is still circular on the ground stays a true circle or wall.
func drawRound(spine geom.Rect, radii geom.Vec, to func(geom.Vec) geom.Vec) collider.Shape {
	a, b := to(spine.Min), to(spine.Max)
	across, down := to(spine.Min.Add(geom.V(radii.X, 0))).Sub(a), to(spine.Min.Add(geom.V(0, radii.Y))).Sub(a)
	radius := level.Tidy(geom.V(max(across.Len(), down.Len()), 0)).X
	const slack = 1e-7
	if math.Abs(across.Len()-down.Len()) <= slack*radius && math.Abs(across.Dot(down)) <= slack*radius*radius {
		if a == b {
			return collider.Circle(a, radius)
		}
		return collider.Wall([]geom.Vec{a, b}, 2*radius)
	}
	// The corners lie half a step off the axes, so that sides touch the curve at its extremes.
	const step = 360.0 / roundSides
	halfStep := geom.V(1, 0).Turn(step / 2)
	ring := make([]geom.Vec, roundSides)
	for i := range ring {
		out := halfStep.Scale(1 / halfStep.X).Turn(float64(float64(i) * step))
		end := spine.Min
		if out.X > 0 {
			end.X = spine.Max.X
		}
		if out.Y > 0 {
			end.Y = spine.Max.Y
		}
		ring[i] = to(end.Add(times(out, radii)))
	}
	return collider.Polygon(ring)
}

// Package geojson reads GeoJSON into orb's geometries, and projects them to the ground.
//
// It walks the document itself, and not with orb/geojson, which can't say on
// which line a fault lies, and takes a position with no numbers for (0, 0).
package geojson

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/project"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

var (
	geometryTypes = []string{"Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection"}
	allTypes      = slices.Concat([]string{"FeatureCollection", "Feature"}, geometryTypes)
)

// IsType reports whether a folded name is a type of GeoJSON object.
func IsType(folded string) bool {
	return slices.ContainsFunc(allTypes, func(name string) bool { return source.Fold(name) == folded })
}

type feature struct {
	at         source.Spot
	id         string
	geometry   orb.Geometry
	properties *level.Properties
}

type reader struct {
	features []feature
	survey   survey
}

// Read reads a feature collection, a feature or a geometry. Coordinates is
// "lonlat", "plane", or "" to tell from the file.
func Read(root tree.Value, coordinates string) *level.Level {
	var r reader
	o := root.Object()
	if o.Get("type").Choice(allTypes...) == "FeatureCollection" {
		for v := range o.Get("features").Items() {
			r.readFeature(v)
		}
	} else {
		r.readFeature(root)
	}
	if len(r.features) == 0 {
		root.Fail("the GeoJSON holds no geometry")
	}
	if root.Job().Failed() {
		return nil
	}
	view := r.survey.view(o, coordinates)
	out := &level.Level{Tile: view.scale, Origin: view.origin, Notes: view.notes, Globe: view.globe, Sheets: []*level.Sheet{{Grid: view}}}
	layers, fileName := map[string]*level.Layer{}, o.Get("name").Raw
	if o.Get("name").Kind != tree.String {
		fileName = ""
	}
	for _, f := range r.features {
		name := cmp.Or(f.property("layer"), source.Clean(fileName))
		if layers[name] == nil && f.at.Spend(source.Layers, 1) {
			layers[name] = &level.Layer{Name: name}
			out.Layers = append(out.Layers, layers[name])
		}
		if root.Job().Failed() {
			break
		}
		layers[name].Add(f.at, f.thing(project.Geometry(f.geometry, view.toGround)))
	}
	return out
}

func (f feature) property(name string) string {
	return f.properties.Text(name)
}

func (f feature) thing(ground orb.Geometry) level.Thing {
	thing := level.Thing{
		Name: f.property("name"), ID: cmp.Or(f.id, f.property("id")), At: geom.FromPoint(ground.Bound().Center()),
		Properties: []*level.Properties{f.properties}, Pieces: make([]level.Piece, 1), FormClasses: 1,
	}
	for _, class := range []string{f.property("class"), f.property("type"), ground.GeoJSONType()} {
		if class != "" {
			thing.Classes = append(thing.Classes, class)
		}
	}
	if ground.Dimensions() > 0 {
		thing.Pieces[0].Draw = func(_, _ int) collider.Shape { return collider.FromOrb(withoutPoints(ground)) }
	}
	return thing
}

func withoutPoints(g orb.Geometry) orb.Geometry {
	members, ok := g.(orb.Collection)
	if !ok {
		return g
	}
	var kept orb.Collection
	for _, member := range members {
		if member.Dimensions() > 0 {
			kept = append(kept, withoutPoints(member))
		}
	}
	return kept
}

func (r *reader) readFeature(v tree.Value) {
	o := v.Object()
	f := feature{at: v.Spot, properties: &level.Properties{}}
	if o.Has("geometry") || o.Get("type").Choice(allTypes...) == "Feature" {
		f.id = o.Get("id").ID()
		f.properties.Read(o.Get("properties"))
		v = o.Get("geometry")
	}
	if f.geometry = r.readGeometry(v); f.geometry == nil {
		v.Job().Warn("left out the features that have no geometry")
	} else {
		r.features = append(r.features, f)
	}
}

// readGeometry returns nil for a geometry that is null or empty.
func (r *reader) readGeometry(v tree.Value) orb.Geometry {
	if !v.Given() {
		return nil
	}
	o := v.Object()
	kind, coordinates := o.Get("type").Choice(geometryTypes...), o.Get("coordinates")
	if kind == "" {
		o.Get("type").Want("a type of geometry, such as Polygon")
	} else if kind == "GeometryCollection" {
		var members orb.Collection
		for member := range o.Get("geometries").Items() {
			if g := r.readGeometry(member); g != nil {
				members = append(members, g)
			}
		}
		if len(members) > 0 {
			return members
		}
		return nil
	} else if !coordinates.Given() {
		coordinates.Want("a list in [ ]")
	}
	for range coordinates.Items() { // Entered only if there are any.
		if g := r.readCoordinates(kind, coordinates); !v.Job().Failed() {
			return g
		}
	}
	return nil
}

func (r *reader) readCoordinates(kind string, v tree.Value) orb.Geometry {
	line := func(v tree.Value) orb.LineString { return atLeast(v, 2, "positions in a line", r.readPosition) }
	ring := func(v tree.Value) orb.Ring { return atLeast(v, 3, "positions in a ring", r.readPosition) }
	polygon := func(v tree.Value) orb.Polygon { return atLeast(v, 1, "ring in a polygon", ring) }
	switch kind {
	case "Point":
		return r.readPosition(v)
	case "MultiPoint":
		return orb.MultiPoint(atLeast(v, 1, "position", r.readPosition))
	case "LineString":
		return line(v)
	case "MultiLineString":
		return orb.MultiLineString(atLeast(v, 1, "line", line))
	case "Polygon":
		return polygon(v)
	}
	return orb.MultiPolygon(atLeast(v, 1, "polygon", polygon))
}

func atLeast[T any](list tree.Value, least int, what string, read func(tree.Value) T) []T {
	var items []T
	for v := range list.Items() {
		items = append(items, read(v))
	}
	if len(items) < least {
		list.Fail("there must be at least %d %s, but there are %d; check the type, and how deep the lists nest", least, what, len(items))
	}
	return items
}

// readPosition drops the altitude.
func (r *reader) readPosition(v tree.Value) orb.Point {
	var p orb.Point
	count := 0
	for number := range v.Items() {
		if count < len(p) {
			p[count] = number.Float()
		}
		count++
	}
	if count < len(p) {
		v.Fail("a position needs two numbers, but this has %d", count)
	}
	v.Spend(source.Positions, 1)
	r.survey.add(geom.FromPoint(p))
	return p
}

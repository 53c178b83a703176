// Package geojson reads GeoJSON into orb's geometries, and projects them to the ground.
//
// It walks the document itself, and not with orb/geojson, which can't say on
// which line a fault lies, and takes a position with no numbers for (0, 0).
package geojson

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
	// told is set if the caller says what the positions are, whatever the file does.
	told bool
	// empty holds the features and parts of them that have no positions.
	empty []source.Spot
}

// Read reads a feature collection, a feature or a geometry. Coordinates is
// "lonlat", "plane", or "" to tell from the file.
func Read(root tree.Value, coordinates string) *level.Level {
	r := reader{told: coordinates != ""}
	o := root.Object()
	r.noteSystem(o)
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
	if len(r.empty) > 0 {
		root.Job().Warn("left out %s with no geometry, the first at %v", source.Count(len(r.empty), "item"), r.empty[0])
	}
	view := r.survey.view(o, coordinates)
	out := &level.Level{Tile: view.scale, Origin: view.origin, Globe: view.onGlobe(), Sheets: []*level.Sheet{{Grid: view}}}
	fromOSM := slices.ContainsFunc(r.features, feature.isFromOSM)
	if view.note != "" {
		out.Notes = []string{view.note}
	}
	layers, fileName := map[string]*level.Layer{}, o.Get("name").Raw
	if o.Get("name").Kind != tree.String {
		fileName = ""
	}
	for i, f := range r.features {
		r.features[i].geometry = project.Geometry(f.geometry, view.toGround)
	}
	var openings gates
	if view.scale != (geom.Vec{}) { // Only then is the ground in metres.
		openings = findGates(r.features)
	}
	for _, f := range r.features {
		name := f.property("layer")
		if _, err := strconv.Atoi(name); name == "" || err == nil && (fromOSM || Tags{f.properties}.Describe()) {
			name = source.Clean(fileName) // To OpenStreetMap, a layer is an order in height.
		}
		if layers[name] == nil && f.at.Spend(source.Layers, 1) {
			layers[name] = &level.Layer{Name: name}
			out.Layers = append(out.Layers, layers[name])
		}
		if root.Job().Failed() {
			break
		}
		layers[name].OpenStreetMap = layers[name].OpenStreetMap || f.isFromOSM()
		layers[name].Add(f.at, f.thing(openings))
	}
	return out
}

func (f feature) property(name string) string {
	return f.properties.Text(name)
}

func (f feature) thing(openings gates) level.Thing {
	ground, tags := f.geometry, Tags{f.properties}
	thing := level.Thing{
		Name: f.property("name"), ID: cmp.Or(f.id, f.property("id")), At: geom.FromPoint(ground.Bound().Center()),
		Properties: []*level.Properties{f.properties}, Pieces: make([]level.Piece, 1), FormClasses: 1,
		Annotation: ground.Dimensions() > 0 && tags.Describe(),
	}
	for _, class := range []string{f.property("class"), f.property("type"), ground.GeoJSONType()} {
		if class != "" {
			thing.Classes = append(thing.Classes, class)
		}
	}
	if points, several := ground.(orb.MultiPoint); several {
		thing.Points = geom.FromPoints(points)
	}
	if tags.value("barrier") != "" {
		ground = openings.open(ground)
	}
	if ground.Dimensions() > 0 {
		thing.Pieces[0].Draw = func(_, _ int) collider.Shape { return collider.FromOrb(withoutPoints(ground)) }
	}
	if fence := outlines(ground); fence != nil && tags.fencesIn() {
		thing.Pieces[0].Properties, thing.Properties = []*level.Properties{f.properties.Without("barrier", "wall")}, nil
		thing.Pieces = append(thing.Pieces, level.Piece{
			IsFence: true, Properties: []*level.Properties{f.properties}, Draw: func(_, _ int) collider.Shape { return collider.FromOrb(openings.open(fence)) },
		})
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
		r.noteSystem(o)
		readProperties(f.properties, o.Get("properties"))
		v = o.Get("geometry")
	}
	if f.geometry = r.readGeometry(v); f.geometry == nil {
		r.empty = append(r.empty, f.at)
	} else {
		r.features = append(r.features, f)
	}
}

// readProperties leaves out the tags of the OpenStreetMap relations that a feature is merely a member of.
func readProperties(into *level.Properties, v tree.Value) {
	if v.Kind != tree.Map {
		return
	}
	for member := range v.Members() {
		if member.Kind < tree.List || strings.TrimPrefix(source.Fold(member.Key), "@") != "relations" {
			into.Read(member, member.Key)
		}
	}
}

// readGeometry returns nil for a geometry that is null or empty.
func (r *reader) readGeometry(v tree.Value) orb.Geometry {
	if !v.Given() {
		return nil
	}
	o := v.Object()
	r.noteSystem(o)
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
	} else if !slices.ContainsFunc(o.Members, func(member tree.Value) bool { return member.Key == coordinates.Key }) {
		coordinates.Want("a list in [ ]")
	}
	if isEmpty(coordinates) {
		return nil
	} else if g := r.readCoordinates(kind, coordinates); !v.Job().Failed() {
		return g
	}
	return nil
}

// isEmpty reports whether a value is null, or lists that hold nothing but lists.
func isEmpty(v tree.Value) bool {
	if v.Kind != tree.List {
		return !v.Given()
	}
	for item := range v.Items() {
		if !isEmpty(item) {
			return false
		}
	}
	return true
}

// parts reads the items of a list that are not empty.
func parts[T any](r *reader, list tree.Value, read func(tree.Value) T) (items []T) {
	for v := range list.Items() {
		if isEmpty(v) {
			r.empty = append(r.empty, v.Spot)
		} else {
			items = append(items, read(v))
		}
	}
	return items
}

func (r *reader) readCoordinates(kind string, v tree.Value) orb.Geometry {
	line := func(v tree.Value) orb.LineString { return atLeast(v, 2, "positions in a line", r.readPosition) }
	ring := func(v tree.Value) orb.Ring { return atLeast(v, 3, "positions in a ring", r.readPosition) }
	polygon := func(v tree.Value) orb.Polygon { return parts(r, v, ring) }
	switch kind {
	case "Point":
		return r.readPosition(v)
	case "MultiPoint":
		return orb.MultiPoint(parts(r, v, r.readPosition))
	case "LineString":
		return line(v)
	case "MultiLineString":
		return orb.MultiLineString(parts(r, v, line))
	case "Polygon":
		return polygon(v)
	}
	return orb.MultiPolygon(parts(r, v, polygon))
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

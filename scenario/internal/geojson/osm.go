package geojson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// featureKeys are the keys by which OpenStreetMap says what a line or an area is.
var featureKeys = []string{
	"building", "barrier", "natural", "highway", "railway", "waterway", "aeroway", "aerialway", "landuse", "leisure",
	"amenity", "boundary", "route", "power", "public_transport", "man_made", "tourism", "place",
}

// Tags are a feature's properties, read as OpenStreetMap's.
type Tags struct{ *level.Properties }

// value returns "" for a tag that is denied, or that is empty as in a table with a column for each key.
func (t Tags) value(key string) string {
	if value := source.Fold(t.Text(key)); !slices.Contains([]string{"no", "false", "0", "none"}, value) {
		return value
	}
	return ""
}

func (t Tags) is(key string, values ...string) bool { return slices.Contains(values, t.value(key)) }

// number returns 0 for a tag that is no number, with or without a unit after it.
func (t Tags) number(key string) float64 {
	digits, _, _ := strings.Cut(t.value(key), " ")
	number, _ := strconv.ParseFloat(digits, 64)
	return number
}

// Describe reports whether the tags say what the feature is.
func (t Tags) Describe() bool {
	return slices.ContainsFunc(featureKeys, func(key string) bool { return t.value(key) != "" })
}

// headroom is the height in metres under which one walks.
const headroom = 2

// Obstacle returns the tag by which a feature stands in the way of someone on the ground, or "".
func (t Tags) Obstacle() string {
	overhead := t.is("location", "overhead", "roof", "rooftop") || t.number("min_height") >= headroom || t.number("building:min_level") >= 1
	if overhead || t.is("location", "underground", "underwater") || t.value("tunnel") != "" && !t.is("tunnel", "building_passage") {
		return ""
	}
	switch below := t.number("layer") < 0; {
	case t.is("natural", "water") && t.value("covered") == "": // Its layer is often −1 only because a bridge passes over.
		return "natural=water"
	case below:
	case !t.is("building", "", "roof", "carport", "canopy", "bridge") && source.Fold(t.Text("wall")) != "no":
		return "building"
	case !t.is("barrier", "", "kerb") && !t.isOpening():
		return "barrier"
	}
	return ""
}

// isOpening reports whether a barrier is one that people walk through.
func (t Tags) isOpening() bool {
	return t.is("barrier", "entrance", "gate", "lift_gate", "swing_gate", "sliding_gate", "kissing_gate", "wicket_gate",
		"stile", "turnstile", "bollard", "cycle_barrier", "cattle_grid", "height_restrictor", "toll_booth", "border_control") && t.value("locked") == ""
}

// fencesIn reports whether an area's barrier is only its outline, as a closed way's is unless it says otherwise.
func (t Tags) fencesIn() bool {
	if t.value("barrier") == "" {
		return false
	}
	rest := Tags{t.Without("barrier")}
	return rest.Obstacle() == "" && (rest.Describe() || t.value("area") == "" && !t.is("barrier", "yes", "true", "1"))
}

// isFromOSM reports whether a feature shows its file to be from OpenStreetMap.
func (f feature) isFromOSM() bool {
	kind, _, hasKind := strings.Cut(f.id+f.property("@id"), "/")
	return Tags{f.properties}.value("building") != "" || f.property("osm_id")+f.property("osm_way_id") != "" ||
		hasKind && slices.Contains([]string{"node", "way", "relation"}, kind)
}

// outlines returns the rings of a geometry's areas as lines, or nil.
func outlines(g orb.Geometry) (lines orb.MultiLineString) {
	switch g := g.(type) {
	case orb.Polygon:
		for _, ring := range g {
			if !ring.Closed() {
				ring = append(slices.Clip(ring), ring[0])
			}
			lines = append(lines, orb.LineString(ring))
		}
	case orb.MultiPolygon:
		for _, polygon := range g {
			lines = append(lines, outlines(polygon)...)
		}
	}
	return lines
}

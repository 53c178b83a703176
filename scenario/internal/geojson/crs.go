package geojson

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A unit is what the positions of a coordinate system count.
type unit string

const (
	unstated unit = ""
	degrees  unit = "degrees"
	metres   unit = "metres"
	feet     unit = "feet"
	// mercator is Web Mercator's, which is a metre only at the equator.
	mercator unit = "mercator"
	// other is known to be none of these, and unknown is not known.
	other   unit = "other"
	unknown unit = "unknown"
)

//go:embed epsg.txt
var epsg string

// noteSystem takes the "crs" of a collection, a feature or a geometry. All must have one unit.
func (r *reader) noteSystem(o tree.Object) {
	if r.told || !o.Has("crs") {
		return
	}
	name, in := readSystem(o.Get("crs"))
	switch known := r.survey; {
	case in == unstated:
	case known.unit == unstated && (known.count == 0 || in == degrees):
		r.survey.system, r.survey.unit = name, in
	case in != known.unit || name != known.system && in != degrees && in != mercator:
		o.Get("crs").Fail("this is in the system %s, and what comes before it is not; export all in one", source.Quote(name))
	}
}

// laterParts matches all but the first part of a compound system. The first is the horizontal one.
var laterParts = regexp.MustCompile(`(\d)\s*(\+|,\s*CRS:|&2=).*`)

// readSystem returns the name and the unit of a file's "crs", in any form that GeoJSON has had.
func readSystem(crs tree.Value) (name string, in unit) {
	if crs.Kind != tree.String {
		properties := crs.Object().Get("properties").Object()
		crs = properties.Get("name").Or(properties.Get("code")).Or(properties.Get("href"))
	}
	if name = crs.Text(); name == "" {
		return "", unstated
	} else if isDigit(rune(name[0])) {
		name = "EPSG:" + name
	}
	return name, unitOf(laterParts.ReplaceAllString(strings.ToUpper(name), "$1"))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func unitOf(name string) unit {
	code := 0
	if numbers := strings.FieldsFunc(name, func(r rune) bool { return !isDigit(r) }); len(numbers) > 0 {
		code, _ = strconv.Atoi(numbers[len(numbers)-1]) // One that is too long is no known code.
	}
	byAuthority := strings.Contains(name, "EPSG") || strings.Contains(name, "ESRI") || strings.Contains(name, "OSGEO")
	switch {
	case strings.Contains(name, "CRS") && slices.Contains([]int{84, 83, 27}, code), strings.ReplaceAll(name, " ", "") == "WGS84", code == 4326:
		return degrees
	case !byAuthority:
		return unknown
	case slices.Contains([]int{3857, 3785, 900913, 102100, 102113, 41001}, code):
		return mercator
	case code/1000 == 53 || code/1000 == 54: // Esri's projections of the whole world.
		return other
	case code < 2000 || code > 32767: // Outside the range of EPSG's own codes.
		return unknown
	}
	for line := range strings.Lines(epsg) {
		words := strings.Fields(line)
		if words[0] != "#" && slices.ContainsFunc(words[1:], func(span string) bool { return spans(span, code) }) {
			return unit(words[0])
		}
	}
	return metres
}

func spans(span string, code int) bool {
	from, to, isRange := strings.Cut(span, "-")
	if !isRange {
		to = from
	}
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	return first <= code && code <= last
}

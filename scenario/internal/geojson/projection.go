package geojson

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/project"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// The WGS 84 ellipsoid.
const (
	equatorRadius      = 6378137.0
	eccentricitySquare = 6.69437999014e-3
	metresPerDegree    = equatorRadius * math.Pi / 180
)

// A survey is what the positions of a file say about their meaning.
type survey struct {
	system string
	unit   unit
	count  int
	// bounds holds the positions as they are given, and wrapped holds them within half a turn of the first.
	bounds, wrapped geom.Rect
	first           geom.Vec
	// precise is whether any has more than three decimals, as measured degrees do.
	precise bool
}

// turn is the distance in x round the globe.
func (s *survey) turn() float64 {
	if s.unit == mercator {
		return 360 * metresPerDegree
	}
	return 360
}

// near returns the x that is the same meridian, within half a turn of another.
func near(x, other, turn float64) float64 { return x - float64(turn*math.Round((x-other)/turn)) }

func (s *survey) add(p geom.Vec) {
	if s.count++; s.count == 1 {
		s.first, s.bounds, s.wrapped = p, geom.BoundsOf(p), geom.BoundsOf(p)
	}
	s.bounds, s.wrapped = s.bounds.Union(geom.BoundsOf(p)), s.wrapped.Union(geom.BoundsOf(geom.V(near(p.X, s.first.X, s.turn()), p.Y)))
	thousandths := p.Scale(1000)
	s.precise = s.precise || thousandths.Dist(geom.V(math.Round(thousandths.X), math.Round(thousandths.Y))) > 1e-6
}

// A view relates the ground to the file's coordinates, which are origin + scale × ground.
type view struct {
	scale, origin geom.Vec
	// turn is not 0 if the data straddles a meridian at which its numbers start again.
	turn float64
	// unit is degrees or mercator if the ground is on the globe.
	unit unit
	note string
}

func (v view) onGlobe() bool { return v.unit == degrees || v.unit == mercator }

// Pixel is [level.Grid.Pixel].
func (v view) Pixel(ground geom.Vec) geom.Vec {
	if v.scale == (geom.Vec{}) {
		return ground
	}
	p := v.origin.Add(geom.V(ground.X*v.scale.X, ground.Y*v.scale.Y))
	if v.unit == mercator {
		// The last bits differ between processors, and no answer depends on them.
		p = geom.FromPoint(project.Mercator.ToWGS84(p.Point()))
	}
	if v.onGlobe() {
		p.X = math.Remainder(p.X, 360)
	}
	return p
}

// Cell is [level.Grid.Cell]; there are none.
func (view) Cell(geom.Vec) (x, y int) { return 0, 0 }

func (v view) toGround(point orb.Point) orb.Point {
	p := geom.FromPoint(point)
	if v.scale == (geom.Vec{}) {
		return point
	} else if v.turn != 0 {
		p.X = near(p.X, v.origin.X, v.turn)
	}
	return orb.Point{(p.X - v.origin.X) / v.scale.X, (p.Y-v.origin.Y)/v.scale.Y + 0} // Adding 0 makes −0 plain 0.
}

func (s survey) view(root tree.Object, coordinates string) view {
	span := max(s.wrapped.Size().X, s.bounds.Size().Y)
	// A web map that has been panned round the globe gives longitudes past ±180.
	globe, usual := geom.R(-900, -90, 900, 90), geom.R(-180, -90, 360, 90)
	canBe := globe.Contains(s.bounds.Min) && globe.Contains(s.bounds.Max)
	fits := usual.Contains(s.bounds.Min) && usual.Contains(s.bounds.Max) || canBe && s.precise && span < 1
	if s.unit == mercator {
		span = max(s.bounds.Size().X, s.bounds.Size().Y)
	}
	switch {
	case coordinates == "plane":
		return view{}
	case coordinates == "lonlat" || s.unit == degrees:
		if !canBe {
			root.Fail("the positions span %v, which is not longitude and latitude, in that order", s.bounds)
		}
	case s.unit != unstated && (!fits || span >= 1):
		return s.projected(root.Get("crs").Spot)
	case !fits:
		return view{note: "positions are not longitude and latitude, and were taken as they stand"}
	case span >= 1 && !s.precise:
		root.Job().Warn(`positions were taken as they stand, being round numbers that span %g; if they are degrees, set coordinates to "lonlat"`, span)
		return view{}
	}
	if span >= 1 {
		root.Job().Warn(`positions were taken as degrees, and span %.3g of them, so distances are rough; if they are not degrees, set coordinates to "plane"`, span)
	}
	s.unit = degrees
	return s.inMetres(geom.V(1, 0).Turn(min(89.999, math.Abs(s.bounds.Center().Y))), geom.V(metresPerDegree, metresPerDegree))
}

func (s survey) projected(at source.Spot) view {
	v, name := view{scale: geom.V(1, -1), origin: geom.V(s.bounds.Min.X, s.bounds.Max.Y)}, source.Quote(s.system)
	v.note = fmt.Sprintf("positions are metres of %s, from the north-west corner", name)
	switch s.unit {
	case mercator:
		if max(-s.bounds.Min.Y, s.bounds.Max.Y) > s.turn() {
			at.Fail("the positions span %v, which is beyond Web Mercator", s.bounds)
		} else if max(s.wrapped.Size().X, s.wrapped.Size().Y) >= metresPerDegree {
			at.Job().Warn("positions span more than a degree, so distances are rough")
		}
		latitude := mercatorLatitude(s.bounds.Center().Y / equatorRadius)
		return s.inMetres(latitude, geom.V(1, latitude.X))
	case feet:
		const foot = 0.3048 // The US survey foot is two millionths longer, which is less than any projection's error.
		v.scale, v.note = v.scale.Scale(1/foot), v.note+", and no longer feet"
	case other:
		at.Fail(`positions in %s can't be turned into metres; convert the file, as with ogr2ogr -t_srs EPSG:4326, or set coordinates to "plane" to take them as they stand`, name)
	case unknown:
		v.note = fmt.Sprintf("positions are in the units of %s, from the north-west corner", name)
		at.Job().Warn("the coordinate system %s is not known, so a unit may not be a metre", name)
	}
	return v
}

// mercatorLatitude returns the cosine and sine of the latitude at a northing, in radii: sech y and tanh y.
// It sums the series of the exponential, since math.Exp differs between processors.
func mercatorLatitude(y float64) geom.Vec {
	exp, term := 1.0, 1.0
	for n := 1.0; n < 50; n++ { // Enough for 2π, to the last bit.
		term = term * min(math.Abs(y), 2*math.Pi) / n
		exp += term
	}
	return geom.V(2/(exp+1/exp), (exp-1/exp)/(exp+1/exp))
}

// inMetres projects onto the plane that touches the ellipsoid at a latitude, given as its cosine
// and sine. Arc is the metres that a unit of longitude, and of latitude there, would be on the equator.
func (s survey) inMetres(latitude, arc geom.Vec) view {
	v, bounds := view{unit: s.unit}, s.bounds
	if half := s.turn() / 2; bounds.Size().X > half && s.wrapped.Size().X < half {
		v.turn, bounds = s.turn(), s.wrapped
		bounds.Min.X = near(bounds.Min.X, 0, v.turn)
	}
	squash := 1 - float64(eccentricitySquare*latitude.Y*latitude.Y)
	east := arc.X * latitude.X / math.Sqrt(squash)
	north := arc.Y * (1 - eccentricitySquare) / (squash * math.Sqrt(squash))
	v.scale, v.origin = geom.V(1/east, -1/north), geom.V(bounds.Min.X, bounds.Max.Y)
	corner := v.Pixel(geom.Vec{})
	v.note = fmt.Sprintf("positions are metres east and south of longitude %.7f, latitude %.7f", corner.X, corner.Y)
	return v
}

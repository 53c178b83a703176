package geojson

import (
	"fmt"
	"math"
	"strings"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A survey is what the positions of a file say about their meaning.
type survey struct {
	count int
	// bounds holds the positions, and wrapped holds them with western longitudes counted on past 180.
	bounds, wrapped geom.Rect
	// precise is whether any has more than three decimals, as measured degrees do.
	precise bool
}

func (s *survey) add(p geom.Vec) {
	east := eastward(p)
	if s.count++; s.count == 1 {
		s.bounds, s.wrapped = geom.BoundsOf(p), geom.BoundsOf(east)
	}
	s.bounds, s.wrapped = s.bounds.Union(geom.BoundsOf(p)), s.wrapped.Union(geom.BoundsOf(east))
	thousandths := p.Scale(1000)
	s.precise = s.precise || thousandths.Dist(geom.V(math.Round(thousandths.X), math.Round(thousandths.Y))) > 1e-6
}

func eastward(p geom.Vec) geom.Vec {
	if p.X < 0 {
		p.X += 360
	}
	return p
}

// A view relates the ground to the file's coordinates, which are origin + scale × ground.
type view struct {
	scale, origin geom.Vec
	// wraps is whether the data straddles the 180th meridian.
	wraps bool
	// globe is whether the file's coordinates are longitude and latitude.
	globe bool
	notes []string
}

// Pixel is [level.Grid.Pixel].
func (v view) Pixel(ground geom.Vec) geom.Vec {
	if v.scale == (geom.Vec{}) {
		return ground
	}
	p := v.origin.Add(geom.V(ground.X*v.scale.X, ground.Y*v.scale.Y))
	if v.globe {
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
	} else if v.wraps {
		p = eastward(p)
	}
	return orb.Point{(p.X - v.origin.X) / v.scale.X, (p.Y-v.origin.Y)/v.scale.Y + 0} // Adding 0 makes −0 plain 0.
}

func (s survey) view(root tree.Object, coordinates string) view {
	globe := geom.R(-180, -90, 360, 90)
	fits := globe.Contains(s.bounds.Min) && globe.Contains(s.bounds.Max)
	system := root.Get("crs").Object().Get("properties").Object().Get("name").Text()
	inDegrees := strings.HasSuffix(system, "CRS84") || strings.HasSuffix(system, ":4326")
	span := max(min(s.bounds.Size().X, s.wrapped.Size().X), s.bounds.Size().Y)
	switch {
	case coordinates == "plane":
		return view{}
	case coordinates == "lonlat" || inDegrees:
		if !fits {
			root.Fail("the positions span %v, which is not longitude and latitude, in that order", s.bounds)
		}
	case system != "" && (!fits || span >= 1):
		return view{
			scale: geom.V(1, -1), origin: geom.V(s.bounds.Min.X, s.bounds.Max.Y),
			notes: []string{fmt.Sprintf("positions are in the units of %s, from the north-west corner", source.Quote(system))},
		}
	case !fits:
		return view{notes: []string{"positions are not longitude and latitude, and were taken as they stand"}}
	case span >= 1 && !s.precise:
		root.Job().Warn(`positions were taken as they stand, being round numbers that span %g; if they are degrees, set coordinates to "lonlat"`, span)
		return view{}
	}
	if span >= 1 {
		root.Job().Warn(`positions were taken as degrees, and span %.3g of them, so distances are rough; if they are not degrees, set coordinates to "plane"`, span)
	}
	return s.inMetres()
}

// inMetres projects onto the plane that touches the WGS 84 ellipsoid at the middle latitude.
func (s survey) inMetres() view {
	const (
		equatorRadius      = 6378137.0
		eccentricitySquare = 6.69437999014e-3
		metresPerDegree    = equatorRadius * math.Pi / 180
	)
	bounds, wraps := s.bounds, s.bounds.Size().X > 180 && s.wrapped.Size().X < 180
	if wraps {
		bounds = s.wrapped
	}
	latitude := geom.V(1, 0).Turn(min(89.999, math.Abs(bounds.Center().Y)))
	squash := 1 - float64(eccentricitySquare*latitude.Y*latitude.Y)
	east := metresPerDegree * latitude.X / math.Sqrt(squash)
	north := metresPerDegree * (1 - eccentricitySquare) / (squash * math.Sqrt(squash))
	origin := geom.V(bounds.Min.X, bounds.Max.Y)
	return view{
		scale: geom.V(1/east, -1/north), origin: origin, wraps: wraps, globe: true,
		notes: []string{fmt.Sprintf("positions are metres east and south of longitude %.7f, latitude %.7f", origin.X, origin.Y)},
	}
}

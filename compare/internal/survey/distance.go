package survey

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// A Band is all the ground within a walk, or a cost, of the nearest start.
type Band struct {
	Limit float64
	// Areas may overlap. Each is an outer ring and then its holes.
	Areas [][][]geom.Vec
}

const mostBands = 8

// Bands returns the heat map of walking distance, the farthest band first, so that
// each can be painted over the one before. The first is all that the starts reach.
func (s *Survey) Bands(ctx context.Context) ([]Band, error) {
	if len(s.Starts) > 0 && s.bands == nil && s.bandsErr == nil {
		s.bands, s.bandsErr = s.measureBands(ctx)
	}
	return s.bands, s.bandsErr
}

func (s *Survey) measureBands(ctx context.Context) (bands []Band, err error) {
	planner, err := s.Planner(s.Space)
	if err != nil {
		return nil, err
	}
	sources, all, farthest := s.Sources(), Band{}, 0.0
	_, reached := s.Areas()
	for _, piece := range s.Pieces {
		if !piece.Reached {
			continue
		}
		all.Areas = append(all.Areas, piece.Rings)
		box := piece.Bounds.Corners()
		for _, p := range append(piece.samples(int(60*piece.Area/reached)), box[:]...) {
			p, _ = s.Space.NearestConnected(piece.Inside, p)
			least := math.Inf(1)
			for _, from := range sources {
				if !s.Space.Reachable(from, p) {
					continue
				}
				cost, _, err := planner.Distance(gridless.Query{From: from, To: p})
				if err = cmp.Or(err, ctx.Err()); err != nil {
					return nil, err
				}
				least = min(least, cost)
			}
			if !math.IsInf(least, 1) {
				farthest = max(farthest, least)
			}
		}
	}
	step := roundUp(max(farthest, s.Space.Tolerance()) / mostBands)
	count := max(math.Ceil(farthest/step), 1)
	all.Limit, bands = count*step, make([]Band, 0, mostBands)
	bands = append(bands, all)
	for count--; count > 0; count-- {
		band := Band{Limit: count * step}
		for _, from := range sources {
			polygons, err := planner.Within(from, band.Limit, nil)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			for _, polygon := range polygons {
				var rings [][]geom.Vec
				for _, ring := range polygon {
					rings = append(rings, geom.FromPoints(ring))
				}
				band.Areas = append(band.Areas, rings)
			}
		}
		bands = append(bands, band)
	}
	return bands, nil
}

// Sources are the starts from which distance is measured: those that lie farthest apart, and one for each huddle.
func (s *Survey) Sources() []geom.Vec {
	// Each takes a sweep of the level for each band, which is slow through terrain.
	mostSources := 32
	if len(s.Scenario.Regions) > 0 || len(s.Pieces[0].Faces) > 5000 {
		mostSources = 8
	}
	sources := []geom.Vec{s.Starts[0].At}
	for len(sources) < min(len(s.Starts), mostSources) {
		apart := func(start Start) float64 {
			least := math.Inf(1)
			for _, source := range sources {
				// Where the level has a start of its own, the ways back into it don't count.
				if s.Space.Connected(source, start.At) && start.By != nil && s.Starts[0].By == nil {
					return 0
				} else if s.Space.Connected(source, start.At) {
					least = min(least, source.Dist(start.At))
				}
			}
			return least
		}
		farthest := slices.MaxFunc(s.Starts, func(a, b Start) int { return cmp.Compare(apart(a), apart(b)) })
		if apart(farthest) < 3*s.Stride() {
			break
		}
		sources = append(sources, farthest.At)
	}
	return sources
}

// roundUp returns the least round number that is at least value.
func roundUp(value float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(value))))
	for _, factor := range []float64{1, 1.5, 2, 2.5, 3, 4, 5} {
		if factor*power >= value {
			return factor * power
		}
	}
	return 10 * power
}

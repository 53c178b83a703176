package crowd_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

var soak = flag.Int("soak", 1, "play so many times more variants of each jam")

// A director sets up one variant of a jam.
type director struct {
	*rand.Rand
	t      *testing.T
	config crowd.Config
	leave  bool
}

func (d director) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d director) stage(boxes ...geom.Rect) *stage { return newStage(d.t, d.config, boxes...) }

func (d director) goal(x, y float64) crowd.Goal { return crowd.Goal{To: geom.V(x, y), Leave: d.leave} }

func (d director) anyBuild(x, y float64) crowd.Agent {
	return crowd.Agent{At: geom.V(x, y), Radius: []float64{0.15, 0.25, 0.4, 0.6}[d.IntN(4)], Speed: d.between(1.2, 3)}
}

func (d director) bothWays(s *stage, most int) *stage {
	s.send(1+d.IntN(most), walker(d.between(3, 6), d.between(7, 13)), d.goal(27, 10))
	s.send(1+d.IntN(most), walker(d.between(24, 27), d.between(7, 13)), d.goal(3, 10))
	return s
}

var jams = map[string]func(d director) *stage{
	"crossing streams": func(d director) *stage {
		s := d.bothWays(d.stage(), 40)
		s.send(30, walker(15, 3), d.goal(15, 17))
		s.send(30, walker(15, 17), d.goal(15, 3))
		return s
	},
	"circle": func(d director) *stage {
		s, count := d.stage(), 2+d.IntN(60)
		for i := range count {
			out := geom.V(8, 0).Turn(360 * float64(i) / float64(count))
			s.send(1, walker(15+out.X, 10+out.Y), d.goal(15-out.X, 10-out.Y))
		}
		return s
	},
	"door": func(d director) *stage { return d.bothWays(d.stage(passage(1, d.between(0.75, 1.6))...), 30) },
	"two-lane corridor": func(d director) *stage {
		return d.bothWays(d.stage(passage(d.between(4, 12), d.between(1.05, 2))...), 20)
	},
	"single file, one way": func(d director) *stage {
		s := d.stage(passage(d.between(4, 12), d.between(0.72, 0.95))...)
		s.send(10+d.IntN(30), walker(4, d.between(7, 13)), d.goal(26, 10))
		return s
	},
	"single file, both ways": func(d director) *stage {
		return d.bothWays(d.stage(passage(d.between(3, 12), d.between(0.72, 0.95))...), 10)
	},
	"single file with bends": func(d director) *stage {
		w := d.between(0.75, 0.95)
		return d.bothWays(d.stage(geom.R(11, -1, 19, 8), geom.R(11, 8+w, 15, 21), geom.R(15+w, 7, 19, 12), geom.R(14, 12+w, 19, 21)), 6)
	},
	"single file, barely wide enough": func(d director) *stage {
		d.config = crowd.Config{} // A grid would miss the way.
		return d.bothWays(d.stage(passage(d.between(1, 14), d.between(0.52, 0.7))...), 20)
	},
	"single file, mixed sizes": func(d director) *stage {
		s := d.stage(passage(d.between(3, 10), d.between(1.45, 1.7))...)
		for _, way := range [][4]float64{{4, 6, 26, 6}, {4, 14, 26, 14}, {26, 10, 4, 10}} {
			s.send(2+d.IntN(8), d.anyBuild(way[0], way[1]), d.goal(way[2], way[3]))
		}
		return s
	},
	"crossroads": func(d director) *stage {
		h := d.between(0.4, 1.2)
		s := d.stage(geom.R(10, 5, 15-h, 10-h), geom.R(15+h, 5, 20, 10-h), geom.R(10, 10+h, 15-h, 15), geom.R(15+h, 10+h, 20, 15))
		for _, way := range [][4]float64{{6, 10, 24, 10}, {24, 10, 6, 10}, {15, 2.5, 15, 17.5}, {15, 17.5, 15, 2.5}} {
			s.send(3+d.IntN(12), walker(way[0], way[1]), d.goal(way[2], way[3]))
		}
		return s
	},
	"lanes between pillars": func(d director) *stage {
		var pillars []geom.Rect
		for i := range 60 {
			corner := geom.V(float64(10+i%6*2), float64(i/6*2))
			pillars = append(pillars, geom.Rect{Min: corner, Max: corner.Add(geom.V(1, 1))})
		}
		s := d.stage(pillars...)
		s.send(40, crowd.Agent{At: geom.V(4, d.between(9, 11)), Radius: 0.2, Speed: 2}, d.goal(26, 10))
		s.send(40, crowd.Agent{At: geom.V(26, d.between(9, 11)), Radius: 0.3, Speed: 1.5}, d.goal(4, 10))
		return s
	},
	"out of a dead end": func(d director) *stage {
		h := d.between(0.37, 0.48)
		s := d.stage(geom.R(20, -1, 31, 10-h), geom.R(20, 10+h, 31, 21))
		s.send(1, walker(d.between(24, 29), 10), d.goal(5, 10))
		s.send(1, walker(d.between(14, 19), 10), d.goal(29.5, 10))
		return s
	},
	"mixed sizes in the open": func(d director) *stage {
		s := d.stage()
		for _, way := range [][4]float64{{5, 10, 25, 10}, {25, 10, 5, 10}, {15, 4, 15, 16}} {
			s.send(3+d.IntN(12), d.anyBuild(way[0], way[1]), d.goal(way[2], way[3]))
		}
		return s
	},
	"mixed sizes at a door": func(d director) *stage {
		s := d.stage(passage(1, d.between(1.5, 2.5))...)
		for _, way := range [][4]float64{{5, 6, 25, 6}, {5, 14, 25, 14}, {25, 10, 5, 10}} {
			s.send(3+d.IntN(10), d.anyBuild(way[0], way[1]), d.goal(way[2], way[3]))
		}
		return s
	},
	"mixed sizes, one goal": func(d director) *stage {
		s := d.stage()
		for _, y := range []float64{4, 10, 16} {
			s.send(5+d.IntN(15), d.anyBuild(5, y), d.goal(22, 10))
		}
		// Each group's own spread may not hold it beside the others.
		for _, a := range s.actors {
			a.near = max(a.near, 8)
		}
		return s
	},
	"through those who stand": func(d director) *stage {
		s := d.stage(passage(d.between(1, 6), d.between(1.2, 4))...)
		s.add(3+d.IntN(25), walker(15, 10))
		s.send(1+d.IntN(10), walker(4, 10), d.goal(26, 10))
		return s
	},
}

func TestJamsClear(t *testing.T) {
	for name, direct := range jams {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			longest, total := 0.0, 0.0
			for seed := range uint64(4 * *soak) {
				d := director{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, leave: seed%2 == 0}
				if seed%4 >= 2 {
					d.config = byField
				}
				s := direct(d)
				assert.NoError(t, s.finish(150), "variant %d", seed)
				longest, total = max(longest, s.now), total+s.now
			}
			t.Logf("they took %.1f s on average, and at most %.0f s", total/float64(4**soak), longest)
		})
	}
}

func TestAWalkerFindsAFarDoorWhenTheNearOneIsHeld(t *testing.T) {
	// A baffle hides the north door from all the ground about the south one.
	s := newStage(t, crowd.Config{}, geom.R(20, -1, 21, 2), geom.R(20, 3, 21, 15.5), geom.R(20, 16.5, 21, 21), geom.R(3, 12, 20, 12.3))
	s.add(1, crowd.Agent{At: geom.V(20.5, 16), Radius: 0.45, Speed: 1, HoldsGround: true})
	a := s.send(1, walker(17, 16), stayAt(25, 16))[0]
	require.NoError(t, s.rest(60))
	assert.InDelta(t, 0, a.At.Dist(geom.V(25, 16)), 0.1)
}

func TestGuardsComeOutOfADeadEndForOneWhoMustGoIn(t *testing.T) {
	s := newStage(t, crowd.Config{}, deadEnd(0.8)...)
	for x := range 3 {
		s.add(1, walker(15+float64(x), 10))
	}
	a := s.send(1, walker(8, 10), stayAt(18.5, 10))[0]
	require.NoError(t, s.rest(45))
	assert.InDelta(t, 0, a.At.Dist(geom.V(18.5, 10)), 0.1)
}

package crowd_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

// A builder makes a stage on which some rule may have been taken out.
type builder func(boxes ...geom.Rect) *stage

// armies sends so many through a gate from either side.
func armies(build builder, each int, width float64) *stage {
	s := build(passage(1, width)...)
	s.send(each, walker(9, 10), stayAt(25, 10))
	s.send(each, walker(21, 10), stayAt(5, 10))
	return s
}

// reasons has, for each rule of right of way, a scene that shows what it is for.
var reasons = map[string]func(build builder) error{
	"give way": func(build builder) error {
		s := build(passage(6, 0.7)...)
		s.send(1, walker(9, 10), stayAt(25, 10))
		s.send(1, walker(21, 10), stayAt(5, 10))
		return s.finish(20)
	},
	"inherit": func(build builder) error {
		s := build(passage(6, 0.8)...)
		for x := range 4 {
			s.add(1, walker(14+0.6*float64(x), 10))
		}
		s.send(1, walker(9, 10), leaveAt(23, 10))
		return s.finish(12)
	},
	"keep right": func(build builder) error {
		// Each is a little to the left of the other's way.
		s := build()
		east, west := s.send(1, walker(10, 9.99), stayAt(20, 9.99))[0], s.send(1, walker(20, 10), stayAt(10, 10))[0]
		for east.At.X < west.At.X && s.now < 10 {
			s.wait(tick)
		}
		if east.At.Y <= west.At.Y {
			return errors.New("they pass on the left")
		}
		return s.finish(6)
	},
	"skirt": func(build builder) error {
		s := build()
		standing := s.add(19, walker(15, 10))
		s.send(1, walker(10, 10), stayAt(20, 10))
		for s.now < 7 {
			if s.wait(tick); slices.ContainsFunc(standing, func(a *actor) bool { return a.Velocity != geom.Vec{} }) {
				return errors.New("those who stand are disturbed")
			}
		}
		return s.finish(8)
	},
	"shove": func(build builder) error {
		s := build(passage(1, 0.8)...)
		s.add(1, walker(15, 10))
		s.send(1, walker(12, 10), leaveAt(20, 10))
		return s.finish(12)
	},
	"back out": func(build builder) error {
		s := build(geom.R(11, -1, 19, 8), geom.R(11, 8.8, 15, 21), geom.R(15.8, 7, 19, 12), geom.R(14, 12.8, 19, 21))
		for i := range 3 {
			s.add(1, walker(13+0.6*float64(i), 8.4))
		}
		s.send(1, walker(9, 8.4), leaveAt(23, 12.4))
		return s.finish(15)
	},
	"cornered": func(build builder) error {
		s := build(geom.R(20, -1, 31, 9.6), geom.R(20, 10.4, 31, 21))
		s.send(1, walker(28, 10), stayAt(12, 10))
		s.send(1, walker(22, 10), stayAt(29.7, 10))
		return s.finish(22)
	},
	"bypass": func(build builder) error {
		s := build(geom.R(14.5, -1, 15.5, 9.6), geom.R(14.5, 10.4, 15.5, 13), geom.R(14.5, 14, 15.5, 21))
		guard := walker(15, 10)
		guard.HoldsGround = true
		s.add(1, guard)
		s.send(2, walker(12, 10), leaveAt(18, 10))
		return s.finish(35)
	},
	"detour": func(build builder) error {
		// A cart fills the street. From anywhere nearby, the cheapest way is by the road through it.
		s := build(geom.R(12, 8, 15, 9.4), geom.R(12, 10.6, 15, 12))
		s.zone(geom.R(0, 9.5, 30, 10.5), 0.1, "road")
		s.send(1, crowd.Agent{At: geom.V(12.7, 10), Radius: 0.55, Speed: 0.02, Priority: 1}, leaveAt(29, 10))
		s.send(16, walker(10, 10), leaveAt(29, 10))
		s.wait(20)
		if past := len(s.AppendInRect(nil, geom.R(16, 0, 30, 20))) + 17 - s.Len(); past < 6 {
			return fmt.Errorf("only %d have gone round the block", past)
		}
		return nil
	},
	"take turns": func(build builder) error {
		s := armies(build, 40, 1.2)
		s.wait(9)
		if still := len(slices.DeleteFunc(slices.Clone(s.actors), func(a *actor) bool { return a.State != crowd.Waiting || a.Velocity != geom.Vec{} })); still < 12 {
			return fmt.Errorf("only %d stand and wait", still)
		}
		return nil
	},
	"clear the mouth": func(build builder) error { return armies(build, 80, 2).finish(36) },
	"keep lane":       func(build builder) error { return armies(build, 40, 4).finish(18.5) },
	"clear the exit": func(build builder) error {
		// The link ends in a lane that is full.
		s := build(geom.R(13, -1, 17, 21), geom.R(16, 8, 27, 9.6), geom.R(16, 10.4, 27, 12))
		s.link(geom.V(12, 10), geom.V(17.5, 10))
		for x := range 16 {
			s.add(1, walker(17.3+0.55*float64(x), 10))
		}
		rider := s.send(1, walker(11.5, 10), stayAt(17.5, 10))[0]
		if s.wait(8); !slices.Contains(s.told(rider), "left link") {
			return errors.New("the rider can't get off")
		}
		return nil
	},
	"trade": func(build builder) error {
		s := build()
		s.send(60, walker(10, 10), stayAt(20, 10))
		return s.rest(13)
	},
}

func TestEachRuleOfRightOfWayIsNeeded(t *testing.T) {
	left := crowd.AllRules
	for _, name := range slices.Sorted(maps.Keys(crowd.Rules)) {
		left &^= crowd.Rules[name]
		play := func(waived string) error {
			return reasons[name](func(boxes ...geom.Rect) *stage {
				s := newStage(t, crowd.Config{}, boxes...)
				s.Waive(waived)
				return s
			})
		}
		assert.NoError(t, play(""), name)
		err := play(name)
		assert.Error(t, err, "without %q", name)
		t.Logf("without %q: %v", name, err)
	}
	assert.Zero(t, left, "every rule has its scene")
}

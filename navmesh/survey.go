package navmesh

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A survey floods faces where islands can't tell what is reachable, because a
// query's rules forbid some of them.
type survey struct {
	seen mesh.Set
	feet []mesh.Foot
}

func (j *job) priceOf(face int32) float64 {
	terrain := &j.Terrains[j.Region(face)]
	if j.rules == nil {
		return terrain.Cost
	}
	return j.rules.Price(collider.Kind(terrain.Kind), terrain.Cost)
}

func (j *job) allows(face int32) bool { return !math.IsInf(j.priceOf(face), 1) }

func (j *job) forbidsAnything() bool {
	if !j.rules.Forbids() {
		return false
	}
	for _, kind := range j.Kinds {
		if math.IsInf(j.rules.Price(collider.Kind(kind), 1), 1) {
			return true
		}
	}
	return false
}

// leaveForbiddenGround moves a start that is on forbidden ground to the nearest
// allowed point of its island. If there is none, no start is left.
func (j *job) leaveForbiddenGround(start geom.Vec) geom.Vec {
	if slices.ContainsFunc(j.starts, func(spot mesh.Spot) bool { return j.allows(spot.Face) }) {
		j.starts = slices.DeleteFunc(j.starts, func(spot mesh.Spot) bool { return !j.allows(spot.Face) })
		return start
	}
	s, from := &j.survey, j.Frame.In(start)
	j.beginSurvey()
	for j.starts, s.feet = j.starts[:0], s.feet[:0]; j.open.Len() > 0; {
		dist, index := j.open.Pop()
		if len(s.feet) > 0 && dist > s.feet[0].Dist+1 {
			break
		}
		face := s.seen.List[index]
		for _, edge := range j.Sides(face) {
			if edge.Twin == none {
				continue
			}
			if next, foot := j.FaceOf(edge.Twin), j.FootOn(edge.Twin, from); j.allows(next) {
				s.feet = mesh.KeepNearest(s.feet, foot)
			} else {
				j.reachInSurvey(next, j.distToFace(next, from))
			}
		}
	}
	if len(s.feet) == 0 {
		return start
	}
	mesh.SortTies(s.feet)
	j.starts = append(j.starts, j.Settle(s.feet[0]))
	return j.Frame.Out(j.starts[0].At.Vec())
}

func (j *job) distToFace(face int32, p geom.Vec) float64 {
	least := math.Inf(1)
	for i := range j.Sides(face) {
		least = min(least, j.FootOn(face+int32(i), p).Dist)
	}
	return least
}

func (j *job) beginSurvey() {
	j.survey.seen.Clear()
	j.open.Clear()
	for _, start := range j.starts {
		j.reachInSurvey(start.Face, 0)
	}
}

func (j *job) reachInSurvey(face int32, key float64) {
	if j.survey.seen.Add(face) {
		j.open.Push(key, int32(len(j.survey.seen.List)-1))
	}
}

// surveyAllowedGround reports whether a goal can be reached under the rules. It
// heads for the first wish, so it sees all that is reachable only if none can.
func (j *job) surveyAllowedGround() bool {
	toward := j.wishes[0].at
	for j.beginSurvey(); j.open.Len() > 0 && j.spend(); {
		_, index := j.open.Pop()
		face := j.survey.seen.List[index]
		if j.mayHold(face) {
			first, end := j.in(face)
			for _, g := range j.list[first:end] {
				if g.link == none {
					return true
				}
				exit := j.Links[g.link].Exit
				j.reachInSurvey(exit.Face, exit.At.Vec().Dist(toward))
			}
		}
		for _, edge := range j.Sides(face) {
			if edge.Twin != none && j.allows(j.FaceOf(edge.Twin)) {
				j.reachInSurvey(j.FaceOf(edge.Twin), edge.From.Vec().Dist(toward))
			}
		}
	}
	return false
}

// nearestSurveyed appends the points of the surveyed ground that are nearest to p.
func (j *job) nearestSurveyed(dst []mesh.Spot, p geom.Vec) []mesh.Spot {
	s := &j.survey
	s.feet = s.feet[:0]
	for _, face := range s.seen.List {
		for i, edge := range j.Sides(face) {
			if edge.Twin == none || !s.seen.Has(j.FaceOf(edge.Twin)) {
				s.feet = mesh.KeepNearest(s.feet, j.FootOn(face+int32(i), p))
			}
		}
	}
	mesh.SortTies(s.feet)
	for _, foot := range s.feet {
		dst = append(dst, j.Settle(foot))
	}
	return dst
}

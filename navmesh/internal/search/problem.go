// Package search states the problem that the navmesh's engines solve: the ground
// under a query's rules, the starts, the goals and a heuristic. Positions and
// costs are in lattice units.
package search

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// None stands for a missing index.
const None = mesh.None

// A Problem is what one run of an [Engine] solves. It keeps its memory for the next.
type Problem struct {
	Ground
	Starts    []mesh.Spot
	Goals     Goals
	Heuristic Heuristic
	Meter     Meter
	// Best is the best ending so far. Its Cost, if set beforehand, bounds the search.
	Best Ending
	// Partial is the point nearest to a goal that was seen, if KeepsPartial is set.
	Partial      Ending
	KeepsPartial bool
	// Watch, if set, is told of each face that the search enters.
	Watch func(face int32)
	// Everywhere opens every dead end; opened holds the ways out of those with goals.
	Everywhere bool
	opened     mesh.Set
	entrances  entrances
}

// An Engine searches the mesh. It can stop between two expansions, and go on as if it hadn't.
type Engine interface {
	Begin(p *Problem)
	// Run is true once Best is final, and false if the Meter stopped it before.
	Run() bool
	// AppendRoute appends the steps from a start to one of the engine's endings.
	AppendRoute(dst []Step, end Ending) []Step
}

// An Ending is a straight walk from a point that an engine has reached.
type Ending struct {
	At geom.Vec
	// Cost is what endings are judged by; Walk is the part of it spent on getting there.
	Cost, Walk float64
	// From is the engine's name for that point, or None if there is no ending.
	From, Goal int32
}

// NoEnding returns an ending that any of less than a cost will replace.
func NoEnding(cost float64) Ending { return Ending{Cost: cost, From: None, Goal: None} }

// A Step is a point of a route, and how it is reached from the one before.
type Step struct {
	At geom.Vec
	// Link, if set, leads here. Otherwise a straight walk does, at Price for a unit of length.
	Link  *links.Link
	Price float64
	// Corner is the mesh's name for the point, if it is on a wall. Face is set at the start.
	Corner, Face int32
}

// Reverse turns a route round, in place.
func Reverse(route []Step) {
	slices.Reverse(route)
	for i := len(route) - 1; i > 0; i-- {
		route[i].Link, route[i].Price = route[i-1].Link, route[i-1].Price
	}
	route[0].Link, route[0].Price = nil, 0
}

// ChangesPrice reports whether a route walks over ground of more than one price.
func ChangesPrice(route []Step) bool {
	price := 0.0
	for _, step := range route[min(1, len(route)):] {
		if step.Link != nil {
			continue
		}
		if price != 0 && step.Price != price {
			return true
		}
		price = step.Price
	}
	return false
}

// WalkedLength returns that of a route, less its links.
func WalkedLength(route []Step) (length float64) {
	for i := 1; i < len(route); i++ {
		if route[i].Link == nil {
			length += route[i].At.Dist(route[i-1].At)
		}
	}
	return length
}

// RouteCost returns what a route costs.
func (g *Ground) RouteCost(route []Step) (cost float64) {
	for i := 1; i < len(route); i++ {
		if step := &route[i]; step.Link != nil {
			cost += g.LinkCost(step.Link)
		} else {
			cost += float64(step.Price * step.At.Dist(route[i-1].At))
		}
	}
	return cost
}

// Prepare wipes the notes of the last run, and opens the dead ends that hold goals.
func (p *Problem) Prepare() {
	p.opened.Clear()
	p.entrances.clear()
	for i := range p.Goals.Pieces {
		for way := p.WayOutOf(p.Goals.Pieces[i].Face); way != None && p.opened.Add(way); {
			way = p.WayOutOf(p.FaceOf(p.Edge(way).Twin))
		}
	}
}

// WorthCrossing reports whether an edge is a portal that leads anywhere of interest.
// Any dead end may hold a link.
func (p *Problem) WorthCrossing(edge *mesh.Edge) bool {
	return edge.Twin != None && (edge.Flags&mesh.DeadEnd == 0 || p.opens(edge.Twin))
}

func (p *Problem) opens(way int32) bool { return p.Everywhere || p.HasLinks || p.opened.Has(way) }

// Matters reports whether a face may hold a goal or a link, or is watched.
func (p *Problem) Matters(face int32) bool {
	return p.Goals.MayHold(face) || p.Watch != nil || p.HasLinks && p.Links.At(face) != nil
}

// Arrive notes that a piece of a goal is reached at a cost, and reports whether that is the best yet.
func (p *Problem) Arrive(piece int, from int32, at geom.Vec, cost float64) bool {
	total := cost + p.Goals.Remainder(at)
	if total >= p.Best.Cost {
		return false
	}
	p.Best = Ending{at, total, cost, from, int32(piece)}
	return true
}

// entrances holds the least cost at which each link has been reached.
type entrances struct {
	first Numbers
	costs []float64
}

func (e *entrances) clear() {
	e.first.Clear()
	e.costs = e.costs[:0]
}

// EntranceCosts returns, for reading and writing, the least costs at which so many links of a face have been reached.
func (p *Problem) EntranceCosts(face int32, count int) []float64 {
	e := &p.entrances
	first, known := e.first.Add(face, int32(len(e.costs)))
	for i := 0; i < count && !known; i++ {
		e.costs = append(e.costs, math.Inf(1))
	}
	return e.costs[first:][:count]
}

// A Meter counts steps of work up to a limit, which may be raised.
type Meter struct{ Spent, Limit int }

// Spend counts a step, or is false if the limit has been reached.
func (m *Meter) Spend() bool {
	if m.Spent >= m.Limit {
		return false
	}
	m.Spent++
	return true
}

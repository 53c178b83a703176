// Package scenario turns files into worlds. It reads its own JSON format,
// Tiled maps and worlds, LDtk projects, GeoJSON, painted masks, and the .map and .scen files of the
// Moving AI benchmarks, and it writes any of them out as its own format.
//
// [Load] reads from any file system, an embedded one included, and [LoadFile]
// from disk. [Scenario.World] builds the world that planners work in, and
// [Scenario.View] converts between the ground and a map's pixels.
//
// An error names the file, the line and what to do. Whatever a file holds that
// was not understood is named in [Scenario.Warnings].
package scenario

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
)

// A Scenario is a world and what happens in it, as plain data. All positions
// are on the ground. Names are the file's own text, and may hold any character.
type Scenario struct {
	// Name is the file's base name, unless the file gives one.
	Name        string
	Description string
	Bounds      geom.Rect
	View        View
	// Radius is the radius of the agent that makes the trips.
	Radius float64
	// Passes, KeepsOff and KeepsTo say what is solid to that agent; see [Scenario.Mover].
	Passes, KeepsOff, KeepsTo []collider.Kind
	// ExpectReachable asks a review to fail unless all the level can be reached from its starts.
	ExpectReachable bool

	// Floor is where one may walk at all; if it is empty, all of Bounds.
	Floor     []collider.Shape
	Colliders []Collider
	Regions   []Region
	Links     []Link
	// Decks are further sheets to walk on. What lies on one has its name as Deck; the ground's is "".
	Decks []Deck
	// Places are points of note, such as a level's spawn points. They block nothing.
	Places []Place
	// Waypoints is the authored waypoint graph, or nil.
	Waypoints *Graph

	Trips  []Trip
	Groups []Group
	// Events are in order of time.
	Events []Event
	// Duration is the most simulated seconds that a run may take; 0 if not given.
	Duration float64

	// Maps holds every map of a game, the one where it starts first, which is also the scenario
	// that is loaded. It is nil unless the file has "maps".
	Maps []*Scenario

	// Format is the kind of file that was loaded.
	Format Format
	// Editor leads back to the level that was loaded; it is nil if there was none.
	Editor *Editor
	// Files are the paths of all files that were read, the loaded one first.
	Files []string
	// Notes say what was taken from a level, with counts.
	Notes []string
	// Warnings name what was left out, or may not be what the author meant.
	Warnings []string

	//lint:ignore U1000 package design reads it through its promoted method
	carrier
}

type carrier = design.Carrier

// Format is a kind of file.
type Format string

// The formats that can be loaded.
const (
	JSON     Format = "scenario"
	Tiled    Format = "Tiled"
	LDtk     Format = "LDtk"
	GeoJSON  Format = "GeoJSON"
	MovingAI Format = "Moving AI"
	// Mask is a painted picture.
	Mask Format = "PNG"
)

// A Collider is an obstacle. Its name may be empty.
type Collider struct {
	Name  string
	Shape collider.Shape
	// Kind lets movers pass it. It may be empty.
	Kind collider.Kind
	// Role is Destination for what one should be able to walk up to, and else empty.
	Role   Role
	Object Object
	Deck   string
}

// A Region is ground with a cost of its own. Its name may be empty.
type Region struct {
	Name string
	collider.Region
	Deck string
}

// A Link joins two points. Its name may be empty.
type Link struct {
	Name string
	collider.Link
	FromDeck, ToDeck string
}

// A Deck is a bridge, a stair, a storey or a tunnel.
type Deck struct {
	Name   string
	Floor  []collider.Shape
	Height collider.Height
	Seams  []Seam
}

// A Seam is a straight piece of a deck's outline, at which it joins another deck or, for "", the ground.
type Seam struct {
	From, To geom.Vec
	Onto     string
}

// A Place is a point of note. It has a Name, a Role or both.
type Place struct {
	Name string
	At   geom.Vec
	// Area bounds the ground that the place covers; it is zero for a mere point.
	Area geom.Rect
	// Shape is that ground itself, where it is no box; else nil.
	Shape *collider.Shape
	Deck  string
	// Role is guessed for a level's objects. Empty counts as Destination.
	Role   Role
	Object Object
}

// A Trip is one walk to plan.
type Trip struct {
	Name             string
	From, To         geom.Vec
	FromDeck, ToDeck string
	// Target names the collider to walk up to, if any. To is then its centroid.
	Target string
	// Rules reprice or forbid kinds of ground and links for this trip, or are nil.
	Rules  *collider.Rules
	Expect Expectation
	// GridLength is the length that a Moving AI benchmark publishes for the
	// trip, on a grid of spacing 1 with eight directions; 0 if there is none.
	GridLength float64
}

// An Expectation says what a trip's result must be. The zero value expects nothing.
type Expectation struct {
	// Status is "reached", "nearest" or "failed"; "" allows any.
	Status string
	// MaxTravel, MaxCost and MaxExcess (in percent) are upper limits; nil sets none.
	MaxTravel, MaxCost, MaxExcess *float64
	// Planners names the planners that are held to it; if empty, all are.
	Planners []string
}

// A Group is a number of like agents that appear together and share a goal.
// Loading fills in Count, Speed and Radius where a file leaves them out.
type Group struct {
	Name             string
	Count            int
	From, To         geom.Vec
	FromDeck, ToDeck string
	Speed            float64
	Radius           float64
	// At is when the group appears, in simulated seconds.
	At float64
	// Leave takes each agent away as it arrives.
	Leave bool
	// Target names the collider to walk up to, if any. To is then its centroid.
	Target string
	// Mover is nil if the same is solid to the group as to anyone. Loading fills in
	// its Radius, and the scenario's lists where the group gives none of its own.
	Mover *collider.Mover
	// Formation is how the group marches, or nil.
	Formation *Formation
	// Priority gives right of way over groups with a lower one.
	Priority int
	// Orders is what it does beyond walking to its goal, or nil.
	Orders *Orders
}

// A Formation is the order in which a group marches and stands.
type Formation struct {
	// Shape is "line", "box" or "column"; "" if there are Slots.
	Shape string
	// Slots are the members' places about the goal: x ahead, and y to the right.
	// A file has at least one for each member.
	Slots []geom.Vec
	// Spacing is the distance between neighbours in a Shape; 0 leaves that to the crowd.
	Spacing float64
	// Facing is the direction to face at the goal; zero keeps that of the march.
	Facing geom.Vec
}

// An Event is one edit of the world during a run. Just one of Add, AddRegion,
// AddLink, Remove and Move is set. [World.Apply] carries it out.
type Event struct {
	// At is the time, in simulated seconds.
	At        float64
	Add       *Collider
	AddRegion *Region
	AddLink   *Link
	// Remove names a collider, region or link to take away.
	Remove string
	// Move names a collider, region or link to shift by By.
	Move string
	By   geom.Vec
}

// A Graph is a set of authored waypoints. Two nodes are joined by an edge, or
// by boundary points that coincide.
type Graph struct {
	Nodes []Node
	Edges []Edge
}

// A Node is one waypoint.
type Node struct {
	Name string
	// At is where a character stands.
	At geom.Vec
	// Shape is the area in which a click picks the node, or nil.
	Shape *collider.Shape
	// Cost is the cost to cross the node. Loading makes it 1 if it is left out.
	Cost     float64
	Boundary []geom.Vec
	Disabled bool
	// Estimate is the author's guess at the cost from here to the goal, or nil.
	Estimate *float64
}

// An Edge joins two nodes, given by their indexes in [Graph.Nodes].
type Edge struct {
	From, To int
	// Cost is what it costs to take the edge; 0 leaves that to the planner.
	Cost   float64
	OneWay bool
}

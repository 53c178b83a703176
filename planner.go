package gridless

import (
	"fmt"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Planner finds paths in one world, for one mover: a radius, and what is solid to it.
type Planner interface {
	// FindPath replaces the path with the answer to a query. An error means bad
	// input, never that there is no way: the path's Status tells that. It is safe
	// from any number of goroutines, and allocates nothing once it is warm and
	// the path is reused.
	FindPath(path *Path, q Query) error
	// Sync brings the planner up to a snapshot, doing again only what changed.
	// Queries under way finish on the version that they began with. After an
	// error the planner is as it was.
	Sync(snapshot *collider.Snapshot) error
}

// A Query asks for a way from one point to another, or to a building.
type Query struct {
	// From is moved to the nearest walkable point if it is blocked.
	From, To geom.Vec
	// FromDeck and ToDeck are the decks that those are on, or zero for the ground. A Target has its own.
	FromDeck, ToDeck collider.ID
	// Target, if set, takes the place of To: the walk ends on touching that
	// collider, where the way there and on to its centroid is shortest. One that
	// the planner's mover passes stands for its centroid.
	Target collider.ID
	// Range, if over 0, ends the walk as soon as the agent's centre is within
	// that straight distance of To, or of the Target's outline. If no such place
	// can be reached, as when a Target's Range is under the agent's radius, the
	// path is that of the query without Range and Sight, as Nearest.
	Range float64
	// Sight, if set, also asks for a clear line in that mover's space: a
	// missile of no radius that passes "river", say. The line leads to To, or to
	// the nearest point of the Target or of one of its wings. It needs a Range,
	// which may be +Inf.
	Sight *collider.Mover
	// Rules, if set, reprice or forbid kinds of regions and links.
	Rules *collider.Rules
	// Budget, if over 0, is the most expansions that the search may make. If
	// they run out, the status is OutOfBudget.
	Budget int
}

// Status tells how a search ended.
type Status uint8

const (
	// Failed: there is no path, as when nothing is walkable or the planner gave up.
	Failed Status = iota
	// Reached: the path ends at the goal, touches the target, or is in range.
	Reached
	// Nearest: the goal is blocked or cut off, and the path ends at the reachable
	// point nearest to it in a straight line.
	Nearest
	// OutOfBudget: the search was stopped, and the path leads to the most
	// promising point that it had found.
	OutOfBudget
)

var statusNames = [...]string{Failed: "failed", Reached: "reached", Nearest: "nearest", OutOfBudget: "out-of-budget"}

// String returns "failed", "reached", "nearest" or "out-of-budget".
func (s Status) String() string {
	if int(s) < len(statusNames) {
		return statusNames[s]
	}
	return fmt.Sprintf("Status(%d)", s)
}

// MarshalText gives what String does.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what String gives.
func (s *Status) UnmarshalText(text []byte) error {
	for status, name := range statusNames {
		if name == string(text) {
			*s = Status(status)
			return nil
		}
	}
	return fmt.Errorf("gridless: %q is not a status; use one of %q", text, statusNames)
}

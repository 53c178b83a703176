package navmesh

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A post is a point of an edge, with the cheapest window that has reached it.
type post struct {
	at     geom.Vec
	cost   float64
	window int32
	// end, in an edge's first post, is the index after its last.
	end int32
}

const (
	// postsPerTrip is the number of spacings between the start and the goal.
	postsPerTrip = 40
	// Close to a goal, a crossing in the wrong place costs most. There posts stand
	// so many to the distance left, down to the finestShare of a spacing.
	postsPerApproach, finestShare = 4, 16
)

// postsOf returns an edge's posts, which both its halves share. They stand at
// its ends, and between them the closer the nearer they are to the trip and its goal.
func (j *job) postsOf(e int32, edge *mesh.Edge, whole geom.Segment, p *passage) []post {
	s, twin := &j.weighted, edge.Twin
	// The way out of a dead end may bear the mark that opens it, so the other half is used.
	if flags := edge.Flags; flags&mesh.WayOut != 0 || flags&mesh.DeadEnd == 0 && twin < e {
		e = twin
	}
	mark := &j.marks[e]
	if mark.stamp != j.stamp {
		first, from, length := int32(len(s.posts)), j.starts[0].At.Vec(), whole.Len()
		for along := 0.0; along < length; {
			at := whole.A.Lerp(whole.B, along/length)
			s.posts = append(s.posts, post{at: at, cost: math.Inf(1), window: none})
			if length <= s.spacing/finestShare {
				break
			}
			// Beyond a link, the way there may be shorter than the straight line.
			away := min(at.Dist(from), p.cost/j.leastPrice+at.Dist(p.origin))
			gap := min(max(s.spacing, (away-s.focus)/4), max(s.spacing/finestShare, j.toNearestAim(at)/postsPerApproach, 1))
			along += (length - along) / math.Ceil((length-along)/gap)
			if length-along < onEdge {
				break
			}
		}
		s.posts = append(s.posts, post{at: whole.B, cost: math.Inf(1), window: none})
		s.posts[first].end, mark.stamp, mark.value = int32(len(s.posts)), j.stamp, first
	}
	return s.posts[mark.value:s.posts[mark.value].end]
}

func (j *job) toNearestAim(at geom.Vec) float64 {
	least := math.Inf(1)
	for _, a := range j.aims[:min(len(j.aims), 4*maxAims)] {
		least = min(least, a.at.Dist(at))
	}
	return least
}

// mayImprove is false if the passage would lose at every post, even by the straight way.
func (p *passage) mayImprove(posts []post) bool {
	price := min(p.price, p.beyond)
	for i := range posts {
		way, spare := posts[i].at.Sub(p.origin).Scale(price), posts[i].cost-p.cost
		if spare > 0 && way.Dot(way) < spare*spare {
			return true
		}
	}
	return false
}

// improves ignores gains so small that they would only keep windows chasing each other.
func improves(cost, known float64) bool { return cost*(1+1e-9) < known }

func (j *job) claim(post *post, cost float64, window int32) {
	windows := j.weighted.windows
	if post.window != none {
		windows[post.window].posts--
	}
	windows[window].posts++
	post.cost, post.window = cost, window
}

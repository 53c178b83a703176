package swarm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/swarm"
)

type cell struct{ x, y int }

func (c cell) centre() geom.Vec { return geom.V(float64(c.x)+0.5, float64(c.y)+0.5) }
func (c cell) box() collider.Shape {
	return collider.Box(geom.Rect{Min: c.centre(), Max: c.centre()}.Grow(0.5))
}

func cellAt(p geom.Vec) cell { return cell{int(math.Floor(p.X)), int(math.Floor(p.Y))} }

// A puzzle is a map of unit cells, with a start and a goal for each agent.
type puzzle struct {
	rows          []string
	starts, goals []cell
	leave         bool
}

// drawn reads a map in which '#' is a wall, and agents a, b, … go to A, B, ….
// A second map may hold the goals.
func drawn(maps ...string) puzzle {
	p := puzzle{rows: strings.Fields(maps[0])}
	marks := map[rune]cell{}
	for _, text := range maps {
		for y, row := range strings.Fields(text) {
			for x, mark := range row {
				marks[mark] = cell{x, y}
			}
		}
	}
	for mark := 'a'; strings.ContainsRune(maps[0], mark); mark++ {
		p.starts, p.goals = append(p.starts, marks[mark]), append(p.goals, marks[mark-'a'+'A'])
	}
	return p
}

// scattered is a square map with a share of walls, and agents on its largest connected part.
func scattered(random *rand.Rand, side int, walls float64, agents int) puzzle {
	var p puzzle
	for range side {
		row := []byte(strings.Repeat(".", side))
		for x := range row {
			if random.Float64() < walls {
				row[x] = '#'
			}
		}
		p.rows = append(p.rows, string(row))
	}
	var ground []cell
	for i := range side {
		if part := p.connectedTo(cell{i, i}); len(part) > len(ground) {
			ground = part
		}
	}
	starts, goals := random.Perm(len(ground)), random.Perm(len(ground))
	for i := range min(agents, len(ground)) {
		p.starts, p.goals = append(p.starts, ground[starts[i]]), append(p.goals, ground[goals[i]])
	}
	return p
}

func (p puzzle) isOpen(c cell) bool {
	return c.y >= 0 && c.y < len(p.rows) && c.x >= 0 && c.x < len(p.rows[c.y]) && !strings.ContainsRune("#@T", rune(p.rows[c.y][c.x]))
}

func (p puzzle) beside(c cell) (open []cell) {
	for _, n := range []cell{{c.x + 1, c.y}, {c.x - 1, c.y}, {c.x, c.y + 1}, {c.x, c.y - 1}} {
		if p.isOpen(n) {
			open = append(open, n)
		}
	}
	return open
}

func (p puzzle) connectedTo(c cell) []cell {
	if !p.isOpen(c) {
		return nil
	}
	part, seen := []cell{c}, map[cell]bool{c: true}
	for i := 0; i < len(part); i++ {
		for _, n := range p.beside(part[i]) {
			if !seen[n] {
				seen[n], part = true, append(part, n)
			}
		}
	}
	return part
}

func (p puzzle) world(t testing.TB) *collider.World {
	world := collider.NewWorld(geom.R(0, 0, float64(len(p.rows[0])), float64(len(p.rows))))
	for y, row := range p.rows {
		for x := range row {
			if c := (cell{x, y}); !p.isOpen(c) {
				_, err := world.Add(c.box())
				require.NoError(t, err)
			}
		}
	}
	return world
}

// setUp returns a swarm in which agent i has the ID i+1.
func (p puzzle) setUp(t testing.TB, world *collider.Snapshot, config swarm.Config) *swarm.Swarm {
	config.Spacing = 1
	s, err := swarm.New(world, config)
	require.NoError(t, err)
	for i, start := range p.starts {
		id, err := s.Add(start.centre())
		require.NoError(t, err)
		require.NoError(t, s.Send(swarm.Goal{To: p.goals[i].centre(), Leave: p.leave}, id))
	}
	return s
}

// A frame is where each agent is.
type frame map[swarm.ID]cell

func frameOf(s *swarm.Swarm) frame {
	f := frame{}
	for id, body := range s.Bodies() {
		f[id] = cellAt(body.At)
	}
	return f
}

// play steps a swarm until it has nothing more to do, and checks every step.
func (p puzzle) play(t testing.TB, s *swarm.Swarm, diagonals bool) []frame {
	frames := []frame{frameOf(s)}
	for {
		busy, err := s.Step()
		require.NoError(t, err)
		if !busy {
			return frames
		}
		frames = append(frames, frameOf(s))
		require.NoError(t, p.conflict(frames[len(frames)-2], frames[len(frames)-1], diagonals), "step %d", len(frames)-1)
		require.Less(t, len(frames), 100_000, "the run does not end")
	}
}

func (p puzzle) solve(t testing.TB, config swarm.Config) (*swarm.Swarm, []frame) {
	s := p.setUp(t, p.world(t).Snapshot(), config)
	return s, p.play(t, s, config.Diagonals)
}

// conflict checks one step against the rules, knowing only the drawn map.
func (p puzzle) conflict(before, after frame, diagonals bool) error {
	held, middles := map[cell]bool{}, map[cell]bool{}
	for id, to := range after {
		from := before[id]
		dx, dy := max(to.x-from.x, from.x-to.x), max(to.y-from.y, from.y-to.y)
		middle := cell{from.x + to.x, from.y + to.y} // shared by a swap, and by crossing diagonals
		switch {
		case max(dx, dy) > 1 || dx+dy == 2 && !diagonals:
			return fmt.Errorf("agent %d leaps from %v to %v", id, from, to)
		case !p.isOpen(to) || !p.isOpen(cell{from.x, to.y}) || !p.isOpen(cell{to.x, from.y}):
			return fmt.Errorf("agent %d hits a wall from %v to %v", id, from, to)
		case held[to]:
			return fmt.Errorf("two agents are at %v", to)
		case middles[middle]:
			return fmt.Errorf("agent %d passes through another from %v to %v", id, from, to)
		}
		held[to], middles[middle] = true, true
	}
	return nil
}

// isSolvedBy reports whether every agent ends on its own goal.
func (p puzzle) isSolvedBy(frames []frame) bool {
	for i, goal := range p.goals {
		if frames[len(frames)-1][swarm.ID(i+1)] != goal {
			return false
		}
	}
	return true
}

// sumOfCosts adds up the steps after which each agent moves no more.
func sumOfCosts(frames []frame) (sum int) {
	for id, end := range frames[len(frames)-1] {
		steps := len(frames) - 1
		for steps > 0 && frames[steps-1][id] == end {
			steps--
		}
		sum += steps
	}
	return sum
}

func lowerBound(t testing.TB, s *swarm.Swarm) (sum int) {
	for id := range s.Bodies() {
		steps, err := s.StepsToGo(id)
		require.NoError(t, err)
		sum += steps
	}
	return sum
}

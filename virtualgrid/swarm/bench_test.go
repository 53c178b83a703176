package swarm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/virtualgrid/swarm"
)

var mapsFolder = flag.String("maps", "", "a folder of Moving AI multi-agent .scen files with their maps")

// BenchmarkSolve times a whole run, from sampling the grid to the last step, and
// reports its sum of costs over the lower bound. The run is checked first.
func BenchmarkSolve(b *testing.B) {
	names, puzzles := []string{"generated-32-32-10"}, []puzzle{scattered(rand.New(rand.NewPCG(1, 1)), 32, 0.1, 400)}
	if *mapsFolder != "" {
		names, puzzles = readPuzzles(b, *mapsFolder)
	}
	for i, whole := range puzzles {
		for _, agents := range []int{100, 400} {
			if agents > len(whole.starts) {
				continue
			}
			b.Run(fmt.Sprintf("%s/%d", names[i], agents), func(b *testing.B) {
				p := puzzle{rows: whole.rows, starts: whole.starts[:agents], goals: whole.goals[:agents]}
				world := p.world(b).Snapshot()
				s := p.setUp(b, world, swarm.Config{})
				bound, frames := lowerBound(b, s), p.play(b, s, false)
				require.True(b, p.isSolvedBy(frames))
				for b.Loop() {
					s := p.setUp(b, world, swarm.Config{})
					for busy := true; busy; {
						busy, _ = s.Step()
					}
				}
				b.ReportMetric(float64(sumOfCosts(frames))/float64(bound), "cost/bound")
				b.ReportMetric(float64(len(frames)-1), "steps")
			})
		}
	}
}

func readPuzzles(b *testing.B, folder string) (names []string, puzzles []puzzle) {
	lines := func(file string) []string {
		text, err := os.ReadFile(file)
		require.NoError(b, err)
		return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	files, err := filepath.Glob(filepath.Join(folder, "*.scen"))
	require.NoError(b, err)
	require.NotEmpty(b, files, "no .scen file in %s", folder)
	for _, file := range files {
		var p puzzle
		var name string
		for _, line := range lines(file)[1:] {
			var skip int
			var start, goal cell
			_, err := fmt.Sscan(line, &skip, &name, &skip, &skip, &start.x, &start.y, &goal.x, &goal.y)
			require.NoError(b, err, file)
			p.starts, p.goals = append(p.starts, start), append(p.goals, goal)
		}
		name = filepath.Base(name)
		p.rows = lines(filepath.Join(folder, name))[4:]
		names, puzzles = append(names, strings.TrimSuffix(name, ".map")), append(puzzles, p)
	}
	return names, puzzles
}

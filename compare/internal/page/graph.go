package page

import (
	"bytes"
	"fmt"
	"image"
	"slices"

	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/report"
)

// The sizes of a game's graph, in pixels.
const (
	nodeWidth, nodeHeight = 170, 30
	columnPitch, rowPitch = 240, 42
	graphMargin           = 14
	mostLetters           = 20
)

// A graph shows a game's maps in columns, by how many warps they are from the start.
type graph struct {
	Width, Height int
	Mark          string
	Nodes         []node
	Edges         []edge
}

type node struct {
	X, Y             int
	Text, Title, ID  string
	Fill, Line, Dash string
}

type edge struct {
	Path, Title, Line, Dash string
	BothWays                bool
}

var nodeColors = map[report.Need][2]string{
	report.Sound: {"#e6f4f1", "#00796b"}, report.HasMinor: {"#fdf3e1", "#a86400"}, report.InDoubt: {"#f1ecf8", "#6a3d9a"},
	report.HasGrave: {"#fcebea", "#b3261e"}, report.GotWorse: {"#fcebea", "#b3261e"},
}

// IsGraph is the mark of a graph's own file.
var IsGraph = output.Begins(`<svg class="graph" data-generator="` + output.Signature + `"`)

// Graph returns the picture of a game's maps and their ways, as an SVG file.
func Graph(g *report.Game) ([]byte, error) {
	var file bytes.Buffer
	err := layout.ExecuteTemplate(&file, "graph", graphOf(g, nil))
	return bytes.Replace(file.Bytes(), []byte(" viewBox"), []byte(` xmlns="http://www.w3.org/2000/svg" viewBox`), 1), err
}

// graphOf lays out a tree of the first ways to each map, and adds the others. A map leads to its place among the scenarios, unless those are nil.
func graphOf(g *report.Game, scenarios []*report.Scenario) *graph {
	if len(g.Ways) == 0 {
		return nil
	}
	column, children := map[string]int{}, map[string][]string{}
	roots := []string{g.Start}
	for _, s := range g.Maps {
		roots = append(roots, s.Name)
	}
	roots = slices.DeleteFunc(roots, func(root string) bool {
		if _, placed := column[root]; placed {
			return true
		}
		column[root] = 0
		for open := []string{root}; len(open) > 0; open = open[1:] {
			for _, way := range g.Ways {
				if _, placed := column[way.To]; way.From == open[0] && !placed {
					column[way.To], children[way.From], open = column[way.From]+1, append(children[way.From], way.To), append(open, way.To)
				}
			}
		}
		return false
	})
	drawn, corner, rows := &graph{Mark: output.Signature}, map[string]image.Point{}, 0
	var place func(name string)
	place = func(name string) {
		first := rows
		for _, child := range children[name] {
			place(child)
		}
		rows = max(rows, first+1)
		corner[name] = image.Pt(graphMargin+columnPitch*column[name], graphMargin+rowPitch*(first+rows-1)/2)
		drawn.Width = max(drawn.Width, corner[name].X+columnPitch)
	}
	for _, root := range roots {
		place(root)
	}
	drawn.Height = graphMargin + rowPitch*rows
	for _, s := range g.Maps {
		drawn.Nodes = append(drawn.Nodes, nodeOf(s, s.Name == g.Start, corner[s.Name], slices.Index(scenarios, s)))
	}
	for i, way := range g.Ways {
		back := slices.Index(g.Ways, report.Way{From: way.To, To: way.From, Open: way.Open})
		if back < 0 || back > i {
			drawn.Edges = append(drawn.Edges, edgeOf(way, back >= 0, corner[way.From], corner[way.To]))
		}
	}
	return drawn
}

func nodeOf(s *report.Scenario, isStart bool, corner image.Point, index int) node {
	colors := nodeColors[s.Need()]
	n := node{X: corner.X, Y: corner.Y, Text: s.Name, Title: s.Name + ": " + s.Review.Verdict, Fill: colors[0], Line: colors[1]}
	if letters := []rune(n.Text); len(letters) > mostLetters {
		n.Text = string(letters[:mostLetters/2-1]) + "…" + string(letters[len(letters)-mostLetters/2:])
	}
	if isStart {
		n.Text = "▶ " + n.Text
	}
	if slices.ContainsFunc(s.Findings, func(f report.Finding) bool { return f.Kind == report.UnreachableMap }) {
		n.Dash = "5 3"
	}
	if index >= 0 {
		n.ID = fmt.Sprint("scenario-", index)
	}
	return n
}

// edgeOf runs between the sides that face each other or, within a column, bows out to the right.
func edgeOf(way report.Way, bothWays bool, from, to image.Point) edge {
	const bow = (columnPitch - nodeWidth) / 2
	a, b := from.Add(image.Pt(nodeWidth, nodeHeight/2)), to.Add(image.Pt(0, nodeHeight/2))
	leave, enter := bow, -bow
	if to.X < from.X {
		// A way back runs a little lower, so that it does not hide the way there.
		a, b, leave, enter = a.Add(image.Pt(-nodeWidth, 8)), b.Add(image.Pt(nodeWidth, 8)), -bow, bow
	} else if to.X == from.X {
		b.X, leave, enter = b.X+nodeWidth, 3*bow/2, 3*bow/2
	}
	e := edge{Title: way.From + " → " + way.To, Line: "#5f6b78", BothWays: bothWays}
	e.Path = fmt.Sprintf("M%d %dC%d %d %d %d %d %d", a.X, a.Y, a.X+leave, a.Y, b.X+enter, b.Y, b.X, b.Y)
	if !way.Open {
		e.Line, e.Dash, e.Title = "#b3261e", "5 3", e.Title+": the warp can't be reached"
	}
	return e
}

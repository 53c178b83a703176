// Package movingai reads the .map and .scen files of the Moving AI benchmarks.
package movingai

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A Map is a grid of unit squares.
type Map struct {
	Width, Height int
	// Blocked holds the outlines of the cells that can't be entered.
	Blocked []collider.Shape
}

// A Row is one trip of a .scen file, between the centres of two cells.
type Row struct {
	From, To geom.Vec
	Length   float64
}

const (
	openCells    = ".GS"  // ground, ground, swamp
	blockedCells = "@OTW" // out of bounds, twice; trees; water, which can't be entered from land
)

// lines yields each line that is neither blank nor a comment, trimmed, and where it starts.
func lines(file *source.File) iter.Seq2[source.Spot, string] {
	return func(yield func(source.Spot, string) bool) {
		end := 0
		for line := range strings.Lines(file.Text) {
			end += len(line)
			line = strings.TrimLeftFunc(line, unicode.IsSpace)
			at := file.At(end - len(line))
			line = strings.TrimSpace(line)
			if file.Job().Failed() || !isFiller(line) && !yield(at, line) {
				return
			}
		}
	}
}

// isFiller knows comments, and a spreadsheet's empty rows.
func isFiller(line string) bool {
	return strings.Trim(line, `,;"`) == "" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "//")
}

func field(at source.Spot, name, text string) tree.Value {
	return tree.Value{Spot: at, Kind: tree.String, Key: name, Raw: text}
}

// ReadMap reads a .map file.
func ReadMap(file *source.File) Map {
	if file.PNG != nil {
		file.Whole().Fail("this is an image, where a map belongs")
	}
	var m Map
	var blocked []cells.Run
	y := -1
	for at, line := range lines(file) {
		switch {
		case y < 0:
			if m.readHeader(at, line) {
				y = 0
			}
		case y == m.Height:
			at.Fail("the map has more rows than its height of %d", m.Height)
		default:
			blocked = m.readCells(at, line, y, blocked)
			y++
		}
	}
	if y < 0 {
		file.Whole().Fail(`the line "map" is missing, after which the cells follow`)
	} else if y < m.Height {
		file.At(len(file.Text)).Fail("the map ends after %d of its %d rows", y, m.Height)
	}
	m.Blocked = cells.Shapes(file.Whole(), blocked, nil)
	return m
}

// readHeader reads a line of the header, and reports whether it was the last.
func (m *Map) readHeader(at source.Spot, line string) bool {
	key := strings.Fields(line)[0]
	value := field(at, strings.ToLower(key), strings.TrimSpace(line[len(key):]))
	switch value.Key {
	case "type":
	case "width":
		m.Width = value.Int()
	case "height":
		m.Height = value.Int()
	case "map":
		if m.Width < 1 || m.Height < 1 {
			at.Fail(`"height" and "width", both over 0, must come before "map"`)
		}
		return at.SpendGrid(m.Width, m.Height)
	default:
		at.Fail(`a Moving AI map starts with the lines "type", "height", "width" and "map", but this is %s`, source.Quote(line))
	}
	return false
}

func (m *Map) readCells(at source.Spot, line string, y int, blocked []cells.Run) []cells.Run {
	for x, cell := range line {
		if cell = unicode.ToUpper(cell); strings.ContainsRune(blockedCells, cell) {
			blocked = cells.Append(blocked, x, y)
		} else if !strings.ContainsRune(openCells, cell) {
			at.File.At(at.Offset+x).Fail("unknown cell %q; open cells are one of %q, blocked ones one of %q", cell, openCells, blockedCells)
			break
		}
	}
	if len(line) != m.Width {
		at.Fail("this row has %d cells, but the map's width is %d", len(line), m.Width)
	}
	return blocked
}

// ReadScen reads a .scen file, and the map that lies beside it or where its rows say.
func ReadScen(file *source.File) (Map, []Row) {
	var m Map
	var rows []Row
	var mapName string
	var columns []string
	for at, line := range lines(file) {
		if len(rows) == 0 && strings.HasPrefix(strings.ToLower(strings.TrimLeft(line, `"`)), "version") {
			continue
		}
		fields := splitRow(line)
		if len(rows) == 0 {
			columns = columnsOf(fields)
		}
		split := len(fields) - len(columns)
		if split < 2 {
			at.Fail("a row needs %d columns (bucket, map, %s), but this has %d", 2+len(columns), strings.Join(columns, ", "), len(fields))
		}
		if !at.Spend(source.Objects, 1) {
			break
		}
		given := strings.ReplaceAll(strings.Join(fields[1:split], " "), `\`, "/")
		name := path.Base(given)
		if len(rows) == 0 {
			mapName, m = name, ReadMap(at.Open(findMap(at, given)))
		} else if name != mapName {
			at.Fail("this row is on the map %q and the first is on %q; give each map its own file", name, mapName)
		}
		rows = append(rows, m.readRow(at, columns, fields[split:]))
	}
	if len(rows) == 0 {
		file.Whole().Fail("the file has no trips, and so names no map")
	}
	return m, rows
}

// findMap returns the shortest tail of a map's path at which there is a file, or else its base name.
func findMap(at source.Spot, given string) string {
	parts := strings.Split(given, "/")
	for i := range slices.Backward(parts) {
		tail := path.Join(parts[i:]...)
		names, _ := at.Beside(path.Dir(tail))
		if slices.ContainsFunc(names, func(name string) bool { return source.Fold(name) == source.Fold(path.Base(tail)) }) {
			return tail
		}
	}
	return path.Base(given)
}

var numberColumns = []string{"width", "height", "start x", "start y", "goal x", "goal y", "length"}

// sizeColumns counts those that the format's first version lacks.
const sizeColumns = 2

// columnsOf tells the two versions apart. The numbers are counted from the right, since the map's name may have spaces.
func columnsOf(fields []string) []string {
	short := numberColumns[sizeColumns:]
	if last := len(fields) - len(short) - 1; last > 0 && strings.Trim(fields[last], "0123456789") != "" && strings.Trim(fields[last+1], "0123456789") == "" {
		return short
	}
	return numberColumns
}

// splitRow allows for spreadsheets, which save with semicolons or commas, and with quotes.
func splitRow(line string) []string {
	fields := strings.Fields(line)
	for _, separator := range []string{"\t", ";", ","} {
		if parts := strings.FieldsFunc(line, func(r rune) bool { return string(r) == separator }); len(parts) >= len(numberColumns)-sizeColumns+2 {
			fields = parts
			last := &fields[len(fields)-1]
			*last = withDecimalPoint(*last, separator)
			break
		}
	}
	for i := range fields {
		fields[i] = strings.Trim(fields[i], `" `)
	}
	return fields
}

// withDecimalPoint mends a decimal comma. It leaves one that may set off
// thousands, as in 1,234, unless semicolons show that it does not.
func withDecimalPoint(number, separator string) string {
	whole, decimals, found := strings.Cut(strings.Trim(number, `" `), ",")
	if !found || strings.Contains(number, ".") || len(decimals) == 3 && separator != ";" {
		return number
	}
	return whole + "." + decimals
}

func (m Map) readRow(at source.Spot, columns, numbers []string) Row {
	column := func(i int) tree.Value { return field(at, columns[i], numbers[i]) }
	if len(columns) == len(numberColumns) {
		// Some published files give the height first.
		width, height := column(0).Int(), column(1).Int()
		if (width != m.Width || height != m.Height) && (width != m.Height || height != m.Width) {
			at.Fail("this row is for a map of %d × %d cells, but the map has %d × %d", width, height, m.Width, m.Height)
		}
		columns, numbers = columns[sizeColumns:], numbers[sizeColumns:]
	}
	center := func(i int) geom.Vec {
		x, y := column(i).Int(), column(i+1).Int()
		if x < 0 || x >= m.Width || y < 0 || y >= m.Height {
			at.Fail("the cell (%d, %d) is outside the map of %d × %d cells", x, y, m.Width, m.Height)
		}
		return geom.V(float64(x)+0.5, float64(y)+0.5)
	}
	return Row{From: center(0), To: center(2), Length: column(4).NonNegative()}
}

// AreAgents guesses whether rows are a multi-agent benchmark. The format is the
// same, but there no two rows share a start or a goal, and single-agent files
// rise by buckets four units long.
func AreAgents(rows []Row) bool {
	starts, goals, rising := map[geom.Vec]bool{}, map[geom.Vec]bool{}, true
	for i, row := range rows {
		starts[row.From], goals[row.To] = true, true
		rising = rising && (i == 0 || row.Length > rows[i-1].Length-4)
	}
	return !rising && len(starts) == len(rows) && len(goals) == len(rows)
}

package hubs

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/wire"
)

// A record is one element of a list in a save: some words of 32 bits.
type record []byte

const wordBytes = 4

func (r record) word(i int) uint32 { return binary.LittleEndian.Uint32(r[wordBytes*i:]) }

func (r record) int(i int) int32 { return int32(r.word(i)) }

func (r record) put(words ...uint32) {
	for i, word := range words {
		binary.LittleEndian.PutUint32(r[wordBytes*i:], word)
	}
}

// The words in each sort of record.
const bucketWords, coneWords, startWords, entryWords, refWords, stepWords, edgeWords = 7, 3, 2, 3, 1, 2, 2

func writeList[T any](w *wire.Writer, list []T, words int, encode func(record, T)) {
	w.Count(len(list))
	data := w.Raw(len(list) * words * wordBytes)
	for i, element := range list {
		encode(data[i*words*wordBytes:], element)
	}
}

func readList[T any](r *wire.Reader, words int, decode func(record) T) []T {
	data := r.Raw(r.Count(words*wordBytes) * words * wordBytes)
	list := make([]T, len(data)/(words*wordBytes))
	for i := range list {
		list[i] = decode(data[i*words*wordBytes:])
	}
	return list
}

// Write appends the index to a save: its unit, six lists, and whether it is
// complete; if not, a list of edges for each wedge. What follows from the mesh is left out.
func (x *Index) Write(w *wire.Writer) {
	w.Float64(x.unit)
	// In the mesh's order, as its faces have other numbers once it is loaded.
	var buckets []bucket
	for face := range x.mesh.Faces() {
		buckets = append(buckets, x.buckets[bucketOf(face)])
	}
	writeList(w, buckets, bucketWords, func(r record, b bucket) {
		low, high := b.localEnds.Min, b.localEnds.Max
		r.put(b.first, b.local, b.end, uint32(low.X), uint32(low.Y), uint32(high.X), uint32(high.Y))
	})
	writeList(w, x.cones, coneWords, func(r record, c cone) { r.put(uint32(c.right), uint32(c.width), uint32(c.onward)) })
	writeList(w, x.starts, startWords, func(r record, s labelStart) { r.put(s.entry, s.firstEdge) })
	writeList(w, x.entries, entryWords, func(r record, e entry) { r.put(uint32(e.hub), e.dist, uint32(e.next)) })
	writeList(w, x.firstEdges, refWords, func(r record, ref labelRef) { r.put(uint32(ref)) })
	writeList(w, x.steps, stepWords, func(r record, s step) { r.put(uint32(s.corner), uint32(s.next)) })
	w.Bool(x.Complete())
	for _, fan := range x.rest {
		writeList(w, fan, edgeWords, func(r record, e edge) { r.put(uint32(e.onward), uint32(e.taut)) })
	}
}

// Read takes from a save what [Index.Write] put there, for a mesh of the
// same faces, and validates it. On a failure, which the reader records, it is nil.
func Read(r *wire.Reader, m *mesh.Mesh) *Index {
	x := newIndex(newGraph(m))
	x.unit = r.Float64()
	x.perUnit = 1 / x.unit
	buckets := readList(r, bucketWords, func(r record) bucket {
		ends := lattice.Box{Min: lattice.Point{X: r.int(3), Y: r.int(4)}, Max: lattice.Point{X: r.int(5), Y: r.int(6)}}
		return bucket{first: r.word(0), local: r.word(1), end: r.word(2), localEnds: ends}
	})
	x.cones = readList(r, coneWords, func(r record) cone { return cone{angle(r.word(0)), angle(r.word(1)), labelRef(r.word(2))} })
	x.starts = readList(r, startWords, func(r record) labelStart { return labelStart{r.word(0), r.word(1)} })
	x.entries = readList(r, entryWords, func(r record) entry { return entry{r.int(0), r.word(1), r.int(2)} })
	x.firstEdges = readList(r, refWords, func(r record) labelRef { return labelRef(r.word(0)) })
	x.steps = readList(r, stepWords, func(r record) step { return step{r.int(0), r.int(1)} })
	faces := slices.Collect(m.Faces())
	if len(buckets) != len(faces) || len(x.starts) != x.wedges()+1 {
		r.Fail(fmt.Errorf("the bake is of another mesh: it has %d buckets and %d labels, not %d and %d", len(buckets), len(x.starts)-1, len(faces), x.wedges()))
		return nil
	}
	for i, b := range buckets {
		own := &x.buckets[bucketOf(faces[i])]
		b.portal = own.portal
		*own = b
	}
	if complete := r.Bool(); !complete {
		x.rest = make([][]edge, x.wedges())
	}
	for w := range x.rest {
		x.rest[w] = readList(r, edgeWords, func(r record) edge { return edge{onward: wedge(r.int(0)), taut: r.int(1)} })
	}
	if r.Fail(x.Validate()); r.Err() != nil {
		return nil
	}
	for w, fan := range x.rest {
		for i, e := range fan {
			fan[i].length = x.places[wedge(w).corner()].Dist(x.places[e.onward.corner()])
		}
	}
	return x
}

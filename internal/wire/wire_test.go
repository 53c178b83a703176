package wire

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
)

var format = Format{Magic: "GRIDLSxx", Name: "thing", Version: 2}

func TestSavesFollowEachOtherInAStream(t *testing.T) {
	var (
		w      Writer
		stream bytes.Buffer
	)
	w.Bool(true)
	w.Int32(-2)
	w.Vec(geom.V(1, 2))
	w.Text("é")
	PutSlice(&w, []float32{3, 4})
	for range 2 {
		require.NoError(t, format.Write(&stream, &w))
	}
	for range 2 {
		r, err := format.Read(iotest.OneByteReader(&stream))
		require.NoError(t, err)
		assert.True(t, r.Bool() && r.Int32() == -2 && r.Vec() == geom.V(1, 2) && r.Text() == "é")
		assert.Equal(t, []float32{3, 4}, Slice[float32](r))
		assert.NoError(t, r.Close())
	}
}

func TestEachRefusalNamesItsCause(t *testing.T) {
	file := format.Seal([]byte("body"))
	claiming := func(length uint64) []byte {
		header := slices.Clone(file[:24])
		le.PutUint64(header[12:], length)
		return le.AppendUint32(header, checksum(header))
	}
	for want, bad := range map[string][]byte{
		"cut short: it ends after 0 bytes":         nil,
		"cut short: it ends after 31 bytes":        file[:31],
		"cut short: it ends after 28 bytes":        claiming(MaxBytes),
		"too large":                                claiming(1 << 60),
		`not a saved thing: it starts with "{\"a"`: []byte(`{"a`),
		"another sort of save":                     Format{"GRIDLSyy", "other", 1}.Seal(nil),
		"of version 3, and this release reads":     Format{"GRIDLSxx", "thing", 3}.Seal(nil),
		"header fails its checksum":                slices.Concat(file[:12], []byte{9}, file[13:]),
		"damaged: it fails its checksum":           slices.Concat(file[:31], []byte{9}),
	} {
		_, err := format.Read(bytes.NewReader(bad))
		assert.ErrorContains(t, err, want)
	}
	broken := errors.New("the disk is gone")
	_, err := format.Read(io.MultiReader(bytes.NewReader(file[:30]), iotest.ErrReader(broken)))
	assert.ErrorIs(t, err, broken)

	r, err := format.Read(bytes.NewReader(Format{"GRIDLSxx", "thing", 1}.Seal([]byte("body"))))
	require.NoError(t, err)
	assert.Nil(t, Slice[uint64](r))
	assert.Zero(t, r.Uint64())
	assert.ErrorContains(t, r.Close(), "can't fit in the 0 bytes")
}

package picture

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

func TestOverIsToldFromUnder(t *testing.T) {
	world := collider.NewWorld(yard)
	bridge, err := world.AddDeck(collider.Deck{Floor: collider.Box(geom.R(2, 3, 8, 7)), Height: collider.Height{AtFrom: 1, AtTo: 1}})
	require.NoError(t, err)
	over := gridless.Path{Status: gridless.Reached, Points: []geom.Vec{{X: 2.5, Y: 5.3}, {X: 7.5, Y: 5.3}}, Decks: []collider.ID{bridge, bridge}}
	under := gridless.Path{Status: gridless.Reached, Points: []geom.Vec{{X: 4.3, Y: 0.5}, {X: 4.3, Y: 9.5}}}
	panel := Panel{Space: spaceOf(t, world), Routes: []Route{{Path: over, Style: 1}, {Path: under, Style: 1}}}
	line := Style(1).Color()

	_, fromTop := drawn(t, panel, nil)
	assert.Equal(t, line, fromTop(6.3, 5.3), "on the bridge")
	assert.Equal(t, line, fromTop(4.3, 1.3), "in the open")
	assert.NotEqual(t, line, fromTop(4.3, 4.3), "under the bridge it is faint")
	assert.NotEqual(t, fromTop(6.3, 4.3), fromTop(4.3, 4.3), "but it shows")

	_, aslant := drawn(t, panel, &geom.Iso{})
	assert.NotEqual(t, line, aslant(6.3, 5.3), "a deck's route is not drawn on the ground")
	assert.Equal(t, line, aslant(6.3-1, 5.3-1), "but at its height")
}

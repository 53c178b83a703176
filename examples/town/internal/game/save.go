package game

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gridless/gridless/collider"
)

// A save is a whole game.
type save struct {
	State
	// Library is the world and then the crowd, gzipped, as a browser stores little.
	Library []byte
}

// Save returns the game as JSON.
func (g *Game) Save() ([]byte, error) {
	var library bytes.Buffer
	zip := gzip.NewWriter(&library)
	if err := errors.Join(g.World().SaveShapes(zip), g.Crowd.Save(zip), zip.Close()); err != nil {
		return nil, err
	}
	return json.Marshal(save{g.State, library.Bytes()})
}

// ErrUnreadable is all that a player is told of a save that can't be loaded. Load's error also wraps the cause.
var ErrUnreadable = errors.New("the saved game is damaged, or is of another version of the town; this one goes on")

// Load returns a game whose crowd goes on just as the saved one would have.
func Load(data []byte) (*Game, error) {
	g, err := load(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return g, nil
}

func load(data []byte) (*Game, error) {
	var saved save
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	if saved.Planner < 0 || saved.Planner >= len(Planners) {
		return nil, fmt.Errorf("there is no planner %d", saved.Planner)
	}
	level, err := loadLevel() // For its places and its view. All that can change is in the save.
	if err != nil {
		return nil, err
	}
	library, err := gzip.NewReader(bytes.NewReader(saved.Library))
	if err != nil {
		return nil, err
	}
	world, err := collider.Load(library)
	if err != nil {
		return nil, err
	}
	g := &Game{State: saved.State, Level: level, world: world}
	if err := g.begin(); err != nil {
		return nil, err
	}
	if err := g.Crowd.Restore(library); err != nil {
		return nil, err
	}
	for id := range g.Crowd.Bodies() {
		if movers[g.Units[id].Side] == nil {
			return nil, errors.New("an agent is on no side")
		}
	}
	return g, nil
}

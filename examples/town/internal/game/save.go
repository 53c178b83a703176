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
	if err := errors.Join(g.World().Save(zip), g.Crowd.Save(zip), zip.Close()); err != nil {
		return nil, err
	}
	return json.Marshal(save{g.State, library.Bytes()})
}

// Load returns a game whose crowd goes on just as the saved one would have.
func Load(data []byte) (*Game, error) {
	var saved save
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, fmt.Errorf("the save is damaged: %w", err)
	}
	if saved.Units == nil || saved.Planner < 0 || saved.Planner >= len(Planners) {
		return nil, errors.New("the save is not one of this town")
	}
	level, err := loadLevel() // For its places and its view. All that can change is in the save.
	if err != nil {
		return nil, err
	}
	library, err := gzip.NewReader(bytes.NewReader(saved.Library))
	if err != nil {
		return nil, fmt.Errorf("the save is damaged: %w", err)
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
	return g, g.Sail(g.Boat.Goal)
}

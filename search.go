package gridless

// A Resumable planner can spread one query over many frames. The navmesh and
// the virtual grid are.
type Resumable interface {
	// Start checks a query and returns its search, which has yet to expand
	// anything. The query's Rules and Sight must not change until the search is dropped.
	Start(q Query) (Search, error)
}

// A Search is a query under way. It keeps to the version of the world that it
// began in, whatever the planner has been synced to since, and is for one
// goroutine at a time.
type Search interface {
	// Resume goes on for about so many expansions, and returns how many it made.
	// The search is done when it has its answer or Query.Budget is spent. How
	// the work was divided has no bearing on the answer.
	Resume(expansions int) (spent int, done bool)
	// Path replaces the path with the very one that FindPath gives, once the
	// search is done. Before that, it gives the most promising part of one, as
	// OutOfBudget.
	Path(path *Path)
	// Drop ends the search, done or not, and lets the planner use its memory
	// again. The search must not be used afterwards.
	Drop()
}

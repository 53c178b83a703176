package report

// A Review sums up a level as its starts find it. It is the same for every seed.
type Review struct {
	Verdict string `json:"verdict"`
	// Facts say in words what the fields below hold.
	Facts []string `json:"facts"`
	// Hints name the flags without which the review may mislead.
	Hints []string `json:"hints,omitempty"`
	// StartsFrom is "from", "trips", "spawn" or "largest"; "" if nothing is walkable.
	StartsFrom string  `json:"startsFrom"`
	Starts     []Start `json:"starts"`

	Pieces        int     `json:"pieces"`
	ReachedPieces int     `json:"reachedPieces"`
	Area          float64 `json:"area"`
	ReachedArea   float64 `json:"reachedArea"`
	Places        int     `json:"places"`
	ReachedPlaces int     `json:"reachedPlaces"`

	// Bottleneck is the gap that limits the body which is to get everywhere, and LargestRadius
	// that of a body which is sure to pass it. They are unset if no gap does.
	Bottleneck    *Gap    `json:"bottleneck,omitempty"`
	LargestRadius float64 `json:"largestRadius,omitempty"`
	Chokepoints   []Gap   `json:"chokepoints,omitempty"`
	// GapOf holds the gap of each fact that speaks of one.
	GapOf map[string]Gap `json:"-"`
}

// AddFact adds a fact about a gap.
func (r *Review) AddFact(gap Gap, fact string) { r.Facts, r.GapOf[fact] = append(r.Facts, fact), gap }

// A Start is where a review sets out.
type Start struct {
	Name string `json:"name,omitempty"`
	At   Point  `json:"at"`
}

// A Gap is a narrow place that is no fault.
type Gap struct {
	At Point `json:"at"`
	Location
	Width  float64  `json:"width"`
	Across [2]Point `json:"across"`
	// Traffic is the share of trips that go through a chokepoint, in percent.
	Traffic float64 `json:"traffic,omitempty"`
}

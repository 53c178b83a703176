package crowd

// The tuned constants of the package are here. Lengths are in radii of the agent
// concerned, and times in beats, the time in which it walks its radius. So a crowd
// acts alike at every scale. The values were found on the jams of the tests.

// Avoidance.
const (
	// farthestNeighbour is the widest gap at which it sees them, in radii.
	farthestNeighbour = 12
	// A collision is avoided horizonBeats ahead, or closeHorizonBeats where the two mean to come close.
	horizonBeats      = 6.0
	closeHorizonBeats = 1.0
	// cruisingPace is the share of its preferred velocity from which an agent is getting along well.
	cruisingPace = 0.7
	// One who is held up with all whom it heeds within packedGap radii is in a jam.
	packedGap = 3
	// A thought is steady if it changes the velocity by under steadyChange of the speed.
	steadyChange = 0.15
	// Reactions are at their full length from so many agents. A small crowd can afford to think in every tick.
	largeCrowd = 1500
	// longestReaction bounds every reaction.
	longestReaction = 2.5
	// Ticks count as one, up to mostPulse of them, until they make up pulseBeats.
	pulseBeats, mostPulse = 0.2, 8
	// longestCoast is the most that one walks without thinking.
	longestCoast = 32
	// overtakenSpeed is the share of its own speed below which one goes round another.
	overtakenSpeed = 0.8
	// facingSeconds is about how long one with no turn rate takes to turn, among others.
	facingSeconds = 0.08
	// followingBeats is the time in which one means to close on a goal that moves.
	followingBeats = 2
	// trespassBeats is how long an agent is stalled before it takes to dear ground.
	trespassBeats = 96
)

// A reaction is how long an agent keeps its velocity among others: the longer of so many ticks and so many beats.
type reaction struct{ ticks, beats float64 }

var (
	usualReaction  = reaction{3, 0.4}
	easyReaction   = reaction{4, 0.6} // of one who is getting along well, or is in a jam
	steadyReaction = reaction{5, 1.5} // after a steady thought
)

// Right of way.
const (
	// wayWeight is how many seconds of waiting make up for one more second of way, at the speed of the fastest agent.
	wayWeight = 4
	// mostHeirs ends an inherited priority that goes round in a circle after its owner has gone.
	mostHeirs = 48
	// heldUpPace is the share of its preferred velocity below which an agent is held up.
	heldUpPace = 0.4
	// wedgedPace is that below which two who are abreast between walls count as wedged.
	wedgedPace = 0.1
	// yieldingGap is the gap, in radii, at which one begins to give way.
	yieldingGap = 1.5
	// queueGap is the gap, in radii, that one leaves to those who go first: the slack in which a throng can give way.
	queueGap = 0.4
	// How long each conduct outlasts its cause, in beats.
	yieldingBeats   = 2
	backingOutBeats = 4
	shovingBeats    = 4
	skirtingBeats   = 8
	// corneredBeats is how long one tries in vain to give way before it takes the right of way.
	corneredBeats = 12
	// outbreakBeats is how long it may then take to get out of its corner.
	outbreakBeats = 48
	// shoveBeats is how long one seeks a way round those who stand before it shoves through.
	shoveBeats = 48
	// giantRatio is how many times their radius lets one shove others at once.
	giantRatio = 2
	// bypassBeats is the time between tries at another lane.
	bypassBeats = 24
	// mostBypasses is how many one takes for one order, and as many again round blockades. More would be going round in circles.
	mostBypasses = 6
	// One try in blockadeTries may be a search for a way round a blockade.
	blockadeTries = 4
	// throngCount is how many who are held up make a throng.
	throngCount = 3
	// blockadeReach is how far off those who bar the way are minded.
	blockadeReach = 48
)

// Links.
const (
	// A rider gets off within landingReach radii of a link's end. That grows by a
	// radius in each landingBeats of waiting, up to farthestLanding.
	landingReach    = 2.5
	landingBeats    = 2
	farthestLanding = 24
	// boardingBeats is how long riders may wait to get off before no more get on.
	boardingBeats = 6
)

// Arrival.
const (
	// The distances between places, in radii. At the roomy one an agent can move up between two that stand.
	roomySpacing = 2.4
	tightSpacing = 2.1
	ringSpacing  = 2.04 // against a building
	// After so many beats with no headway, an agent:
	contentBeats  = 24   // rests where it is, if that is near enough
	patientBeats  = 72   // gives up its very place, if it is near enough
	blockedBeats  = 160  // gives up, if those in its way hold their ground
	crowdedBeats  = 480  // takes the ground about its goal to be full
	hopelessBeats = 1500 // gives up, whatever the cause
	// hopelessSeconds is when the large and the slow do so, whose beats are long.
	hopelessSeconds = 200
	// restlessBeats is how long an idle agent strives for its post against others who do the same.
	restlessBeats = 240
	// scuffleBeats is how long a chaser strives in a scrum about a quarry that stands.
	scuffleBeats = 120
	// retrySeconds is how long one whom others have kept from its goal or its post first waits to try again.
	retrySeconds, mostDoublings = 4, 6
	// mostReturns is how often a guard tries in vain for its post before it stays where it is.
	mostReturns = 3
	// stillSeconds is how long a goal must stay put to have places laid out about it.
	stillSeconds = 0.5
	// steppingOutSeconds is the longest that an agent takes to get out from under a new collider.
	steppingOutSeconds = 0.5
)

// Formations.
const (
	// A formation slows as a member lags by more than easyLag radii, and is at its
	// slowest, leastMarch of its pace, at worstLag.
	easyLag    = 0.5
	worstLag   = 2.5
	leastMarch = 0.25
	// It does not slow for a member that has, within stragglerReach radii, strangers who are to make way.
	stragglerReach = 6
	// trailingSeconds is how far a formation stays behind a goal that moves.
	trailingSeconds = 0.6
	// stationBeats is the time in which a member means to make up for being off its slot.
	stationBeats = 2
)

// Routes. Work is in expansions of a search, or what takes about as long.
const (
	// These make the default of Config.WorkPerStep.
	usualWork, workPerAgent = 12_000, 2
	// syncWork is what Sync does at once toward new meshes.
	syncWork = 3000
	// The work of a look along a line, of a try at joining a corridor, and of pricing a leg of one.
	rayWork, joinWork, legWork = 3, 24, 2
	// wokenAtOnce is how many agents far from an edit look at it in each sixtieth of a second.
	wokenAtOnce = 256
	// joinDetour is how far off a corridor one may join it, as a share of the way, beyond the breadth of its group.
	joinDetour = 0.03
	// A goal that has moved by under repairDrift of the way is followed without a search,
	// and a route is left alone while that is under idleDrift.
	repairDrift = 0.25
	idleDrift   = 0.05
	// usualSlack is the default of Config.Slack.
	usualSlack = 0.2
	// bypassTicks is the least time between two searches for another lane, in all the crowd.
	bypassTicks = 2
	// reviewSeconds is the least time between searches for a better route than one that still serves.
	reviewSeconds = 1.0
)

// A rule is a rule of right of way. Tests take each out, to show what it is for.
type rule uint16

const (
	ruleGiveWay    rule = 1 << iota // the lower priority keeps out of the way of the higher
	ruleInherit                     // who gives way inherits that priority
	ruleKeepRight                   // those who meet pass on the right
	ruleSkirt                       // those who stand or are slow are walked round
	ruleShove                       // and shoved if there is no way round
	ruleBackOut                     // in single file, who gives way backs out
	ruleCornered                    // who can't give way goes first
	ruleBypass                      // who is long held up tries another lane
	ruleDetour                      // or a way round the throng
	ruleTakeTurns                   // opposed streams take turns at a passage
	ruleKeepLane                    // or have half of it each, if it is wide
	ruleClearMouth                  // those who wait for their turn keep clear of its mouth
	ruleClearExit                   // riders are given room to get off a link
	ruleTrade                       // those who settle trade places
	lastRule       = ruleTrade
)

func (c *Crowd) obeys(r rule) bool { return c.waived&r == 0 }

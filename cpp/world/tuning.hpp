// The numbers that shape movement. Lengths near a body are in its radii, and times in the radii that it could
// walk meanwhile, so that a crowd looks the same at any size, speed and tick rate.
#pragma once

#include <cstdint>

namespace gs::tuning {

// Substeps

// Radii. With longer steps bodies are inside each other before they have turned aside.
inline constexpr float kLongestStep = 0.7F;
// A few very fast units must not make a tick many times dearer.
inline constexpr int32_t kMostSubsteps = 8;

// Ticks. A crowd whose steps are shorter than that steers less often, and coasts in between. It must still
// answer an edit or a push before a player would notice.
inline constexpr uint32_t kLongestPeriod = 4;
inline constexpr float kLongestCoast = 0.07F;  // Seconds, for the same reason.
// Radii. One that is out to fight coasts for two periods if in each it would get no farther than this, either
// over the ground or past any neighbour.
inline constexpr float kStuckStep = kLongestStep / 2;
// Cells. Squares of this side take turns to steer, so that every tick has an equal share of the work.
inline constexpr float kTurnSquare = 8;

// Routes

// A ratio. Costs this close count as one, so that gently varying ground does not bend a walk.
inline constexpr float kSameCost = 1.01F;
// Walkers with one goal, near each other, for whom a field is worth its cost.
inline constexpr uint32_t kLeastCrowd = 4;
// Seconds. Jams grow and clear about this fast.
inline constexpr float kFieldRenewal = 1.0F / 3;
// A crowd with a fixed goal keeps its field this many times as long, if on average it loses less than this
// part of its speed.
inline constexpr uint64_t kCalmRenewals = 3;
inline constexpr float kCalmDelay = 0.12F;
// It does so too if its field has more tiles than this, since solving that takes much of a tick.
inline constexpr size_t kLargeFieldTiles = 512;
// Cells a second. A faster walker could leave the field's tiles meanwhile.
inline constexpr float kCalmSpeed = 10;
// Cells walked. For the same reason, crowds that take turns to renew their fields wait no longer than this.
inline constexpr float kLongestTurn = 14;
// Radii walked. A crowd that reacted faster would swing between two gates.
inline constexpr float kDelayMemory = 10;
// The part of its speed that a walker must lose before it counts as in a jam.
inline constexpr float kLeastDelay = 0.1F;
// What a cell full of stopped walkers adds to its cost, as a multiple of it.
inline constexpr float kJamCost = 7.5F;
// The same for a cell full of walkers that come the other way.
inline constexpr float kOncomingCost = 1.5F;
// In radii of its own crowd: how much wider to its left a walker takes such a crowd to be.
inline constexpr float kKeepRight = 1;
// The part of its final width that a crowd narrows to on a straight march.
inline constexpr float kMarchWidth = 0.85F;
// Cells. Within this, a clear line to a goal beats a field, which knows only its cell.
inline constexpr float kGoalSight = 4;
// Cells. Within this, a clear line to a foe beats any route.
inline constexpr float kFoeSight = 16;
// Cells that a guard lets walkers push it before it goes back, so that it does not shove in a crowd.
inline constexpr float kGuardSlack = 1;
// After this many tries a pushed guard waits for room, or two of one place would push each other for ever.
inline constexpr uint8_t kMostShoves = 3;
// The part of its range that a unit counts on at the end of its leash, so that it surely comes in range.
inline constexpr float kLeashedReach = 0.98F;
// The least room to brake in that a unit counts on, in cells, so that it can still walk along the end of its
// leash.
inline constexpr float kLeashBraking = 0.03F;
// Foes, nearest first, to which a guard looks for a straight walk. Each costs a few lines over the grid.
inline constexpr int32_t kMostFoesTried = 8;
// Cells from the line of its way at which a unit on a leash is back on it.
inline constexpr float kRejoinSlack = 0.25F;
// Cells. How far along its next leg a jostled walker looks before it cuts a corner.
inline constexpr float kCornerSight = 8;
// Cells. How far a body that has to brake may swing wide of a corner.
inline constexpr float kCornerSwing = 0.5F;
// Cells. This near to a leg of its path, a walker trusts it, even where it grazes a wall.
inline constexpr float kLegWidth = 1.0F / 32;
// Cells. Nearer than this to a point, a body is on it.
inline constexpr float kReached = 1e-3F;

// Neighbours

// Radii of gap. Two that meet head on need this much to pass without braking.
inline constexpr float kLookahead = 1.9F;
// Radii of gap. A standing body this near may be touched in this step.
inline constexpr float kContactRange = 0.5F;
// Radii of gap that count as touching.
inline constexpr float kTouch = 0.3F;
// In a heap the nearest few serve as well as all.
inline constexpr uint32_t kMostNeighbours = 24;
inline constexpr uint32_t kMostCandidates = 256;

// Wanted velocity

// Radii of gap that a walker keeps at full speed behind a standing body, so that pressure never builds.
inline constexpr float kHeadway = 0.6F;
// The most of a gap that it closes in one step, since the other may be closing it too.
inline constexpr float kGapShare = 0.6F;
// The part of its leader's speed that a walker counts on, since the leader may stop.
inline constexpr float kTrust = 0.8F;
// As a part of their two radii: a body this far to the side does not slow a walker, which brushes past.
inline constexpr float kBrushWidth = 0.77F;
// The same for one that only makes room. It may stop at any time, and would stay wedged.
inline constexpr float kShuffleWidth = 0.88F;
// The same: how wide a berth it tries to give.
inline constexpr float kBerth = 1;
// The same: those that meet head on pass as if they were this far to one side, which sorts them into lanes.
inline constexpr float kKeepSide = 0.1F;
// The tangent of the sharpest turn aside.
inline constexpr float kSharpestSwerve = 1.4F;
// Radii walked, over which a turn aside builds up and dies away.
inline constexpr float kSwerveMemory = 2;
// The tangent of the turn to one side by a walker that crossing traffic has stopped, which makes a
// roundabout.
inline constexpr float kVeer = 1.8F;
// The part of that turn which each rank of a queue passes on to the next.
inline constexpr float kVeerPassed = 0.97F;
// The part of it that is lost in kSwerveMemory, once the way is clear.
inline constexpr float kVeerFade = 0.15F;
// The cosine between two headings, above which they go the same way, and below which they meet head on.
inline constexpr float kAlong = 0.4F;
inline constexpr float kOpposed = -0.6F;
// A walker passes one whose speed is below this part of its own, and follows any other.
inline constexpr float kOvertake = 0.75F;

// Contacts. Overlaps are parts of the two radii.

inline constexpr int32_t kContactPasses = 3;
// The overlap that is left alone, so that crowds come to rest.
inline constexpr float kSlack = 0.03F;
// The overlap of walkers that pass each other.
inline constexpr float kPassingOverlap = 0.13F;
// How deep it presses on its leader once it has been at a standstill for a while.
inline constexpr float kCreep = 0.08F;
// How deep a walker presses on one that should let it go first.
inline constexpr float kRightOfWay = 0.12F;
// How much deeper than that a walker presses on a body that should give way.
inline constexpr float kPress = 0.09F;
// How much deeper a walker presses than it may overlap, so that it pushes before it squeezes through.
inline constexpr float kSqueezeLag = 0.05F;
// The most that it squeezes in the first half of kSqueezeTime.
inline constexpr float kEarlySqueeze = 0.07F;
// The deepest overlap with a body that cannot move.
inline constexpr float kFixedOverlap = 0.1F;
// Factors on mass: an idle unit makes way, one in a fight does not, and a follower cannot hurry its leader.
inline constexpr float kIdleMass = 0.3F;
inline constexpr float kEngagedMass = 8;
inline constexpr float kLeaderMass = 2;
// Nor can a stream of fast walkers carry a slow one along.
inline constexpr float kOvertakenMass = 64;
// Radii. A standing body ignores a smaller push.
inline constexpr float kLeastPush = 0.008F;
// Radii. One that is pushed this hard does not coast.
inline constexpr float kHardPush = 0.3F;

// Being held up

// Below this part of its speed, a walker is held up.
inline constexpr float kLeastProgress = 0.3F;
// Radii of stall before it follows the outline of what holds it up.
inline constexpr float kDetourStall = 0.5F;
// Radii of stall before it waits. By then it has had time to get halfway round a ring of thirty.
inline constexpr float kPatience = 18;
// Below this part of its speed, it is getting nowhere against the body that it presses on.
inline constexpr float kPressedProgress = 0.25F;
// Radii. One that has walked kWanderLimit and stayed within kWanderRange is going in circles, and gains
// nothing.
inline constexpr float kWanderRange = 4;
inline constexpr float kWanderLimit = 60;
// Radii tried against a body that cannot give way, until it passes straight through.
inline constexpr float kSqueezeTime = 40;
// The same away from walls, where going round nearly always serves in the end.
inline constexpr float kOpenSqueezeTime = 160;

// Arriving

// The part of a disc that a crowd at rest covers.
inline constexpr float kPacking = 0.7F;
// Radii. How far outside the rim of its crowd a walker may stop.
inline constexpr float kRimSlack = 1.5F;
// Radii. How far inside it those that make room begin to turn along it.
inline constexpr float kRimInset = 0.6F;
// How readily those that join a crowd make for its narrow sides.
inline constexpr float kRounding = 2;
// Radii tried against its own crowd before a walker stops for want of room, and before it stops beside one
// that has.
inline constexpr float kPackedTime = 30;
inline constexpr float kQueuedTime = 3;
// The same, before it takes its crowd to be unable to shift.
inline constexpr float kCorneredTime = 1;
// Radii. The error in a crowd's centre at which it makes room at its fastest, and that speed as a part of
// full.
inline constexpr float kDriftRange = 1.5F;
inline constexpr float kDriftSpeed = 0.5F;

}  // namespace gs::tuning

motto = Every gate makes you faster. Ride as long as you can.
speed = { $speed } m/s
speed-unit = m/s

## Buttons

daily-ride = Daily ride
retry = Retry
new-track = New track
resume = Resume
quit = Quit

## In flight

score-now = SCORE { $score }
gate = GATE { $number }
ghost = GHOST { $time }
ghost-outridden = GHOST OUTRIDDEN
keys = { $left } / { $right }  strafe      { $forward } / { $back }  thrust      { $pause }  pause
autopilot = Autopilot
# $streak is how many came in a row.
close-shave =
    { $streak ->
        [one] Close shave!
       *[other] Close shave x{ $streak }
    }
paused = Paused

## Game over

game-over = Game over
score = SCORE
time = TIME
peak-speed = PEAK SPEED
close-shaves = CLOSE SHAVES
new-best = New best!
level-with-best = Level with your best
short-of-best = { $points } short of your best
no-record-autopilot = Autopilot rides set no records
no-record-edited = Rewound or edited rides set no records
seed = Seed { $seed }
daily-seed = Seed { $seed } (daily)

## The best scores

best-rides = BEST RIDES
best-modded-rides = BEST RIDES WITH THESE MODS
best-without-mods = Best with no mods
best-with-mods = Best with { $mods }

## The title screen

mode-frontier = Frontier
mode-classic = Classic
setting-mode-frontier = Frontier
setting-mode-classic = Classic
ride-a-seed = Ride a seed
garage = Garage
back = Back
erase = Erase
copy = Copy
copied = Copied
seed-placeholder = Type or paste a seed
seed-hint = A number, or any words
seed-invalid = Use only digits, 15 at most, or some words
daily-best = Daily best: { $score }
daily-ridden = Daily ride done with other mods
daily-unridden = No daily ride yet today
daily-streak =
    { $days ->
        [one] Streak: 1 day
       *[other] Streak: { $days } days
    }

## Frontier in flight

boost = BOOST
metres = { $metres } m
rival = RIVAL { $time }
rival-outridden = RIVAL OUTRIDDEN
ahead-of-rival = { $points } ahead of your rival
behind-rival = { $points } short of your rival
feat-nugget = Gold
feat-star = Star!
feat-fuel = Fuel
feat-pickup = Pickup
feat-smash = Smash!
feat-jump = Jump!
feat-set_piece = Cleared
feat-scrape = Scrape!
advice-arrows = Fly under the green arrows
advice-choice = The narrow way pays
advice-smash = Boost to smash through
advice-gold = Follow the gold
advice-ramp = Hit the green ramp
advice-marks = Keep off the red marks
advice-moving = Watch where they go
lesson-steer = Steer with { $left } and { $right }. Try both.
lesson-gold = Fly through gold. It fuels your boost.
lesson-boost = Hold { $forward } to boost.
lesson-shave = Pass close to an obstacle to build your multiplier.
lesson-scrape = A scrape costs the multiplier. A square hit ends the ride.

## Frontier's score

source-distance = Distance
source-shaves = Close shaves
source-gold = Pickups
source-stunts = Stunts
source-boost = Boost
source-mods = Mods
regions = REGIONS
top-multiplier = MULTIPLIER
no-record-practice = Practice sets no records
listing-score = { $score } points

## Bounties. $count is the goal, $number is the same with its digits grouped, and $name is a region or a set piece.

bounty-collected = Bounty collected!
collected = Collected
bounty-in-all = { $task } in all
bounty-gate = Cross { $number } gates
bounty-nugget = Pick up { $number } nuggets
bounty-shave = Have { $number } close shaves
bounty-boost_seconds = Boost for { $number } seconds
bounty-multiplier = Reach a multiplier of x{ $number }
bounty-jump =
    { $count ->
        [one] Land a jump
       *[other] Land { $number } jumps
    }
bounty-region = Ride in { $number } regions
bounty-star =
    { $count ->
        [one] Take a star
       *[other] Take { $number } stars
    }
bounty-score = Score { $number } points
bounty-smash = Smash { $number } things with a boost
bounty-daily = Ride the daily ride
bounty-set_piece = Get through { $number } challenges
bounty-clean_gates = Cross { $number } gates without a scrape
bounty-speed = Reach { $number } m/s
bounty-clear =
    { $count ->
        [one] { $name }: get through it
       *[other] { $name }: get through { $number }
    }
bounty-visit =
    { $count ->
        [one] { $name }: get there
       *[other] { $name }: get there { $number } times
    }
bounty-boosted_gate = Boost through { $number } gates
bounty-boosted_shave = Have { $number } close shaves while boosting

## Ranks and the garage

rank = Rank { $rank }
to-next-rank =
    { $count ->
        [one] 1 more bounty to the next rank
       *[other] { $count } more bounties to the next rank
    }
highest-rank = There is no higher rank
promoted = New rank: { $rank }
see-garage = There is something new in the garage
unlocked = In the garage: { $names }
unlocks-at = Unlocks at { $rank }
shelf-pods = POD
shelf-attachments = ATTACHMENT
shelf-paints = PAINT
rank-greenhorn = Greenhorn
rank-stable_hand = Stable Hand
rank-drifter = Drifter
rank-wrangler = Wrangler
rank-scout = Scout
rank-outrider = Outrider
rank-deputy = Deputy
rank-gunslinger = Gunslinger
rank-bounty_hunter = Bounty Hunter
rank-sheriff = Sheriff
rank-marshal = Marshal
rank-legend = Legend

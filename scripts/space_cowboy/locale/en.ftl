motto = Every gate makes you faster. Ride as long as you can.
speed = { $speed } m/s
speed-unit = m/s

## Buttons

ride = Ride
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

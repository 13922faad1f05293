hint = { $left } / { $right }: run     { $jump }: jump     { $drop }: drop down
home = Home at last!
summary =
    { $berries ->
        [one] One berry
       *[other] { $berries } berries
    } in { $seconds } seconds
    Most so far: { $best }
again = Play again

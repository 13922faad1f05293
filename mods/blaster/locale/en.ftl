shots =
    { $count ->
        [0] NO SHOTS
        [one] { $count } SHOT
       *[other] { $count } SHOTS
    }

hint-mouse = Light every lamp.     { $forward }: run     Mouse: look     { $jump }: jump
hint-pad = Light every lamp.     { $forward }: run     Right stick: look     { $jump }: jump
light = { $key }: light the lamp
all-lit = The lighthouse wakes
summary =
    Every lamp lit in { $seconds } seconds
    Best: { $best }
again = Play again

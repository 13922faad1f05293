instructions = Fly with the arrows or WASD. Lead the moths to a flower.
lights-out = Lights out: { $score }
again = Best { $best }  ·  Enter to fly again  ·  Esc to leave

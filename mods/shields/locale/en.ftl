shields = SHIELDS { $count }

-- The order in which the world is drawn, from back to front. Ground hides a bridge under test, so that wreckage sinks
-- out of sight, but never hides one that is being drawn.

return {
  RANGES = -10,
  RIVER = -5,
  KEEP_OUT = -4.5,
  BOAT = -4,
  TRACKSIDE = -3,
  ONCOMING = -2,
  TRAIN = -1,
  BRIDGE = 1,
  WATER = 3,
  BOAT_IN_FRONT = 3.5,
  GROUND = 4,
  GRID = 5,
  SKETCH = 6,
  ANCHORS = 7,
  MARKS = 8,
}

# The globals that selene allows. The language server checks what is in them.
base: lua51
globals:
  app:
    any: true
  assert:
    any: true
  bit32:
    any: true
  buffer:
    any: true
  camera:
    any: true
  coroutine.isyieldable:
    any: true
  data:
    any: true
  debug.info:
    any: true
  draw:
    any: true
  events:
    any: true
  game:
    any: true
  input:
    any: true
  levels:
    any: true
  files:
    any: true
  locale:
    any: true
  love:
    any: true
  math.clamp:
    any: true
  math.lerp:
    any: true
  math.log:
    any: true
  math.map:
    any: true
  math.noise:
    any: true
  math.round:
    any: true
  math.sign:
    any: true
  particles:
    any: true
  physics:
    any: true
  random:
    any: true
  rawlen:
    any: true
  rules:
    any: true
  scene:
    any: true
  settings:
    any: true
  sound:
    any: true
  spec:
    any: true
  store:
    any: true
  string.split:
    any: true
  table.clear:
    any: true
  table.clone:
    any: true
  table.create:
    any: true
  table.find:
    any: true
  table.freeze:
    any: true
  table.isfrozen:
    any: true
  table.move:
    any: true
  table.pack:
    any: true
  table.unpack:
    any: true
  timer:
    any: true
  typeof:
    any: true
  utf8:
    any: true
  vec:
    any: true
  vector:
    any: true
  world:
    any: true
  xpcall:
    any: true

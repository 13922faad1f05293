local host = require("host")

---@param id string
---@return table
local function for_package(id)
  --- Data that a package keeps from one run to the next. No other package can read it. A value may be anything that
  --- JSON can hold, or a vector, also inside a table. Under `moonrail run` and in replays, a change lasts only for that
  --- run, and the player's files stay as they are.
  ---
  --- Records are values that must be earned fairly, such as high scores. They are kept apart from the other values, and
  --- separately for each set of mods. A mod with only assets, texts or levels of its own does not count.
  ---
  --- ```lua
  --- events.on("start", function()
  ---   store.set("runs", (store.get("runs") or 0) + 1)
  ---
  ---   local score = 120
  ---   if score > (store.get_record("best") or 0) and store.set_record("best", score) then
  ---     print("A new record!")
  ---   end
  --- end)
  --- ```
  local store = {}

  --- Returns a new copy of the value that is saved under `key`, or nil if there is none.
  ---@param key string
  ---@return any
  function store.get(key)
    return host.saved(id, false, key)
  end

  --- Saves a value under `key`. Nil removes the key.
  --- Not at file level.
  ---@param key string
  ---@param value any
  function store.set(key, value)
    host.save(id, false, key, value)
  end

  --- Returns the keys that `store.set` has saved values under, sorted.
  ---@return string[]
  function store.keys()
    return host.saved_keys(id, false)
  end

  --- Returns a new copy of the record that is saved under `key` for the mods that are on, or nil if there is none.
  ---@param key string
  ---@return any
  function store.get_record(key)
    return host.saved(id, true, key)
  end

  --- Returns the records that were saved under `key` with other sets of mods, so that a game can keep them in view. The
  --- one that was set with no mods comes first, and then those with more and more.
  ---@param key string
  ---@return OtherRecord[]
  function store.other_records(key)
    return host.other_records(id, key)
  end

  --- Saves a record under `key`, and returns true. While `store.keeps_records()` is false, it saves nothing and returns
  --- false.
  --- Not at file level.
  ---@param key string
  ---@param value any
  ---@return boolean
  function store.set_record(key, value)
    return host.save(id, true, key, value)
  end

  --- Returns whether records can be set. It turns false when the run is rewound, edited or changed from the console,
  --- and true again with a restart or `store.begin_attempt`.
  ---@return boolean
  function store.keeps_records()
    return host.keeps_records()
  end

  --- Lets records be set again. Call it when your game starts over without `game.restart`, at a point where nothing
  --- that happened earlier can help the player.
  --- Not at file level.
  function store.begin_attempt()
    host.begin_attempt()
  end

  return store
end

return { for_package = for_package }

local host = require("host")

---@param id string
---@return table
local function for_package(id)
  --- The package's saved data, which no other package can read. Values are what JSON can hold. `moonrail run` and
  --- replays read it and never write the player's files.
  local store = {}

  --- A new copy of what is saved under `key`.
  ---@param key string
  ---@return any
  function store.get(key)
    return host.saved(id, false, key)
  end

  --- Nil removes it.
  ---@param key string
  ---@param value any
  function store.set(key, value)
    host.save(id, false, key, value)
  end

  ---@return string[]
  function store.keys()
    return host.saved_keys(id, false)
  end

  --- Like `get`, for scores and wins. Each set of mods has records of its own.
  ---@param key string
  ---@return any
  function store.get_record(key)
    return host.saved(id, true, key)
  end

  --- Like `set`, unless `keeps_records` is false: then it does nothing. Returns whether the record was set.
  ---@param key string
  ---@param value any
  ---@return boolean
  function store.set_record(key, value)
    return host.save(id, true, key, value)
  end

  --- False once the run has been rewound, edited or changed from the console, until `begin_attempt`.
  ---@return boolean
  function store.keeps_records()
    return host.keeps_records()
  end

  --- Lets records count again. Call it where a game starts over without `game.restart`, and nothing that happened
  --- before can help the player.
  function store.begin_attempt()
    host.begin_attempt()
  end

  return store
end

return { for_package = for_package }

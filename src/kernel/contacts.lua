-- Every `contact` gets its `separate`. Where one side is destroyed, the event comes first, while both still exist.

local handover = require("handover")
local host = require("host")

local contacts = {}

--- Ends every contact of these entities.
---@param entities any[]
function contacts.separate(entities)
  for _, entity in ipairs(entities) do
    local a, b = host.end_contact(entity)
    while a do
      handover.dispatch("separate", nil, a, b)
      a, b = host.end_contact(entity)
    end
  end
end

--- A binding that destroys colliders does nothing while any of its entities has a contact, and returns those entities.
---@param module table<string, function>
---@param name string
local function separate_before(module, name)
  local destroy = module[name]
  module[name] = function(subject, options)
    local touching = destroy(subject, options)
    while touching do
      contacts.separate(touching)
      if module == host.modules.Entity and not module.exists(subject) then
        return
      end
      touching = destroy(subject, options)
    end
  end
end

separate_before(host.modules.Entity, "destroy")
separate_before(host.modules.Entity, "set_collider")
separate_before(host.modules.Entity, "set_parent")
separate_before(host.modules.world, "clear")
separate_before(host.modules.world, "confine_all")
separate_before(host.modules.world, "destroy_all")

return contacts

-- The force in each beam, read from its joints.

local forces = {}

---@param member Member
local function measure(member)
  local ends, ties, holds, strengths = member.ends, member.ties, member.holds, member.strengths
  -- A member in tension pulls each end toward the other.
  local along = vector.normalize(ends[2]:position() - ends[1]:position())
  if #ties == 1 then
    member.force = vector.dot(ties[1]:force(), along)
  else
    -- The mean of the two leaves out the bar's own weight.
    member.force = vector.dot(ties[1]:force() - ties[2]:force(), along) / 2
  end
  local first, second = vector.magnitude(holds[1]:force()), vector.magnitude(holds[2]:force())
  member.stress = math.max(first / strengths[1], second / strengths[2])
end

--- Brings each member's `force` and `stress` up to date.
---@param members Member[]
---@return number stress The highest.
function forces.measure(members)
  local highest = 0
  for _, member in ipairs(members) do
    if not member.broken then
      measure(member)
      highest = math.max(highest, member.stress)
    end
  end
  return highest
end

return forces

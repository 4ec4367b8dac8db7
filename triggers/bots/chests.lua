-- Empties every chest in both mazes, and leaves each by its far end:
--     wend demo --run bots/chests.lua

---@type integer
local gold = 0

local function open_chest()
  wend.send("open chest")
  local found = assert(wend.wait([[^(?:You open the chest and find|你打开宝箱，得到) (\d+)]], 30),
                       "the chest did not open")
  gold = gold + tonumber(found[1])
end

---@param gate string where the game draws the maze
---@param far_end string
local function plunder(gate, far_end)
  wend.context.drop("maze")
  assert(wend.walk(gate))
  -- The diagram follows the room. Once read, its cells are temporary rooms with tags.
  if #wend.map.rooms({tag = "chest"}) == 0 then
    assert(wend.wait({event = "maze"}, 30), "no maze was drawn")
  end
  assert(wend.tour("tag:chest", open_chest, far_end))
end

wend.wait({event = "room"})
plunder("garden", "pavilion")
plunder("mine", "grotto")
print(("The chests held %d gold."):format(gold))

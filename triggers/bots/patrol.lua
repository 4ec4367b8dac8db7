-- Searches the streets until it meets the wandering pedlar:
--     wend demo --run bots/patrol.lua

---@type string[]
local DISTRICTS = {"town", "river"}

---@param room wend.Here
---@return wend.Here? room this one, if he is in it
local function with_pedlar(room)
  for _, thing in ipairs(room.things) do
    if thing:find("pedlar", 1, true) then return room end
  end
end

---He may slip behind us, so one round is not always enough.
---@return wend.Here
local function search()
  while true do
    for _, district in ipairs(DISTRICTS) do
      local found = assert(wend.tour(district, with_pedlar))
      if found ~= true then return found end
    end
  end
end

wend.wait({event = "room"})
-- He never goes indoors, so neither do we.
wend.context.require({key = "outdoor"}, {set = "patrol"})
local room = search()
wend.context.drop("patrol")
wend.context.marker("pedlar", room.key, {seconds = 60})
print(("The pedlar is at %s (%s)."):format(room.name, room.key))

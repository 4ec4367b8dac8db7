-- The functions that wait more than once. Each is declared in a module's table, with no C function.

---@type table<string, function>, string
local core, BLOCKER_EVENT = ...
---@type table<string, any>
local wend = wend
local BUSY_REST = 0.5

---@param fn fun()
---@return table
local function on_leaving(fn)
  return setmetatable({}, {__close = fn})
end

---@param value any
---@param kind string
---@param name string
local function check(value, kind, name)
  if type(value) ~= kind and not (kind == "string" and type(value) == "number") then
    error(("%s must be a %s, not %s"):format(name, kind, type(value)))
  end
end

---Gives a function that tells how many of the seconds are left.
---@param seconds? number
---@return fun(): number?
local function countdown(seconds)
  local due = seconds and wend.now() + seconds
  return function() return due and math.max(due - wend.now(), 0) end
end

---@type {command: string, answer: string}?
local sentinel
local tokens = 0

function wend.sentinel(command, answer)
  check(command, "string", "the command")
  wend.match(answer, "")
  sentinel = {command = command, answer = answer}
end

---@return string pattern
local function send_sentinel()
  if not sentinel then error("name this game's sentinel first, with wend.sentinel") end
  tokens = tokens + 1
  local token = ("w%dx"):format(tokens)
  wend.send((sentinel.command:gsub("%%s", token)))
  return (sentinel.answer:gsub("%%s", token))
end

function wend.sync(seconds)
  return wend.wait(send_sentinel(), seconds) and true
end

function wend.collect(command, seconds)
  local left, lines, ending = countdown(seconds), {}, {event = "prompt"}
  -- The output lies between two sentinels, so no earlier command's is mistaken for it.
  local opening = sentinel and send_sentinel()
  wend.send(command)
  if opening then
    ending = send_sentinel()
    if not wend.wait(opening, left()) then return nil end
  end
  local _ <close> = wend.on("line", function(line) lines[#lines + 1] = line.text end)
  if not wend.wait(ending, left()) then return nil end
  if opening and lines[#lines] == wend.line() then lines[#lines] = nil end
  return lines
end

function wend.until_free(command, busy, seconds)
  local left = countdown(seconds)
  while left() ~= 0 do
    local is_busy = false
    local _ <close> = wend.trigger(busy, function() is_busy = true end)
    local lines = wend.collect(command, left())
    if not (lines and is_busy) then return lines end
    wend.sleep(math.min(BUSY_REST, left() or BUSY_REST))
  end
  return nil
end

local holds = {walk = -1, count = 0}

---Pauses the walk until the value is closed, and all others like it.
---@return table
local function hold()
  local walk = core.walk_number()
  if holds.walk ~= walk then holds = {walk = walk, count = 0} end
  local these = holds
  these.count = these.count + 1
  wend.pause()
  return on_leaving(function()
    these.count = these.count - 1
    if these.count == 0 and core.walk_number() == walk then wend.resume() end
  end)
end

function wend.walk(target)
  check(target, "string", "the target")
  local report = wend.wait({event = "walk", number = core.start_walk(nil, target)})
  if report.result == "arrived" then return true end
  return nil, report.reason
end

function wend.tour(set, fn, finish)
  check(set, "string", "the set")
  local wanted, reached, report = {}, {}, nil
  if fn ~= nil then
    check(fn, "function", "fn")
    for _, key in ipairs(core.tour_stops(set)) do wanted[key] = true end
  end
  local function enter(room)
    if not wanted[room.key] then return end
    wanted[room.key] = nil
    reached[#reached + 1] = room
  end
  local ending = {event = "walk", number = core.start_walk(set, finish)}
  local _ <close> = wend.on(ending, function(fields) report = fields end)
  local _ <close> = wend.on("room", enter)
  enter(wend.room())
  while reached[1] or not report do
    if reached[1] then
      local _ <close> = hold()
      local found = fn(table.remove(reached, 1))
      if found then
        if core.walk_number() == ending.number then wend.stop() end
        return found
      end
    else
      wend.wait({ending, {event = "room"}})
    end
  end
  if report.result == "arrived" then return true, report.unvisited end
  return nil, report.reason
end

function wend.explore(limits)
  local report = wend.wait({event = "walk", number = core.start_exploring(limits)})
  if report.result == "arrived" then return true, report.reason, report.unvisited end
  return nil, report.reason
end

function wend.handle(name, fn)
  check(fn, "function", "fn")
  return core.handle_exit(name, function(exit)
    exit.words = {}
    for word in exit.command:match("#[^ &]*([^&]*)"):gmatch("%S+") do
      exit.words[#exit.words + 1] = word
    end
    local walk, result = core.walk_number(), false
    local _ <close> = hold()
    -- A handler that fails gives the exit up.
    local _ <close> = on_leaving(function()
      if result ~= nil and core.walk_number() == walk and wend.room().key ~= exit.to then
        wend.call("step", result and "done" or "blocked")
      end
    end)
    result = fn(exit)
  end)
end

function wend.blocker(fn)
  check(fn, "function", "fn")
  return wend.on(BLOCKER_EVENT, function(link)
    local _ <close> = hold()
    if fn(link) then core.unban(link.from, link.to) end
  end)
end

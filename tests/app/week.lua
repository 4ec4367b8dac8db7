-- Runs errands. Whatever it names is named afresh each time, as a careless author would.
local places = {"inn", "cellar", "temple", "library", "market", "stable", "court", "quay",
                "shrine", "garden", "pavilion", "hollow"}
math.randomseed(1)

local function count(name)
    wend.store.set(name, wend.store.get(name, 0) + 1)
end

wend.trigger("^(\\S[^']*) gossips, '", function() count("gossip") end)
wend.every(300, function()
    if wend.connected() then wend.send("score") end
end)

local function errand(number)
    local name = "errand" .. number
    wend.trigger("^Nobody says " .. name .. " (\\d+)", function() end)
    wend.after(1000, function() error("a cancelled task's timer has fired") end)
    assert(wend.command("#variable %1 open", name))
    assert(wend.command("#delay %1 {#unvariable %1} 200", name))
    assert(wend.command("#for 100 {#tag %1 1;#temp marker %1 inn;#block well kiln}", name))
    assert(wend.command("#for 100 {#into %1 {#avoid peak}}", name))
    if wend.walk(places[math.random(#places)]) then count("arrivals") end
    wend.wait("^Never said", 5)
end

for number = 1, math.maxinteger do
    if wend.connected() then
        local task = wend.spawn(errand, number)
        wend.sleep(120)
        wend.cancel(task)
    else
        wend.wait({event = "connected"})
    end
end

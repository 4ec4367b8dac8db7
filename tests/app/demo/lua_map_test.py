"""wend.map, wend.context and wend.plan, on the practice world's map."""
from endtoend import EndToEnd

PRELUDE = """
local map, context, plan = wend.map, wend.context, wend.plan
local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = key .. "=" .. show(item) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local function same(a, b) if show(a) ~= show(b) then error(show(a) .. " is not " .. show(b), 2) end end
local function refused(cause, ...)
  local ok, message = pcall(...)
  if ok or not message:find(cause, 1, true) then error(cause .. "? " .. show(message), 2) end
end
local function way(...)
  local route, commands = plan.nearest(...), {}
  for i, step in ipairs(route and route.steps or {}) do commands[i] = step.command end
  return route and table.concat(commands, " ")
end
wend.wait({event = "room"})
""".replace("\n", " ")


class LuaMap(EndToEnd):
    def check(self, code):
        script = self.file("check.lua", PRELUDE + code + "print('passed') wend.quit()")
        client = self.client("demo", "--run", script)
        self.assertEqual(client.end(), 0, client.all("error"))
        self.assertIn("passed", [notice["text"] for notice in client.all("notice")], client.all("error"))

    def test_rooms_are_read(self):
        self.check("""
            same(map.room().key, "square")
            same({map.room("yard").name, map.room("yard").tags}, {"Drill Yard", {outdoor = 1}})
            same(map.room("cliff").exits[2],
                 {command = "nw", to = "peak", cost = 1, conditions = {{key = "climb", value = 30}}})
            same(map.room("garden").exits[1].to, nil)
            same(select(2, map.room("East Street")):match("^2 rooms"), "2 rooms")
            same({#map.rooms({group = "inn"}), #map.rooms({group = "river", tag = "outdoor"})}, {5, 3})
            same(map.entrances("cellar"), {"kitchen"})
            same({#select(2, map.exits("square")), #select(2, map.exits("inn"))}, {4, 0})
            same({map.find("EAST STR", 1)},
                 {{{key = "east-street-1", field = "name", text = "East Street", cost = 1}}, 2})
        """)

    def test_edits_are_undone_one_by_one(self):
        self.check("""
            local states = {}
            local function state()
              local all = {map.records("marker")}
              for _, key in ipairs(map.rooms()) do all[key] = map.room(key) end
              return show(all)
            end
            local function edit(fn, ...)
              states[#states + 1] = state()
              fn(...)
              assert(state() ~= states[#states])
            end
            local vault = {key = "a;#quit {$x", name = "%1|密室", group = "g", description = "d", note = "n",
              game_id = "7", x = 1, y = -2, z = 3, tags = {dark = 2}, data = {owner = "me"}, exits = {
              {command = "pull&u", compound = true, to = "inn", cost = 4, opener = "open", door = true,
               conditions = {{key = "heavy", value = 1, negated = true}}}}}
            edit(map.put_room, vault)
            same(map.room(vault.key), vault)
            edit(map.put_exit, "inn", {command = "north", to = vault.key})
            same({#map.room("inn").exits, way(vault.key)}, {3, "w w s north"})
            edit(map.remove_exit, "inn", "u")
            edit(map.merge, "kitchen", "cellar")
            same(map.record("marker", "cellar").room, "kitchen")
            edit(map.delete, vault.key)
            edit(map.remove_record, "marker", "inn")
            for i = #states, 1, -1 do assert(map.undo()) same(state(), states[i]) end
            same(map.room(map.new_key()), nil)
        """)

    def test_every_kind_of_record_comes_back_as_it_was_put(self):
        self.check("""
            local text = {key = "k", group = "g", description = "unusual", message = "m"}
            local function with(fields) for k, v in pairs(text) do fields[k] = v end return fields end
            for kind, record in pairs({
              marker = with({room = "inn"}), route = with({rooms = {"well", "inn"}}),
              trace = with({rooms = {"inn"}}),
              region = with({items = {{name = "inn", is_group = true}, {name = "cellar", negated = true}}}),
              variable = {key = "k", value = "unusual", group = "", description = ""},
              landmark = {room = "inn", type = "t", value = "unusual", group = "", description = ""},
              snapshot = {room = "inn", type = "t", value = "unusual", group = "", time = 5, count = 2},
              info = {name = "unusual", time = 9, description = ""},
              shortcut = {key = "k", group = "", description = "unusual", command = "a&b", compound = true,
                cost = 3, room = "inn", conditions = {{key = "a", value = 2}},
                room_conditions = {{key = "b", value = 1}}},
            }) do
              map.put_record(kind, record)
              same({map.record(kind, record), map.records(kind, "UNUSUAL")}, {record, {record}})
              if kind == "region" then same(#map.members(kind, "k"), 4) end
              same({map.remove_record(kind, record), map.remove_record(kind, record)}, {true, false})
            end
        """)

    def test_every_kind_of_entry_changes_the_route_until_its_set_is_dropped(self):
        self.check("""
            local lease = {set = "trial"}
            local function trial(kind, target, wanted, ...)
              local before = {pcall(way, target)}
              context[kind](...)
              same({way(target) or false, context.entries(kind)[1].set}, {wanted, "trial"})
              context.drop("trial")
              same({{pcall(way, target)}, context.entries(kind)}, {before, {}})
            end
            trial("tag", "quay", "ride quay*", "ride", 1, lease)
            trial("require", "cellar", false, {key = "outdoor"}, lease)
            trial("room", "cellar", "w w s d", {key = "inn", exits = {{command = "d", to = "cellar"}}}, lease)
            trial("path", "drill-yard", "dig", "here", {command = "dig", to = "yard"}, lease)
            trial("marker", "yard", "ne", "yard", "library", lease)
            trial("shortcut", "inn", "fly", {command = "fly", to = "inn"}, {{key = "outdoor"}}, lease)
            trial("allow", "inn", false, {"square", "West Street"}, lease)
            trial("avoid", "market", "sw s e", "south-street", lease)
            trial("block", "market", "sw s e", "here", "south-street", lease)
            trial("cost", "market", "sw s e", "s", 9, "south-street", lease)
        """)

    def test_entries_expire_and_are_removed(self):
        self.check("""
            context.tag("climb", 10)
            context.tag("climb", 30, {seconds = 0.05})
            same(context.entries("tag"), {{name = "climb", value = 30, seconds = 0.05}})
            wend.sleep(0.06)
            same(context.value("climb"), 10)
            context.avoid({"inn", "well"})
            same({context.remove("avoid", {to = "inn"}), context.entries("avoid")}, {true, {{to = "well"}}})
            context.clear()
            same({context.remove("avoid"), context.value("climb")}, {false, 0})
        """)

    def test_a_far_route_ends_in_runs(self):
        self.check("""
            local route = plan.nearest("tower:0,0,1000005", {from = "tower:0,0,5"})
            same(route.to, "tower:0,0,1000005")
            same(route.beyond, {{command = "up", count = 1000000 - #route.steps}})
        """)

    def test_the_planner(self):
        self.check("""
            same(plan.nearest({"inn", "library"}), {from = "square", to = "library", cost = 1,
                 unvisited = {"inn"}, steps = {{command = "ne", to = "library", cost = 1}}})
            same(way("cellar", {from = {"well", "inn"}}), "w d")
            same({way("inn", {max_total = 2}), way("shrine", {max_step = 4})}, {})
            same(way("inn", {commands = {"w"}}), nil)
            context.tag("ride")
            same(way("quay", {shortcuts = false}), "s s s s")
            wend.command("#set shortcuts off")
            same({way("quay"), way("quay", {shortcuts = true})}, {"s s s s", "ride quay*"})
            local targets = {"cellar", "pavilion", "library", "inn"}
            local tour, ordered = plan.tour(targets, {finish = "kitchen"}), plan.in_order(targets)
            same({tour.cost, tour.to, tour.unvisited}, {8, "kitchen", {"pavilion"}})
            same({ordered.cost, ordered.to, ordered.unvisited}, {15, "inn", {"pavilion"}})
            same(plan.dilate("cellar", 2), {"cellar", "kitchen", "inn"})
            same(plan.explain("inn"), nil)
            assert(plan.explain("bamboo-1"):find("needs tag sect"))
        """)

    def test_mistakes_are_named_and_change_nothing(self):
        self.check("""
            refused("compound = true", context.path, "here", {command = "n&quit", to = "inn"})
            refused("compound = true", map.put_exit, "here", {command = "#x", to = "inn"})
            refused("compound = true", map.put_record, "shortcut", {key = "k", command = "a、b", room = "inn"})
            refused("no field 'second'", context.tag, "a", 1, {second = 1})
            refused("no field 'rooms'", map.put_record, "marker", {key = "k", rooms = {}})
            refused("key is missing", map.put_room, {name = "x"})
            refused("not UTF-8", map.put_room, {key = "a\\0b"})
            refused("cost must be at least 0", map.put_exit, "here", {command = "x", cost = -1})
            refused("a tag must be a whole number", map.put_room, {key = "inn", tags = {a = 0.5}})
            refused("did you mean", context.avoid, {"well", "celar"})
            refused("1..n", plan.nearest, {to = "inn"})
            refused("one room", plan.tour, "inn", {from = "East Street"})
            refused("no field 'from'", plan.dilate, "inn", 1, {from = "well"})
            refused("the kinds are", map.records, "door")
            refused("has no name", context.remove, "block", {name = "x"})
            same({context.entries("avoid"), context.entries("path")}, {{}, {}})
            same(map.room("inn").name, "The Heron Inn")
            context.room({key = "tent"})
            refused("temporary", map.put_exit, "here", {command = "x", to = "tent"})
        """)

---@meta
-- Generated from the tables in src/script.

---@class wend
wend = {}

---Sends one command to the game, as it is.
---@param text string
function wend.send(text) end

---Names a harmless command and the pattern of its answer. Each %s in both is a fresh token.
---@param command string
---@param answer string
function wend.sentinel(command, answer) end

---Waits until the game has answered all that was sent, by the sentinel. Nil on time-out.
---@param seconds? number
---@return boolean? ok
function wend.sync(seconds) end

---Sends a command and gives its output: up to the sentinel's answer, or with no sentinel up to the next prompt. Nil on time-out.
---@param command string
---@param seconds? number
---@return string[]? lines
function wend.collect(command, seconds) end

---Repeats a command twice a second until no line of its output matches `busy`, and gives that output. Nil on time-out.
---@param command string
---@param busy string
---@param seconds? number
---@return string[]? lines
function wend.until_free(command, busy, seconds) end

---Whether the game is connected.
---@return boolean connected
function wend.connected() end

wend.gmcp = {}

---Sends a GMCP message.
---@param package string
---@param data? any
---@return boolean? ok
---@return string? reason
function wend.gmcp.send(package, data) end

---The latest message's data.
---@param package string
---@return any data
function wend.gmcp.get(package) end

wend.msdp = {}

---Sends an MSDP command.
---@param variable string
---@param value string
---@return boolean? ok
---@return string? reason
function wend.msdp.send(variable, value) end

---The latest value reported.
---@param variable string
---@return any value
function wend.msdp.get(variable) end

---Waits for a line that matches a pattern, or an event, or the first of a list of those. Gives the captures or the event's fields, and the place in the list; nil on time-out.
---@param what string|wend.Filter|(string|wend.Filter)[]
---@param seconds? number
---@return table? found
---@return integer? which
function wend.wait(what, seconds) end

---Waits for a time.
---@param seconds number
function wend.sleep(seconds) end

---Calls fn once, later.
---@param seconds number
---@param fn fun()
---@return wend.Handle timer
function wend.after(seconds, fn) end

---Calls fn again and again.
---@param seconds number
---@param fn fun()
---@return wend.Handle timer
function wend.every(seconds, fn) end

---The world's clock, for measuring durations.
---@return number seconds
function wend.now() end

---A task, trigger, timer, alias or handler. As a `<close>` variable it lasts for its block.
---@class wend.Handle
---@field cancel fun(self: wend.Handle)
---@field active fun(self: wend.Handle): boolean
---@field join fun(self: wend.Handle, seconds?: number): any

---Runs fn(...) as a new task, which starts as soon as this one waits or ends.
---@param fn function
---@param ... any
---@return wend.Handle task
function wend.spawn(fn, ...) end

---Removes a trigger or timer, or ends a task with its walk and all that it started.
---@param handle wend.Handle
function wend.cancel(handle) end

---Waits for a task. Gives true and its results; nil and why it failed; or nil on time-out.
---@param task wend.Handle
---@param seconds? number
---@return boolean? ok
---@return any ...
function wend.join(task, seconds) end

---Colours read "default", "red", "bright red", "208" or "#ff8700".
---@class wend.Style
---@field foreground string
---@field background string
---@field bold boolean
---@field dim boolean
---@field italic boolean
---@field underline boolean
---@field blink boolean
---@field reverse boolean
---@field strike boolean

---Calls fn for each line or prompt that matches, in turn with the #actions: lower priorities first, 5 by default. Captures go by number and by name; [0] is the whole match.
---@param pattern string
---@param fn fun(captures: table)
---@param options? {priority?: number, once?: boolean}
---@return wend.Handle trigger
function wend.trigger(pattern, fn, options) end

---Tries a PCRE2 pattern on any text.
---@param pattern string
---@param text string
---@return table? captures
function wend.match(pattern, text) end

---The latest line that a Lua trigger or wait matched.
---@return string text
function wend.line() end

---The style in that line at a position as string.find counts them, or where a text starts.
---@param where integer|string
---@return wend.Style? style
function wend.colour(where) end

---A room as the game showed it. It has no key while the position is unsure.
---@class wend.Here
---@field key? string
---@field name string
---@field exits string[]
---@field things string[]

---`words` are those that follow the name.
---@class wend.ScriptedExit
---@field command string
---@field words string[]
---@field from string
---@field to string

---The room last shown, and what is in it.
---@return wend.Here room
function wend.room() end

---Walks as #walk does, and waits for the walk's end.
---@param target string
---@return boolean? arrived
---@return string? reason
function wend.walk(target) end

---Tours as #tour does, and pauses to call fn in each room of the set. If fn returns a true value the tour ends there and gives it. Else: true and the unvisited keys, or nil and why.
---@param set string
---@param fn? fun(room: wend.Here): any
---@param finish? string
---@return any result
---@return string|string[] detail
function wend.tour(set, fn, finish) end

---Ends the walk.
function wend.stop() end

---Holds the walk, as for a fight.
function wend.pause() end

---Goes on with a paused walk.
function wend.resume() end

---Where the walk is going; nil if there is none.
---@return string? target
function wend.walking() end

---Takes over the scripted exits whose command is #name. Afterwards the walk waits to see the far room; if fn returns true it looks at once, and if false it gives the exit up.
---@param name string
---@param fn fun(exit: wend.ScriptedExit): boolean?
---@return wend.Handle handler
function wend.handle(name, fn) end

---Pauses a walk that is blocked, and calls fn. If that returns true the ban is lifted and the step is tried again; otherwise the walk looks for another way.
---@param fn fun(link: {from: string, to: string}): boolean?
---@return wend.Handle handler
function wend.blocker(fn) end

---A room of the map. Changing the table does not change the map.
---@class wend.MapRoom
---@field key string
---@field name? string
---@field group? string
---@field description? string
---@field note? string
---@field game_id? string
---@field tags? table<string, integer>
---@field data? table<string, string>
---@field exits? wend.Exit[]
---@field x? integer
---@field y? integer
---@field z? integer
---@field temporary? boolean

---`to` is a key, or nil if unmapped. Only with `compound` may the command be several, or scripted.
---@class wend.Exit
---@field command string
---@field compound? boolean
---@field to? string
---@field cost? integer
---@field conditions? wend.Condition[]
---@field opener? string
---@field guessed? boolean
---@field door? boolean
---@field hidden? boolean
---@field by_hand? boolean
---@field stale? boolean

---Holds when the tag is at least `value`, 1 by default, unless negated.
---@class wend.Condition
---@field key string
---@field value? integer
---@field negated? boolean

---Each field that is given must match whole.
---@class wend.RoomFilter
---@field name? string
---@field group? string
---@field tag? string
---@field game_id? string

---The field that holds the text, and the cost of the way there if there is one.
---@class wend.Found
---@field key string
---@field field string
---@field text string
---@field cost? integer

wend.map = {}

---A copy of a stored or temporary room. A place is a key, a marker, a name or `here`.
---@param place? string
---@return wend.MapRoom? room
---@return string? reason
function wend.map.room(place) end

---Every stored or temporary room that fits.
---@param filter? wend.RoomFilter
---@return string[] keys
function wend.map.rooms(filter) end

---The ways out of a room, usable or not, with temporary paths.
---@param place? string
---@return wend.Exit[] exits
---@return wend.Exit[] shortcuts
function wend.map.exits(place) end

---The stored rooms with an exit to this one.
---@param place string
---@return string[] keys
function wend.map.entrances(place) end

---As `#map find`: the nearest rooms that hold the text, 20 by default.
---@param text string
---@param most? integer
---@return wend.Found[] found
---@return integer total
function wend.map.find(text, most) end

---A key that no room has.
---@return string key
function wend.map.new_key() end

---Stores a room, in place of all of the one with its key.
---@param room wend.MapRoom
function wend.map.put_room(room) end

---Stores an exit, in place of one that sends the same.
---@param place string
---@param exit wend.Exit
function wend.map.put_exit(place, exit) end

---As `#map remove exit`.
---@param place string
---@param command string
---@return boolean? done
---@return string? reason
function wend.map.remove_exit(place, command) end

---As `#map delete`.
---@param place string
---@return boolean? done
---@return string? reason
function wend.map.delete(place) end

---As `#map merge`.
---@param kept string
---@param gone string
---@return boolean? done
---@return string? reason
function wend.map.merge(kept, gone) end

---As `#map undo`. Each call that edits the map is one change.
---@return boolean? done
---@return string? reason
function wend.map.undo() end

---Each kind has the fields that `#map set` gives it.
---@class wend.Record
---@field key? string
---@field name? string
---@field room? string
---@field group? string
---@field description? string
---@field message? string
---@field type? string
---@field value? string
---@field command? string
---@field compound? boolean
---@field conditions? wend.Condition[]
---@field room_conditions? wend.Condition[]
---@field rooms? string[]
---@field items? wend.RegionItem[]
---@field cost? integer
---@field time? integer
---@field count? integer

---Adds a room or a group to a region, or takes it out again.
---@class wend.RegionItem
---@field name string
---@field is_group? boolean
---@field negated? boolean

---Each marker, route, trace, region, shortcut, landmark, variable, snapshot or info that holds the text.
---@param kind string
---@param text? string
---@return wend.Record[] records
function wend.map.records(kind, text) end

---One record, by its key or by a table of the fields that identify it.
---@param kind string
---@param identity? string|wend.Record
---@return wend.Record? record
function wend.map.record(kind, identity) end

---The rooms of a route, trace or region.
---@param kind string
---@param key string
---@return string[] keys
function wend.map.members(kind, key) end

---Stores a record, in place of all of the one that it identifies.
---@param kind string
---@param record wend.Record
function wend.map.put_record(kind, record) end

---Removes a record.
---@param kind string
---@param identity? string|wend.Record
---@return boolean removed
function wend.map.remove_record(kind, identity) end

---How long an entry lasts, and its set. Without one it lasts for good.
---@class wend.Lease
---@field seconds? number
---@field set? string

---An entry's one room is `to`, a cost's command is `name`, and `seconds` is the time left.
---@class wend.Entry
---@field name? string
---@field from? string
---@field to? string
---@field value? integer
---@field negated? boolean
---@field command? string
---@field cost? integer
---@field conditions? wend.Condition[]
---@field room_conditions? wend.Condition[]
---@field seconds? number
---@field set? string

---Each field that is given must agree.
---@class wend.EntryFilter
---@field name? string
---@field from? string
---@field to? string

wend.context = {}

---Sets a tag, to 1 by default.
---@param name string
---@param value? integer
---@param lease? wend.Lease
function wend.context.tag(name, value, lease) end

---A tag's value; 0 if it is not set.
---@param name string
---@return integer value
function wend.context.value(name) end

---Routes enter only rooms whose own tags meet the condition.
---@param condition wend.Condition
---@param lease? wend.Lease
function wend.context.require(condition, lease) end

---A temporary room, which shadows a stored one with its key.
---@param room wend.MapRoom
---@param lease? wend.Lease
function wend.context.room(room, lease) end

---A one-way link, over any exit with that command. Its `to` may be any place.
---@param from string
---@param exit wend.Exit
---@param lease? wend.Lease
function wend.context.path(from, exit, lease) end

---A temporary marker.
---@param name string
---@param place string
---@param lease? wend.Lease
function wend.context.marker(name, place, lease) end

---A way from every room that qualifies.
---@param exit wend.Exit
---@param room_conditions? wend.Condition[]
---@param lease? wend.Lease
function wend.context.shortcut(exit, room_conditions, lease) end

---Adds to the whitelist: while it has any room, routes enter no other.
---@param places string|string[]
---@param lease? wend.Lease
function wend.context.allow(places, lease) end

---Routes keep out of these rooms.
---@param places string|string[]
---@param lease? wend.Lease
function wend.context.avoid(places, lease) end

---Bans a link, one way.
---@param from string
---@param to string
---@param lease? wend.Lease
function wend.context.block(from, to, lease) end

---What a command costs, anywhere or into one room.
---@param command string
---@param cost integer
---@param to? string
---@param lease? wend.Lease
function wend.context.cost(command, cost, to, lease) end

---The entries in force, oldest first. A kind is named after the function that adds it.
---@param kind string
---@return wend.Entry[] entries
function wend.context.entries(kind) end

---Removes the entries of a kind that fit.
---@param kind string
---@param which? wend.EntryFilter
---@return boolean removed
function wend.context.remove(kind, which) end

---Removes every entry of a set.
---@param set string
function wend.context.drop(set) end

---Removes every entry.
function wend.context.clear() end

---By default a route starts here, within the limits of `#set`. Only `nearest` takes several starts.
---@class wend.PlanOptions
---@field from? string|string[]
---@field finish? string
---@field max_step? integer
---@field max_total? integer
---@field shortcuts? boolean
---@field commands? string[]

---Each step has its `command` as stored, `to` and `cost`. Past a thousand rooms of a lattice or grid, the rest is in `beyond`, as runs of `command` and `count`.
---@class wend.Route
---@field from string
---@field to string
---@field cost integer
---@field steps wend.Exit[]
---@field beyond? table[]
---@field unvisited string[]

wend.plan = {}

---The cheapest route to any of the targets. A name means every room that has it.
---@param targets string|string[]
---@param options? wend.PlanOptions
---@return wend.Route? route
function wend.plan.nearest(targets, options) end

---A short route through the targets, and on to `finish`; nil if it can take no step.
---@param targets string|string[]
---@param options? wend.PlanOptions
---@return wend.Route? route
function wend.plan.tour(targets, options) end

---A route to each target in turn, skipping those out of reach; nil if it can take no step.
---@param targets string|string[]
---@param options? wend.PlanOptions
---@return wend.Route? route
function wend.plan.in_order(targets, options) end

---What would open a way; nil if there is one.
---@param targets string|string[]
---@param options? wend.PlanOptions
---@return string? reason
function wend.plan.explain(targets, options) end

---The rooms within so many steps of these, nearest first, and these themselves.
---@param places string|string[]
---@param steps integer
---@param options? wend.PlanOptions
---@return string[] keys
function wend.plan.dilate(places, steps, options) end

---{x, y}, counted east and south from 0.
---@class wend.Cell
---@field [1] integer
---@field [2] integer

---`costs` are by glyph.
---@class wend.Grid
---@field shape string
---@field width integer
---@field height integer
---@field k number
---@field costs table<string, integer>

---`reuse` is an earlier route, of which most is kept if the goal has moved only a little.
---@class wend.GridOptions
---@field k? number
---@field avoid? wend.Cell[]
---@field reuse? wend.GridRoute

---`steps` are directions. It is known to be `cheapest` unless k is below 0.5 or it was reused.
---@class wend.GridRoute
---@field corners wend.Cell[]
---@field steps string[]
---@field cost integer
---@field expanded integer
---@field cheapest? boolean

wend.grid = {}

---The map's grids, in order.
---@return string[] names
function wend.grid.names() end

---A grid's shape, size, k and terrains.
---@param name string
---@return wend.Grid? grid
function wend.grid.info(name) end

---A cell's terrain and its cost, which is 0 for an obstacle. Nothing outside the grid.
---@param name string
---@param cell wend.Cell
---@return string? glyph
---@return integer? cost
function wend.grid.cell(name, cell) end

---The route between two cells. If there is none: nil, why, and the route to the nearest cell within reach.
---@param name string
---@param from wend.Cell
---@param to wend.Cell
---@param options? wend.GridOptions
---@return wend.GridRoute? route
---@return string? reason
---@return wend.GridRoute? nearest
function wend.grid.route(name, from, to, options) end

---As #grid new.
---@param name string
---@param width integer
---@param height integer
---@param shape? string
---@return boolean? done
---@return string? reason
function wend.grid.new(name, width, height, shape) end

---As #grid load.
---@param name string
---@param file string
---@return boolean? done
---@return string? reason
function wend.grid.load(name, file) end

---As #grid save.
---@param name string
---@param file string
---@return boolean? done
---@return string? reason
function wend.grid.save(name, file) end

---As #grid delete.
---@param name string
---@return boolean? done
---@return string? reason
function wend.grid.delete(name) end

---As #grid paint.
---@param name string
---@param glyph string
---@param corner wend.Cell
---@param opposite? wend.Cell
---@return boolean? done
---@return string? reason
function wend.grid.paint(name, glyph, corner, opposite) end

---As #grid terrain.
---@param name string
---@param glyph string
---@param cost integer
---@return boolean? done
---@return string? reason
function wend.grid.terrain(name, glyph, cost) end

---As #grid k.
---@param name string
---@param k number
---@return boolean? done
---@return string? reason
function wend.grid.set_k(name, k) end

---`walls` are the directions in which it is known to have no exit.
---@class wend.LatticeCell
---@field space string
---@field x integer
---@field y integer
---@field z integer
---@field walls string[]

wend.lattice = {}

---As #lattice.
---@param name string
---@param title string
---@param directions? string
---@return boolean? done
---@return string? reason
function wend.lattice.declare(name, title, directions) end

---As #unlattice.
---@param name string
---@return boolean? done
---@return string? reason
function wend.lattice.remove(name) end

---Where a room lies in its lattice or grid; nil if it is in neither.
---@param place? string
---@return wend.LatticeCell? cell
function wend.lattice.cell(place) end

---The key of a lattice's or grid's room, for wend.walk; nil outside a grid or on an obstacle.
---@param name string
---@param x integer
---@param y integer
---@param z? integer
---@return string? key
function wend.lattice.key(name, x, y, z) end

---The limits of #explore.
---@class wend.ExploreLimits
---@field area? string
---@field radius? integer
---@field steps? integer

---A room, how many steps away it is, and its score with each term.
---@class wend.Score
---@field key string
---@field distance integer
---@field total integer
---@field steps integer
---@field exits integer
---@field foes integer
---@field loot integer
---@field left integer

---Explores as #explore does, and waits for the end. Gives true, what is left and why, and the rooms that it is left in; or nil and why it failed.
---@param limits? wend.ExploreLimits
---@return boolean? ended
---@return string? remark
---@return string[]? unfinished
function wend.explore(limits) end

---As #explore why: the rooms most worth exploring, 8 by default.
---@param most? integer
---@return wend.Score[] best
function wend.scores(most) end

wend.sense = {}

---As #sense level.
---@param level integer
---@return boolean? done
---@return string? reason
function wend.sense.level(level) end

---As #sense monster.
---@param level integer
---@param place? string
---@return boolean? done
---@return string? reason
function wend.sense.monster(level, place) end

---As #sense boss.
---@param level integer
---@param place? string
---@return boolean? done
---@return string? reason
function wend.sense.boss(level, place) end

---As #sense loot.
---@param value integer
---@param place? string
---@return boolean? done
---@return string? reason
function wend.sense.loot(value, place) end

---As #sense nothing.
---@param place? string
---@return boolean? done
---@return string? reason
function wend.sense.nothing(place) end

---An event whose fields have these values, such as {event = "room", name = "Bank"}.
---@class wend.Filter
---@field event string
---@field [string] any

---Calls fn for each such event.
---@param event string|wend.Filter
---@param fn fun(fields: table)
---@return wend.Handle handler
function wend.on(event, fn) end

---Raises an event of your own in this world.
---@param event string
---@param fields? table
function wend.emit(event, fields) end

---Raises the event `message` in another open world, or with nil in all others.
---@param world string?
---@param topic string
---@param data? any
---@return boolean? ok
---@return string? reason
function wend.tell(world, topic, data) end

---This world's name.
---@return string name
function wend.world() end

---Runs text as if typed. The other arguments fill in %1, %2... and stay text, so pass what came from the game that way.
---@param text string
---@param ... string|number
---@return boolean? ok
---@return string? reason
function wend.command(text, ...) end

---Runs any #command with these arguments: wend.call("map here", key).
---@param name string
---@param ... string|number
---@return boolean? ok
---@return string? reason
function wend.call(name, ...) end

---Calls fn, with the rest of the command, in place of each command that starts with the word.
---@param name string
---@param fn fun(rest: string)
---@return wend.Handle alias
function wend.alias(name, fn) end

---The text of a #variable.
---@param name string
---@return string? text
function wend.variable(name) end

wend.store = {}

---A copy of what this world has stored under the name.
---@param name string
---@param default? any
---@return any value
function wend.store.get(name, default) end

---Stores a string, number, boolean or table for good; nil removes it.
---@param name string
---@param value any
function wend.store.set(name, value) end

---The names in use, in order.
---@return string[] names
function wend.store.names() end

---As #quit.
function wend.quit() end

---Reads a whole number such as 一百零五, 两万, 壹佰 or 42. Nil if the text is not one.
---@param text string
---@return integer? number
function wend.number(text) end

---Writes a whole number in Chinese.
---@param number integer
---@return string text
function wend.chinese(number) end

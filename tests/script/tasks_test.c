#include "bot.h"

#include "wend/session/setting.h"

#include <malloc.h>

#define BOT(name) g_autoptr(Probe)(name) = bot_attach(probe_new())

TEST(tasks, miss_no_line_of_one_read) {
    BOT(p);
    bot_run(p, "for _ = 1, 3 do print(wend.wait([[^(?<n>\\d)$]]).n) end");
    RECEIVE(p, "1\r\n2\r\n3\r\n4\r\n");
    EXPECT(p, "line:1|notice:1|line:2|notice:2|line:3|notice:3|line:4|");
}

TEST(tasks, wait_for_the_first_of_several_or_time_out) {
    BOT(p);
    bot_run(p, "repeat\n"
               "  local m, which = wend.wait({'^a', '^(a?b)', {event='gmcp', package='x.y'}}, 2)\n"
               "  print(which, m and (m[1] or m.data))\n"
               "until not m");
    RECEIVE(p, "b\r\nab\r\n" T_WILL_GMCP T_GMCP("Other 1") T_GMCP("X.Y 7"));
    EXPECT_LIKE(p, "line:b|notice:2 b|line:ab|notice:1 nil|gmcp:Other=1|gmcp:X.Y=7|notice:3 7|");
    probe_wait(p, 2 * SECOND - 1);
    EXPECT(p, "");
    probe_wait(p, 1);
    EXPECT(p, "notice:nil nil|");
}

TEST(tasks, miss_no_event_between_two_waits) {
    BOT(p);
    bot_run(p, "wend.spawn(function() wend.emit('a', {n=1}) wend.emit('b', {n=2}) end)\n"
               "print(wend.wait{event='a'}.n, wend.wait{event='b'}.n)");
    EXPECT(p, "notice:1 2|");
}

TEST(tasks, join_gives_results_failures_and_time_outs) {
    BOT(p);
    bot_run(p, "local t = wend.spawn(function(a) wend.sleep(2) return a, nil, 3 end, 'x')\n"
               "print(t:join(1)) print(t:join()) print(t:join())\n"
               "print(wend.spawn(function() assert(nil, 'no') end):join())\n"
               "t = wend.spawn(wend.sleep, 9) wend.after(1, function() t:cancel() end)\n"
               "print(t:join())");
    probe_wait(p, 5 * SECOND);
    EXPECT(p, "notice:nil|notice:true x nil 3|notice:true x nil 3|error:bot.lua:3: no|"
              "notice:nil bot.lua:3: no|notice:nil cancelled|");
}

TEST(tasks, cancel_takes_all_that_was_started) {
    BOT(p);
    bot_run(p, "t = wend.spawn(function()\n"
               "  local _ <close> = setmetatable({}, {__close = function() print 'closed' end})\n"
               "  wend.trigger('a', function() wend.sleep(1) print 'late' end)\n"
               "  wend.spawn(function() wend.every(1, print) end)\n"
               "  wend.alias('k', print) wend.wait('b') print 'b'\n"
               "end)");
    RECEIVE(p, "a\r\n");
    TYPE(p, "#lua collectgarbage() t:cancel();k");
    RECEIVE(p, "a\r\nb\r\n");
    probe_wait(p, 500 * SECOND);
    EXPECT(p, "line:a|notice:closed|sent:k|line:a|line:b|");
    g_assert_cmpint(session_deadline(p->session), ==, NEVER);
}

TEST(tasks, can_cancel_themselves) {
    BOT(p);
    bot_run(p, "t = wend.spawn(function() wend.after(1, print) t:cancel() print 'on' end)\n"
               "u = wend.spawn(function() wend.trigger('a', function() u:cancel() print 'on' end)\n"
               "  wend.wait('a') print 'woken' end)");
    RECEIVE(p, "a\r\na\r\n");
    probe_wait(p, 2 * SECOND);
    EXPECT(p, "line:a|line:a|");
}

TEST(tasks, an_error_names_its_place_and_ends_one_task) {
    BOT(p);
    bot_run(p, "wend.trigger('a', function()\n wend.walk() end)\n"
               "wend.trigger('b', function() wend.wait('(') end)\n"
               "wend.wait('c') coroutine.wrap(wend.sleep)(1)");
    RECEIVE(p, "a\r\nb\r\nc\r\na\r\n");
    EXPECT_LIKE(p,
                "line:a|error:bot.lua:2: the target must be a string, not nil|line:b|"
                "error:bot.lua:3: bad pattern {(}*|line:c|error:bot.lua:4: only a task can wait*|"
                "notice:fatal|line:a|error:bot.lua:2:*");
}

TEST(tasks, an_endless_loop_is_stopped) {
    static const char *const loops[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) "
        "end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    };
    BOT(p);
    session_set(p->session, "lua-limit", "0.02", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        bot_run(p, loops[i]);
        TYPE(p, "#lua 1 + 1");
        EXPECT_LIKE(p, "error:bot.lua:1: stopped after 0.02 s*|notice:2|");
    }
}

TEST(tasks, triggers_take_their_turn_among_actions) {
    BOT(p);
    TYPE(p, "#action {^x} {#showme action}");
    bot_run(p, "wend.trigger('^x', function() print 'last' end, {priority = 9})\n"
               "wend.trigger('^x(y)?(z)', function(m) print(m[0], m[1], m[2]) end,\n"
               "  {priority = 1, once = true})");
    RECEIVE(p, "xz\r\nxz\r\n");
    EXPECT(p, "line:xz|notice:xz nil z|notice:action|notice:last|"
              "line:xz|notice:action|notice:last|");
}

TEST(tasks, see_colours) {
    BOT(p);
    bot_run(p, "wend.wait('★') local s = wend.colour('★')\n"
               "print(s.foreground, s.background, s.bold, wend.colour(1).foreground, "
               "wend.colour(#wend.line()).foreground, wend.colour(99))");
    RECEIVE(p, "中\x1b[1;91;43m★\x1b[38;2;1;2;3m文\r\n");
    EXPECT_LIKE(p, "*|notice:bright red yellow true default #010203 nil|");
}

TEST(tasks, game_text_stays_text) {
    BOT(p);
    TYPE(p, "#action {^(.*)!} {#lua {print(...)}}");
    bot_run(p, "local t = wend.wait('^(.*)!')[1]\n"
               "wend.command('say %1', t) wend.call('var', 'v', t) print(wend.variable 'v')\n"
               "wend.call('action', t, 'x') print '\\27[2J'");
    RECEIVE(p, "};#quit;{$v!\r\n");
    EXPECT_LIKE(p, "*|notice:};#quit;{$v|notice:};#quit;{$v|error:bot.lua:3: *brace*|notice:[2J|"
                   "sent:say };#quit;{$v|");
    g_assert_cmpuint(p->quits, ==, 0);
}

TEST(tasks, aliases_run_in_order_and_loops_end) {
    BOT(p);
    bot_run(p, "wend.alias('k', function(rest) wend.send('kill ' .. rest) end)\n"
               "wend.alias('loop', function() wend.command 'loop' end)");
    TYPE(p, "k big rat;look;loop");
    EXPECT_LIKE(p, "sent:kill big rat|sent:look|error:bot.lua:2: alias loop: loop*");
}

TEST(tasks, speak_gmcp_and_msdp) {
    BOT(p);
    bot_run(p, "print(wend.gmcp.send 'A') wend.wait{event = 'msdp', variable = 'HP'}\n"
               "print(wend.msdp.get 'hp', wend.gmcp.get('char.vitals').hp[2])\n"
               "wend.gmcp.send('A.B', {x = {1, 'y'}}) wend.msdp.send('REPORT', 'HP')");
    RECEIVE(p, T_WILL_GMCP T_GMCP("Char.Vitals {\"hp\":[1,2]}") "\xff\xfb\x45\xff\xfa\x45\1HP\2"
                                                                "9\xff\xf0");
    EXPECT_LIKE(p, "notice:nil not sent*|notice:9 2|");
    g_assert_nonnull(memmem(p->written->str, p->written->len, "A.B {\"x\":[1,\"y\"]}", 17));
    g_assert_nonnull(memmem(p->written->str, p->written->len, "\1REPORT\2HP", 10));
}

TEST(tasks, collect_between_sentinels) {
    BOT(p);
    bot_run(p, "wend.sentinel('echo %s', '^%s$')\n"
               "print(table.concat(wend.collect 'i', '+')) print(wend.sync(1))");
    EXPECT(p, "sent:echo w1x|sent:i|sent:echo w2x|");
    RECEIVE(p, "older\r\nw1x\r\nsword\r\nbread\r\nw2x\r\nlater\r\n");
    probe_wait(p, SECOND);
    EXPECT_LIKE(p, "*|notice:sword+bread|line:later|sent:echo w3x|notice:nil|");
}

TEST(tasks, repeat_until_free) {
    BOT(p);
    bot_run(p, "print(wend.until_free('dig', '^Busy')[1])");
    RECEIVE(p, "Busy.\r\n> " T_GA);
    probe_wait(p, SECOND);
    RECEIVE(p, "Gold!\r\n> " T_GA);
    EXPECT(p, "sent:dig|line:Busy.|prompt:> |sent:dig|line:Gold!|prompt:> |notice:Gold!|");
}

TEST(tasks, reload_swaps_scripts_unless_one_is_broken) {
    BOT(p);
    bot_run(p, "old = 1 wend.trigger('a', function() print 'old' end)");
    probe_add_file(p, "bot.lua", "\nif");
    TYPE(p, "#reload");
    RECEIVE(p, "a\r\n");
    EXPECT_LIKE(p, "error:not reloaded: bot.lua:2:*|line:a|notice:old|");
    probe_add_file(p, "bot.lua", "wend.trigger('a', function() print(old) end)");
    TYPE(p, "#lua wend.command '#reload'");
    TYPE(p, "#read bot.lua");
    RECEIVE(p, "a\r\n");
    EXPECT_LIKE(p, "*notice:Reloaded 1 Lua file.|line:a|notice:nil|");
}

// Lua's own count is asserted too, since the sanitizers hide the C heap from mallinfo2.
TEST(tasks, memory_stays_flat) {
    BOT(p);
    bot_run(p, "local function again() wend.after(0, again) end again()\n"
               "local function relay() wend.sleep(0) wend.spawn(relay) end wend.spawn(relay)\n"
               "for n = 1, math.huge do\n"
               "  local t = wend.spawn(function() wend.every(9, print) wend.wait('x' .. n) end)\n"
               "  wend.wait({'never', {event = 'e' .. n}}, 0) t:cancel()\n"
               "end");
    size_t heap[2];
    for (int round = 0; round < 2; round++) {
        probe_wait(p, (round ? (g_test_slow() ? 1000 : 10) : 1) * SECOND);
        TYPE(p, "#lua {collectgarbage() collectgarbage() local kb = collectgarbage 'count'; "
                "first = first or kb; assert(kb < first + 50)}");
        heap[round] = mallinfo2().uordblks;
    }
    EXPECT(p, "");
    g_test_message("heap: %zu, then %zu", heap[0], heap[1]);
    g_assert_cmpuint(heap[1], <, heap[0] + 200000);
}

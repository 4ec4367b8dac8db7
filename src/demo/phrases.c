#include "phrases.h"

#include "colours.h"

static const Phrases english = {
    .unknown_command = "You cannot do that here. Try `help`.",
    .too_long = "That line is too long.",
    .too_many = "Too many commands are waiting; the rest are dropped.",
    .farewell = "Safe roads, traveller.",
    .no_exit = "Alas, you cannot go that way...",
    .unqualified = "That way is not open to you.",
    .door_closed = "The %s seems to be closed.",
    .door_opened = "You open the %s.",
    .nothing_to_open = "There is nothing here to open.",
    .chest = "A chest sits in the corner.",
    .chest_opened = "You open the chest and find %d gold.",
    .no_maze = "There is no maze here.",
    .box_legend = "Maze plan: white entry, red exit, yellow chests",
    .node_legend = "Maze plan: green entry, pink exit, yellow chests",
    .hint = BOLD_CYAN "Guide:" PLAIN " %s",
    .says = "%s says, '%s'",
    .chats = MAGENTA "%s gossips, '%s'" PLAIN,
    .you_say = "You say, '%s'",
    .traveller = "Traveller %u",
    .arrives = "%s wanders in.",
    .leaves = "%s wanders off.",
    .score_heading = "You take stock of yourself.",
    .none = "none",
    .score_line = "%s: %s",
    .commands = "Commands: `n` `s` `e` `w` `ne` `nw` `se` `sw` `u` `d` `look` `open` `map` `say` "
                "`score` `help` `quit`",
    .help_heading = "Type `help` and one of these:",
};

static const Phrases chinese = {
    .unknown_command = "这里不能这么做。试试 `help`。",
    .too_long = "这条命令太长了。",
    .too_many = "等候的命令太多，其余的已丢弃。",
    .farewell = "一路平安，后会有期。",
    .no_exit = "这个方向没有出路。",
    .unqualified = "这条路你还走不得。",
    .door_closed = "你必须先把%s打开！",
    .door_opened = "你把%s打开了。",
    .nothing_to_open = "这里没有什么可以打开的。",
    .chest = "宝箱(chest)",
    .chest_opened = "你打开宝箱，得到 %d 两黄金。",
    .no_maze = "这里没有迷宫。",
    .box_legend = "迷宫图：白色是入口，红色是出口，黄色有宝箱。",
    .node_legend = "迷宫图：绿色是入口，紫色是出口，黄色有宝箱。",
    .hint = BOLD_CYAN "【向导】" PLAIN "%s",
    .says = "%s说道：“%s”",
    .chats = MAGENTA "【闲聊】%s：%s" PLAIN,
    .you_say = "你说道：“%s”",
    .traveller = "%u号旅人",
    .arrives = "%s走了过来。",
    .leaves = "%s慢悠悠地走开了。",
    .score_heading = "你打量了一下自己。",
    .none = "无",
    .score_line = "%s：%s",
    .commands = "命令：`n` `s` `e` `w` `ne` `nw` `se` `sw` `u` `d` `look` `open` `map` `say` "
                "`score` `help` `quit`",
    .help_heading = "在 `help` 后面加上主题：",
};

const Phrases *phrases_of(Language language) {
    return language == LANGUAGE_CHINESE ? &chinese : &english;
}

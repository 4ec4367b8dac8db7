// The commands that open a view. A world that is out of view cannot take the screen with them.
#include "grid/editor_view.h"
#include "screen.h"
#include "wend/map/grid.h"
#include "wend/session/command.h"

static bool check_in_view(const Call *call, GError **error) {
    return ui_world_in_view(call->data) == call->session ||
           fail(error, "this world is not in view");
}

static bool run_search(const Call *call, GError **error) {
    if (!check_in_view(call, error))
        return false;
    screen_search_for(call->data, call->count ? call->words[0] : "");
    return true;
}

static bool run_select(const Call *call, GError **error) {
    if (!check_in_view(call, error))
        return false;
    screen_select_text(call->data);
    return true;
}

static bool run_grid_edit(const Call *call, GError **error) {
    Ui *ui = call->data;
    const char *name = call->words[0];
    if (!check_in_view(call, error) || (name && !grid_check_name(name, error)))
        return false;
    screen_show_full_view(ui, grid_editor_new(ui->tab->map, call->session, name));
    return true;
}

static const Command commands[] = {
    {.name = "search",
     .usage = "[TEXT]",
     .summary = "Search the scrollback as you type, in any letter case",
     .help = "Up or Enter goes to an older match, Down to a newer one, and Esc closes the search.",
     .example = "#search tells you",
     .most = 1,
     .takes_rest = true,
     .run = run_search},
    {.name = "select",
     .summary = "Show the text alone and still, for selecting with the mouse",
     .help = "Tab shows each chat pane in turn, and Esc returns to the game.",
     .example = "#select",
     .run = run_select},
    {.name = "grid edit",
     .usage = "[NAME]",
     .summary = "Paint a grid and try routes on it, or make a new one",
     .help = "Without a name it opens the grid that you stand in, or else the map's first.",
     .example = "#grid edit moor",
     .most = 1,
     .run = run_grid_edit},
    {0},
};

void screen_add_commands(Ui *ui, Session *session) {
    session_add_commands(session, commands, ui);
}

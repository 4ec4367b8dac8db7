#include "tab.h"

#include "wend/session/command.h"
#include "wend/session/setting.h"

static void fit_chats(const Tab *tab, Arrangement *parts) {
    int rows = -1;
    parse_integer(session_setting(tab->session, "chat-rows"), 0, G_MAXINT, &rows, NULL);
    arrange_chat(parts, (int)tab->chats->len, rows);
}

static void take_chat(Tab *tab, const Event *event) {
    chat_panes_take(tab->chats, event->chat.pane, event->chat.line);
    Arrangement parts = {.text = tab->shared_area};
    fit_chats(tab, &parts);
    if (event->chat.is_only_copy && parts.chat.height == 0)
        transcript_take_event(tab->view.transcript, &(Event){EVENT_LINE, .line = event->chat.line},
                              NULL);
}

static void on_event(const Event *event, void *data) {
    Tab *tab = data;
    if (event->kind == EVENT_SENT && event->text && nav_is_walking(session_nav(tab->session)))
        transcript_echo_step(tab->view.transcript, event->text);
    else
        transcript_take_event(tab->view.transcript, event, session_context(tab->session));
    if (event->kind == EVENT_CHAT) {
        take_chat(tab, event);
        tab->news = NEWS_CHAT;
    } else if (event->kind == EVENT_LINE || event->kind == EVENT_ERROR) {
        tab->news = MAX(tab->news, NEWS_TEXT);
    }
    map_watch_take_event(tab->map, event);
    tab->changed(tab->data);
}

Tab *tab_new(const char *name, Session *session, void (*changed)(void *data), void *data) {
    Tab *tab = g_new(Tab, 1);
    *tab = (Tab){.name = g_strdup(name),
                 .session = session,
                 .view.transcript = transcript_new(),
                 .chats = chat_panes_new(),
                 .editor = editor_new(),
                 .map = map_watch_new(session),
                 .changed = changed,
                 .data = data};
    tab->input = input_line_new(tab->editor, session, tab->view.transcript);
    session_listen(session, on_event, tab);
    return tab;
}

void tab_free(Tab *tab) {
    transcript_free(tab->view.transcript);
    g_ptr_array_unref(tab->chats);
    input_line_free(tab->input);
    editor_free(tab->editor);
    map_watch_free(tab->map);
    g_clear_pointer(&tab->charset, charset_free);
    g_free(tab->history_file);
    g_free(tab->name);
    g_free(tab);
}

// `wide-art` is on or off, or else follows the charset.
static bool has_wide_art(Tab *tab) {
    bool on;
    if (parse_switch(session_setting(tab->session, "wide-art"), &on, NULL))
        return on;
    const char *name = session_setting(tab->session, "charset");
    if (!tab->charset || !g_str_equal(charset_name(tab->charset), name)) {
        g_clear_pointer(&tab->charset, charset_free);
        tab->charset = charset_new(name, NULL);
    }
    return tab->charset && charset_is_east_asian(tab->charset);
}

void tab_fit(Tab *tab, Arrangement *parts) {
    tab->shared_area = parts->text;
    fit_chats(tab, parts);
    bool wide = false;
    parse_switch(session_setting(tab->session, "wide-terminal"), &wide, NULL);
    Point window = {MAX(1, parts->text.width), MAX(1, parts->text.height)};
    tab->view.wrapping =
        (Wrapping){window.x, wide || has_wide_art(tab) ? AMBIGUOUS_WIDE : AMBIGUOUS_NARROW, wide};
    tab->view.height = window.y;
    if (window.x != tab->window.x || window.y != tab->window.y) {
        tab->window = window;
        session_set_window(tab->session, window.x, window.y);
    }
}

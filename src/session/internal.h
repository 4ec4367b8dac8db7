// What the parts of a session share.
#pragma once

#include "wend/base/error.h"
#include "wend/session/guest.h"
#include "wend/text/charset.h"
#include "wend/wire/wire.h"

typedef struct Interpreter Interpreter;
typedef struct Keeper Keeper;
typedef struct Login Login;
typedef struct Receiver Receiver;
typedef struct Replay Replay;
typedef struct Rules Rules;
typedef struct Secret Secret;
typedef struct Sender Sender;
typedef struct Timers Timers;

typedef enum {
    LINK_AWAITED,
    LINK_UP,
    LINK_CLOSED
} LinkState;

typedef struct {
    EventListener call;
    void *data;
} Subscriber;

typedef struct {
    const Extension *hooks;
    void *state;
} ExtensionInstance;

struct Session {
    SessionHost host;
    Context *context;
    Nav *nav;
    Wire *wire;
    Charset *charset;
    Interpreter *interpreter;
    Keeper *keeper;
    Login *login;
    Secret *password;
    Receiver *receiver;
    Replay *replay; // NULL until a recording is fed in
    Rules *rules;
    Sender *sender;
    Timers *timers;
    GArray *subscribers;                              // Subscriber
    GArray *extensions;                               // ExtensionInstance
    GArray *commands;                                 // BoundCommand, in the order of their names
    GTree *settings;                                  // by name
    GTree *variables;                                 // name -> text
    bool (*is_world)(const char *name, void *worlds); // or NULL
    void *worlds;
    const Guest *guest; // or NULL
    void *guest_state;
    json_t *server_status; // from MSSP, or NULL
    LinkState link;
    // Calls under way that new commands must wait for: see session_enter.
    unsigned busy;
    bool charset_named; // by the user or a pack, so that the server has no say
    bool restoring;     // the kept definitions are being read
    bool tls, screen_reader;
    bool line_gagged; // the one whose triggers are running
    bool server_echoes, hides_passwords;
};

#define FOR_EACH_EXTENSION(it, session)                                                            \
    for (const ExtensionInstance *(it) = (const ExtensionInstance *)(session)->extensions->data;   \
         (it) !=                                                                                   \
         (const ExtensionInstance *)(session)->extensions->data + (session)->extensions->len;      \
         (it)++)

// session.c. These bracket each input. The outermost leave runs the commands that were raised
// meanwhile, and sends what may be sent.
void session_enter(Session *session);
void session_leave(Session *session);
void session_add_extension(Session *session, const Extension *hooks, void *state);
// Whether the charset that the server offers is in use from now on.
bool session_accept_charset(Session *session, const char *name);

// values.c
// Orders the string keys of a GTree.
int compare_keys(const void *a, const void *b, void *unused);
// Fails with "there is no KIND {NAME}" and the nearest of the tree's keys.
bool fail_unknown(GError **error, const char *kind, const char *name, GTree *known);

// events.c
// Emits the error and frees it. Accepts NULL.
void session_report(Session *session, GError *error);
// A notice of the lines in `listing`, which is freed, or of `otherwise` if there are none.
void session_show_listing(Session *session, GString *listing, const char *otherwise);
NavListener events_nav_listener(Session *session);
void events_raise(Session *session, const char *name);
bool events_check_name(const char *name, GError **error);

// receiver.c
Receiver *receiver_new(Session *session);
void receiver_free(Receiver *receiver);
WireListener receiver_wire_listener(Receiver *receiver);
// Hands over what is left of the last line, and readies every parser for a new connection.
void receiver_finish(Receiver *receiver);
void receiver_command_sent(Receiver *receiver);
// When an unfinished line will have waited long enough to be taken for a prompt.
Micros receiver_deadline(const Receiver *receiver);
void receiver_run_due(Receiver *receiver);
bool receiver_is_reading(const Receiver *receiver);

// sender.c
Sender *sender_new(Session *session);
void sender_free(Sender *sender);
bool sender_add(Sender *sender, const char *command, bool secret, GError **error);
// A secret command, which does not wait for the login to end.
bool sender_add_password(Sender *sender, const char *command, GError **error);
// Sends what is queued, as far as the rate allows.
void sender_flush(Sender *sender);
// The same, then the walker's commands, then a `#quit` that was waiting.
void sender_settle(Sender *sender);
Micros sender_deadline(const Sender *sender);
void sender_drop_queue(Sender *sender);
// Tells the Nav and the listeners of a command that did not come from the walker.
void sender_announce(Session *session, const char *command, bool secret);

// replay.c
void replay_free(Replay *replay);

// timers.c
Timers *timers_new(Session *session);
void timers_free(Timers *timers);
void timers_run_due(Timers *timers);
Micros timers_deadline(const Timers *timers);

// settings.c and variables.c
GTree *settings_new(void);
const Setting *settings_declaration(GTreeNode *node);
GTree *variables_new(void);

// Each file declares the commands that it implements.
extern const Command basic_commands[], protocol_commands[], file_commands[], help_commands[],
    rule_commands[], setting_commands[], variable_commands[];

// What the tables of Lua functions say, for editors and for people. The caller frees the text.
#pragma once

// For the Lua language server.
char *lua_annotations(void);
char *lua_reference_page(void);

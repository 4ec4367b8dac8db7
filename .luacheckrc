std = "lua54"
max_line_length = 100
read_globals = {"wend"}
files["triggers/lua/wend.lua"] = {globals = {"wend"}, unused_args = false, max_line_length = false}
files["src/script/library.lua"] = {globals = {"wend"}, ignore = {"411/_", "421/_"}}

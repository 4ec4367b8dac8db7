// The files that come with wend: those of the checkout for build/wend, else the installed ones.
#pragma once

// The path of a file or folder such as "maps/demo.hmm". The caller frees it.
char *shipped_path(const char *relative);

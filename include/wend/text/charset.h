// A game's charset, to and from UTF-8. To switch, make a new Charset and free the old one.
#pragma once

#include "wend/base/error.h"

typedef struct Charset Charset;

// Any iconv name. Fails for an unknown charset, and for one that is not ASCII-compatible.
Charset *charset_new(const char *name, GError **error);
void charset_free(Charset *charset);
const char *charset_name(const Charset *charset);
// Whether text in it assumes two columns for ambiguous-width characters, as in GBK and Big5.
bool charset_is_east_asian(const Charset *charset);

// The decoders append valid UTF-8 to `out`. A bad byte becomes U+FFFD and is skipped alone; they
// return false if there was one.

// Decodes the next part of a stream. An incomplete last character waits for the next call.
bool charset_decode(Charset *charset, const char *bytes, size_t length, GString *out);
// Decodes a whole message, such as GMCP, and leaves the stream as it was.
bool charset_decode_message(Charset *charset, const char *bytes, size_t length, GString *out);
// Forgets the incomplete character, for a new connection.
void charset_reset(Charset *charset);

// Appends `text` in the charset. Fails, appending nothing, and names the character that it lacks.
bool charset_encode(Charset *charset, const char *text, size_t length, GString *out,
                    GError **error);

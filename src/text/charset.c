#include "wend/text/charset.h"

#include <errno.h>
#include <string.h>

#define NO_ICONV ((GIConv)-1)
#define REPLACEMENT "\uFFFD"

struct Charset {
    char *name;
    bool is_utf8; // needs only validating, which is several times faster than iconv
    bool is_east_asian;
    GIConv decoder, encoder;
    GString *tail;
};

// Converts until the input ends or cannot be read. Returns 0, EILSEQ or EINVAL, as iconv does.
static int convert(GIConv converter, const char **input, size_t *left, GString *out) {
    int status;
    do {
        char chunk[4096];
        char *end = chunk;
        size_t room = sizeof chunk - 16;
        status = g_iconv(converter, (char **)input, left, &end, &room) == (gsize)-1 ? errno : 0;
        if (status != E2BIG) {
            // Some converters hold a letter back in case an accent follows.
            room += 16;
            g_iconv(converter, NULL, NULL, &end, &room);
        }
        g_string_append_len(out, chunk, end - chunk);
    } while (status == E2BIG);
    return status;
}

// What convert does, from UTF-8 to UTF-8.
static int validate(const char **input, size_t *left, GString *out) {
    const char *start = *input, *limit = start + *left, *end = start;
    while (!g_utf8_validate_len(end, limit - end, &end) && *end == '\0')
        end++;
    g_string_append_len(out, start, end - start);
    *input = end;
    *left = limit - end;
    if (*left == 0)
        return 0;
    bool is_short = g_utf8_next_char(end) > limit;
    return is_short && g_utf8_get_char_validated(end, limit - end) == (gunichar)-2 ? EINVAL
                                                                                   : EILSEQ;
}

// Leaves in *left the length of an incomplete last character, if more may come.
static bool decode(Charset *charset, const char *bytes, size_t *left, bool more_may_come,
                   GString *out) {
    bool clean = true;
    while (*left > 0) {
        int status = charset->is_utf8 ? validate(&bytes, left, out)
                                      : convert(charset->decoder, &bytes, left, out);
        if (status == 0 || (status == EINVAL && more_may_come))
            break;
        g_string_append(out, REPLACEMENT);
        clean = false;
        if (*left > 0) { // a few converters step over the bad bytes themselves
            bytes++;
            --*left;
        }
    }
    return clean;
}

static bool keeps_ascii(GIConv converter) {
    // The 7-bit charsets leave most of ASCII alone until one of these switches them.
    g_autoptr(GString) ascii = g_string_new("\033$B0! \033$)A\0160! +AGE- ~{0!");
    for (int byte = 0; byte < 0x80; byte++)
        g_string_append_c(ascii, (char)byte);
    g_autoptr(GString) out = g_string_new(NULL);
    const char *input = ascii->str;
    size_t left = ascii->len;
    return convert(converter, &input, &left, out) == 0 && g_string_equal(ascii, out);
}

static bool open_converters(Charset *charset, GError **error) {
    const char *name = charset->name;
    // To iconv, "" is the locale's charset and "//" starts options that hide errors.
    if (*name && !strchr(name, '/')) {
        charset->decoder = g_iconv_open("UTF-8", name);
        charset->encoder = g_iconv_open(name, "UTF-8");
    }
    if (charset->decoder == NO_ICONV || charset->encoder == NO_ICONV)
        return fail(error, "unknown charset '%s' (`iconv -l` lists them)", name);
    if (!keeps_ascii(charset->decoder) || !keeps_ascii(charset->encoder))
        return fail(error, "charset '%s' is not ASCII-compatible", name);
    g_autoptr(GString) rule = g_string_new(NULL);
    charset->is_east_asian =
        charset_encode(charset, "─", strlen("─"), rule, NULL) && rule->len == 2;
    return true;
}

Charset *charset_new(const char *name, GError **error) {
    Charset *charset = g_new(Charset, 1);
    *charset = (Charset){
        .name = g_strdup(name),
        .is_utf8 = !g_ascii_strcasecmp(name, "UTF-8") || !g_ascii_strcasecmp(name, "UTF8"),
        .decoder = NO_ICONV,
        .encoder = NO_ICONV,
        .tail = g_string_new(NULL),
    };
    if (!charset->is_utf8 && !open_converters(charset, error))
        g_clear_pointer(&charset, charset_free);
    return charset;
}

void charset_free(Charset *charset) {
    if (!charset)
        return;
    if (charset->decoder != NO_ICONV)
        g_iconv_close(charset->decoder);
    if (charset->encoder != NO_ICONV)
        g_iconv_close(charset->encoder);
    g_string_free(charset->tail, TRUE);
    g_free(charset->name);
    g_free(charset);
}

const char *charset_name(const Charset *charset) {
    return charset->name;
}

bool charset_is_east_asian(const Charset *charset) {
    return charset->is_east_asian;
}

bool charset_decode(Charset *charset, const char *bytes, size_t length, GString *out) {
    GString *tail = charset->tail;
    bool clean = true;
    for (; tail->len > 0 && length > 0; bytes++, length--) {
        g_string_append_c(tail, *bytes);
        size_t left = tail->len;
        clean &= decode(charset, tail->str, &left, true, out);
        g_string_erase(tail, 0, (gssize)(tail->len - left));
    }
    size_t left = length;
    clean &= decode(charset, bytes, &left, true, out);
    if (left > 0)
        g_string_append_len(tail, bytes + length - left, (gssize)left);
    return clean;
}

bool charset_decode_message(Charset *charset, const char *bytes, size_t length, GString *out) {
    return decode(charset, bytes, &length, false, out);
}

void charset_reset(Charset *charset) {
    g_string_truncate(charset->tail, 0);
}

bool charset_encode(Charset *charset, const char *text, size_t length, GString *out,
                    GError **error) {
    size_t before = out->len;
    int status = charset->is_utf8 ? validate(&text, &length, out)
                                  : convert(charset->encoder, &text, &length, out);
    if (status == 0)
        return true;
    g_string_truncate(out, before);
    gunichar lacking = g_utf8_get_char_validated(text, (gssize)length);
    if (!g_unichar_validate(lacking))
        return fail(error, "the text is not valid UTF-8");
    char shown[8] = "";
    g_unichar_to_utf8(g_unichar_iscntrl(lacking) ? 0xFFFD : lacking, shown);
    return fail(error, "charset %s has no '%s' (U+%04X)", charset->name, shown, lacking);
}

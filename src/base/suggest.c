#include "wend/base/suggest.h"

#include <glib.h>

enum {
    LONGEST_WORD = 48
};

typedef struct {
    gunichar letters[LONGEST_WORD];
    unsigned length;
} Word;

static Word folded(const char *text) {
    Word word = {.length = 0};
    for (; *text && word.length < LONGEST_WORD; text = g_utf8_find_next_char(text, NULL))
        word.letters[word.length++] = g_unichar_tolower(g_utf8_get_char_validated(text, -1));
    return word;
}

// Edits that turn one word into the other; swapping two neighbours counts as one.
static unsigned edit_distance(const Word *a, const Word *b) {
    unsigned edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (unsigned i = 0; i <= a->length; i++) {
        for (unsigned j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            unsigned best = edits[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]);
            best = MIN(best, MIN(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1])
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[a->length][b->length];
}

void suggestion_offer(Suggestion *suggestion, const char *word) {
    const Word typed = folded(suggestion->typed), offered = folded(word);
    const unsigned allowed = (typed.length + 2) / 3;
    if (offered.length > typed.length + allowed || offered.length + allowed < typed.length)
        return;
    const unsigned distance = edit_distance(&typed, &offered);
    if (distance <= allowed && distance < typed.length &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}

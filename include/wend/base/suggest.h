// Finds the word that a mistyped one was most likely meant to be.
#pragma once

typedef struct {
    const char *typed;
    const char *best; // NULL until a word near enough has been offered
    unsigned distance;
} Suggestion;

// Start from `Suggestion s = {.typed = word}`. Of equally near words the first is kept.
void suggestion_offer(Suggestion *suggestion, const char *word);

// Whole numbers as Chinese games write them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Numbers have at most 16 digits.
#define NUMERAL_LIMIT 9999999999999999LL

// Reads 一百零五, 两万, 負壹佰, 廿三, 二〇二四, 3万 and 一万五 (15,000).
bool numeral_parse(const char *text, int64_t *number);
// The caller frees it.
char *numeral_spell(int64_t number);

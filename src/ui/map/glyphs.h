// The characters that rooms are drawn with, shared by the pictures and the notes below them.
#pragma once

#define GLYPH_PLAYER U'@'
#define GLYPH_UNSURE U'?'
#define GLYPH_BAN U'✗'
#define GLYPH_TRAIL U'•'
#define GLYPH_GOAL U'★'

#include "wend/text/line.h"

Style line_style_at(const Line *line, size_t offset) {
    size_t low = 0, high = line->run_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (line->runs[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? line->runs[low - 1].style : (Style){0};
}

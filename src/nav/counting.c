#include "counting.h"

#include <string.h>

enum {
    STEPS_TO_OFFER = 2
};

static const char AXES[] = "xyz";

void counting_init(Counting *counting) {
    *counting = (Counting){.offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void counting_destroy(Counting *counting) {
    g_free(counting->shape);
    g_hash_table_unref(counting->offered);
}

static void read_title(Counting *counting, const char *title) {
    GString *shape = g_string_new(NULL);
    for (const char *at = title; *at;) {
        const bool is_sign = *at == '-' && (at == title || !g_ascii_isalnum(at[-1]));
        if (g_ascii_isdigit(at[is_sign]) && counting->count < MOST_TITLE_NUMBERS) {
            counting->numbers[counting->count++] = g_ascii_strtoll(at, (char **)&at, 10);
            g_string_append_c(shape, '\n');
        } else {
            g_string_append_c(shape, *at++);
        }
    }
    counting->shape = g_string_free(shape, FALSE);
}

// Gives each axis of the step to a number that changed by as much. False if any of either is left.
static bool follows(Counting *now, const Counting *before, Direction direction) {
    const Offset offset = direction_offset(direction);
    int left[] = {offset.x, offset.y, offset.z};
    bool moved = false;
    for (int i = 0; i < now->count; i++) {
        const __int128 change = (__int128)now->numbers[i] - before->numbers[i];
        now->axes[i] = before->axes[i];
        if (change == 0)
            continue;
        int axis = 0;
        while (axis < 3 && (left[axis] != change || (now->axes[i] && now->axes[i] != AXES[axis])))
            axis++;
        if (axis == 3)
            return false;
        now->axes[i] = AXES[axis];
        left[axis] = 0;
        moved = true;
    }
    return moved && !left[0] && !left[1] && !left[2];
}

// Two or three numbers are taken for coordinates in the usual order, unless a step said otherwise.
static void guess_other_axes(Counting *counting) {
    for (int i = 0; i < counting->count; i++)
        if (counting->count > 3 || (counting->axes[i] && counting->axes[i] != AXES[i]))
            return;
    memcpy(counting->axes, AXES, counting->count);
}

static void append_pattern(GString *line, const Counting *counting) {
    g_auto(GStrv) pieces = g_strsplit(counting->shape, "\n", -1);
    for (int i = 0; pieces[i]; i++) {
        g_autofree char *escaped = g_regex_escape_string(pieces[i], -1);
        g_autoptr(GString) text = g_string_new(escaped);
        g_string_replace(text, "\\{", "\\x7b", 0);
        g_string_replace(text, "\\}", "\\x7d", 0);
        g_string_append(line, text->str);
        if (i < counting->count && counting->axes[i])
            g_string_append_printf(line, "(?<%c>-?\\d+)", counting->axes[i]);
        else if (i < counting->count)
            g_string_append_printf(line, "%" G_GINT64_FORMAT, counting->numbers[i]);
    }
}

static bool has_axis(const Counting *counting, char axis) {
    return memchr(counting->axes, axis, counting->count);
}

static char *lattice_line(const Counting *counting, DirectionSet listed) {
    const bool x = has_axis(counting, 'x'), y = has_axis(counting, 'y'),
               z = has_axis(counting, 'z');
    GString *line = g_string_new(x || y ? "#lattice land {^" : "#lattice tower {^");
    append_pattern(line, counting);
    g_string_append(line, "$} {");
    for (Direction direction = DIR_N; direction < DIR_IN; direction++) {
        const Offset step = direction_offset(direction);
        const bool is_straight = abs(step.x) + abs(step.y) + abs(step.z) == 1;
        if ((x || !step.x) && (y || !step.y) && (z || !step.z) &&
            (is_straight || listed & DIRECTION_BIT(direction)))
            g_string_append_printf(line, "%s ", direction_long_name(direction));
    }
    line->str[line->len - 1] = '}';
    return g_string_free(line, FALSE);
}

char *counting_note(Counting *counting, Direction direction, const Sighting *seen) {
    Counting now = {.offered = counting->offered};
    read_title(&now, seen->name);
    const bool is_alike =
        g_strcmp0(now.shape, counting->shape) == 0 && now.count == counting->count;
    if (is_alike && !direction && memcmp(now.numbers, counting->numbers, sizeof now.numbers) == 0) {
        g_free(now.shape);
        return NULL;
    }
    if (is_alike && follows(&now, counting, direction))
        now.steps = counting->steps + 1;
    else
        memset(now.axes, 0, sizeof now.axes);
    g_free(counting->shape);
    *counting = now;
    if (now.steps != STEPS_TO_OFFER || !g_hash_table_add(now.offered, g_strdup(now.shape)))
        return NULL;
    guess_other_axes(&now);
    return lattice_line(&now, seen->directions);
}

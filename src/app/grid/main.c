// `wend grid route`.
#include <stdio.h>

#include "../map/actions.h"
#include "grid_files.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"
#include "wend/session/wording.h"

static void print_json(const GridRoute *route) {
    if (!route->arrives) {
        puts("null");
        return;
    }
    printf("{\"steps\":%u,\"waypoints\":[", route->steps);
    for (uint32_t i = 0; i < route->corner_count; i++)
        printf("%s[%d,%d]", i > 0 ? "," : "", route->corners[i].x, route->corners[i].y);
    printf("],\"expanded\":%u}\n", route->expanded);
}

static int answer(const Grid *grid, const GridQuery *query, bool json) {
    g_autoptr(GError) error = NULL;
    if (!grid_check_cell(grid, query->start, &error) || !grid_check_cell(grid, query->goal, &error))
        return report_failure("%s", error->message);
    if (!json && !grid_check_open(grid, query->start, &error))
        return report_failure("%s", error->message);
    // Nobody stands on an obstacle, so no way leads from one.
    g_autoptr(GridRoute) route =
        grid_cost(grid, query->start) > 0 ? grid_route(grid, query, NULL) : g_new0(GridRoute, 1);
    if (json) {
        print_json(route);
        if (route->arrives && !route->cheapest)
            fputs("wend: " GRID_INEXACT_WORDS "\n", stderr);
    } else {
        g_autofree char *words = grid_route_in_words(grid, query, route, UINT32_MAX);
        puts(words);
    }
    if (!flush_output(&error))
        return report_failure("%s", error->message);
    return json || route->arrives ? STATUS_DONE : STATUS_FAILED;
}

int grid_main(int argc, char **argv) {
    g_autofree char *k = NULL;
    gboolean json = false;
    const GOptionEntry entries[] = {
        {"k", 0, 0, G_OPTION_ARG_STRING, &k,
         "0 is best-first, 0.5 is A*, 1 is Dijkstra (default: the file's)", "K"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Describe the route as JSON", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("route FILE X,Y X,Y");
    g_option_context_set_summary(context,
                                 "Finds a route across a honeycomb (.json) or a text picture.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return report_usage("%s", error->message);
    if (argc != 5 || !g_str_equal(argv[1], "route"))
        return report_usage("give route, a file, a start and a goal: wend grid route FILE X,Y X,Y");
    GridQuery query = {0};
    if (!grid_cell_parse(argv[3], &query.start, &error) ||
        !grid_cell_parse(argv[4], &query.goal, &error) || (k && !grid_k_parse(k, &query.k, &error)))
        return report_usage("%s", error->message);
    g_autoptr(Grid) grid = host_read_grid(argv[2], &error, NULL);
    if (!grid)
        return report_failure("%s", error->message);
    if (!k)
        query.k = grid_k(grid);
    return answer(grid, &query, json);
}

#include "../support/test.h"
#include "wend/wire/message.h"

#include <stdlib.h>
#include <string.h>

static void assert_json(json_t *value, const char *expected) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    g_assert_cmpstr(text, ==, expected);
    free(text);
    json_decref(value);
}

static void assert_gmcp(const char *text, const char *package, const char *json) {
    json_t *value;
    g_autofree char *name = gmcp_parse(text, strlen(text), &value);
    g_assert_cmpstr(name, ==, package);
    assert_json(value, json);
}

static void assert_msdp(const char *text, const char *json) {
    assert_json(msdp_parse(text, strlen(text)), json);
}

TEST(gmcp, reads_every_shape) {
    assert_gmcp("Core.Ping", "Core.Ping", NULL);
    assert_gmcp("Core.Ping \r\n", "Core.Ping", NULL);
    assert_gmcp("A.B {\n\"x\": 1\n}", "A.B", "{\"x\":1}");
    assert_gmcp("A.B[\"乗\"]", "A.B", "[\"乗\"]");
    assert_gmcp("Client.GUI 1.2\nurl", "Client.GUI", "\"1.2\\nurl\"");
    assert_gmcp("A \"\\\"\033\\\\\"\n", "A", "\"\\\"\\u001B\\\\\"");
    assert_gmcp("A [100000000000000000000]", "A", "[1e20]");
}

TEST(msdp, reads_tables_arrays_and_lists) {
    assert_msdp("\1ROOM\2\3\1VNUM\0026\1EXITS\2\3\1n\0027\4\4\1HP\2",
                "{\"ROOM\":{\"VNUM\":\"6\",\"EXITS\":{\"n\":\"7\"}},\"HP\":\"\"}");
    assert_msdp("\1L\2\5\2x\6\1PORT\2y\2z", "{\"L\":[\"x\"],\"PORT\":[\"y\",\"z\"]}");
    assert_msdp("junk\6\1T\2\3\1cut", "{\"T\":{\"cut\":\"\"}}");
}

TEST(msdp, nesting_is_bounded) {
    g_autoptr(GString) text = g_string_new("\1X");
    for (int i = 0; i < 200000; i++)
        g_string_append(text, "\2\5");
    json_t *variables = msdp_parse(text->str, text->len);
    int depth = 0;
    for (json_t *at = json_object_get(variables, "X"); json_is_array(at);
         at = json_array_get(at, 0))
        depth++;
    g_assert_cmpint(depth, ==, MSDP_DEPTH_LIMIT + 1);
    json_decref(variables);
}

#include <math.h>

#include "probe.h"
#include "wend/session/gauge.h"

static GaugeReading only_gauge(const Probe *probe) {
    GaugeReading readings[MOST_GAUGES];
    g_assert_cmpuint(session_read_gauges(probe->session, readings), ==, 1);
    return readings[0];
}

TEST(gauge, follows_gmcp_fields_in_any_case_and_keeps_those_not_sent) {
    g_autoptr(Probe) probe = probe_new();
    TYPE(probe, "#gauge HP char.vitals.HP Char.Vitals.most.hp");
    g_assert_true(isnan(only_gauge(probe).value));
    RECEIVE(probe, T_WILL_GMCP T_GMCP("Char.Vitals {\"hpx\":1,\"hp\":\"7\",\"most\":{\"hp\":9}}"));
    g_assert_cmpfloat(only_gauge(probe).value, ==, 7);
    RECEIVE(probe, T_GMCP("Char.Vitals {\"hp\":3}") T_GMCP("Char.Vit {\"hp\":4}") T_GMCP("Char"));
    g_assert_cmpfloat(only_gauge(probe).value, ==, 3);
    g_assert_cmpfloat(only_gauge(probe).maximum, ==, 9);
}

TEST(gauge, follows_variables_and_takes_numbers) {
    g_autoptr(Probe) probe = probe_new();
    TYPE(probe, "#gauge Qi qi 100; #var qi 40");
    g_assert_cmpfloat(only_gauge(probe).value, ==, 40);
    g_assert_cmpfloat(only_gauge(probe).maximum, ==, 100);
    TYPE(probe, "#var qi plenty");
    g_assert_true(isnan(only_gauge(probe).value));
    TYPE(probe, "#gauge qi 1 2 puce");
    EXPECT_LIKE(probe, "error:*no colour {puce}*");
    TYPE(probe, "#gauge");
    EXPECT(probe, "notice:#gauge {Qi} {qi} {100} red|");
    TYPE(probe, "#ungauge QI; #gauge");
    EXPECT(probe, "notice:You have no #gauge.|");
}

TEST(panes, refuse_more_than_the_screen_can_hold) {
    g_autoptr(Probe) probe = probe_new();
    TYPE(probe, "#chat a x; #chat b x; #chat c x; #chat d x; #chat A x; #chat e x");
    EXPECT_LIKE(probe, "chat:|chat:|chat:|chat:|chat:|error:*4 chat panes already*");
    TYPE(probe, "#unchat a; #chat e x; #chat e");
    EXPECT_LIKE(probe, "chat:|chat:|error:*outside a trigger*");
    for (int i = 0; i <= MOST_GAUGES; i++) {
        g_autofree char *command = g_strdup_printf("#gauge g%d 1", i);
        TYPE(probe, command);
    }
    EXPECT_LIKE(probe, "error:*8 gauges already*");
}

#include "reply.h"

void reply_free(Reply *reply) {
    sighting_free(reply->room);
    verdict_set(&reply->verdict, NULL);
    g_free(reply);
}

void verdict_set(Verdict *verdict, const Verdict *source) {
    g_strfreev(verdict->remedies);
    *verdict = source ? *source : (Verdict){0};
    verdict->remedies = g_strdupv(verdict->remedies);
}

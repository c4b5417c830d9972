/* Recording rails, Modbus buses and proxies, as their observer. */
#include "base/util.h"
#include "modbus/record.h"
#include "net/observe.h"
#include "power/rail.h"
#include "rig/evidence/journal.h"
#include <stdlib.h>
#include <string.h>

typedef struct source {
    hil_evidence *evidence;
    bool named;
    char board[];
} source;

static void tell(void *user, const hili_news *news)
{
    const source *self = user;
    hil_evidence *evidence = self->evidence;
    if (strcmp(news->kind, "power") == 0) {
        pthread_mutex_lock(&evidence->lock);
        snprintf(evidence->power_text, sizeof evidence->power_text, "%s", news->text);
        evidence->power_time = hil_now();
        pthread_mutex_unlock(&evidence->lock);
    }
    hili_evidence_write(evidence, self->named ? self->board : NULL, news, NULL);
}

static void release(void *user)
{
    hil_evidence_close(((source *)user)->evidence);
    free(user);
}

static hil_result observer_for(hil_evidence *evidence, const char *board, hili_observer *out,
                               hil_error **error)
{
    size_t size = board ? strlen(board) + 1 : 0;
    source *self = malloc(sizeof *self + size);
    if (!self)
        return FAIL_MEMORY(error);
    self->evidence = hil_evidence_retain(evidence);
    self->named = board;
    if (board)
        memcpy(self->board, board, size);
    *out = (hili_observer){tell, release, self};
    return HIL_OK;
}

hil_result hil_evidence_add_rail(hil_evidence *evidence, hil_rail *rail, const char *board,
                                 hil_error **error)
{
    hili_observer observer;
    TRY(observer_for(evidence, board, &observer, error));
    if (!hili_rail_observe(rail, observer))
        hili_observer_release(&observer);
    return hil_evidence_status(evidence, error);
}

hil_result hil_evidence_add_modbus(hil_evidence *evidence, hil_modbus_record *record,
                                   const char *board, hil_error **error)
{
    hili_observer observer;
    TRY(observer_for(evidence, board, &observer, error));
    if (!hili_modbus_record_observe(record, observer))
        hili_observer_release(&observer);
    return hil_evidence_status(evidence, error);
}

hil_result hil_evidence_add_proxy(hil_evidence *evidence, hil_proxy *proxy, const char *board,
                                  hil_error **error)
{
    hili_observer observer;
    TRY(observer_for(evidence, board, &observer, error));
    if (!hili_proxy_observe(proxy, observer))
        hili_observer_release(&observer);
    return hil_evidence_status(evidence, error);
}

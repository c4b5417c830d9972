#include "base/util.h"
#include "net/proxy_state.h"
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

struct hil_proxy_mark {
    hil_proxy *proxy;
    hil_proxy_mark *next;
    hil_proxy_direction direction;
    uint64_t count;
    bool hold;
    int event;
    uint64_t link; /* on which it fired, or 0 */
    _Atomic hil_time time;
};

void hili_net_marks_shape(const hil_proxy *proxy, const hili_net_link *link,
                          hil_proxy_direction direction, hili_net_shape *shape)
{
    for (const hil_proxy_mark *mark = proxy->marks; mark; mark = mark->next) {
        if (mark->direction != direction)
            continue;
        if (!mark->link && mark->count >= link->flows[direction].passed)
            shape->stop = MIN(shape->stop, mark->count);
        shape->held |= mark->hold && mark->link == link->id;
    }
}

void hili_net_marks_reach(hil_proxy *proxy, const hili_net_link *link,
                          hil_proxy_direction direction)
{
    for (hil_proxy_mark *mark = proxy->marks; mark; mark = mark->next) {
        if (mark->link || mark->direction != direction ||
            mark->count != link->flows[direction].passed)
            continue;
        mark->link = link->id;
        atomic_store(&mark->time, hil_now());
        hili_event_set(mark->event);
        hili_net_record(proxy, HIL_PROXY_EVENT_MARK, link, 0, "");
    }
}

hil_result hil_proxy_mark_new(hil_proxy *proxy, hil_proxy_direction direction, uint64_t count,
                              bool hold, hil_proxy_mark **out, hil_error **error)
{
    if (direction != HIL_PROXY_DOWN && direction != HIL_PROXY_UP)
        return FAIL_USAGE(error, "a mark's direction is down or up");
    int event;
    TRY(hili_event_new(&event, error));
    hil_proxy_mark *mark = malloc(sizeof *mark);
    if (!mark) {
        close(event);
        return FAIL_MEMORY(error);
    }
    *mark = (hil_proxy_mark){
        .proxy = proxy, .direction = direction, .count = count, .hold = hold, .event = event};
    pthread_mutex_lock(&proxy->lock);
    mark->next = proxy->marks;
    proxy->marks = mark;
    pthread_mutex_unlock(&proxy->lock);
    hili_event_set(proxy->wake);
    *out = mark;
    return HIL_OK;
}

void hil_proxy_mark_free(hil_proxy_mark *mark)
{
    if (!mark)
        return;
    hil_proxy *proxy = mark->proxy;
    pthread_mutex_lock(&proxy->lock);
    hil_proxy_mark **place = &proxy->marks;
    while (*place != mark)
        place = &(*place)->next;
    *place = mark->next;
    pthread_mutex_unlock(&proxy->lock);
    hili_event_set(proxy->wake);
    close(mark->event);
    free(mark);
}

int hil_proxy_mark_fd(const hil_proxy_mark *mark)
{
    return mark->event;
}

hil_time hil_proxy_mark_time(const hil_proxy_mark *mark)
{
    return atomic_load(&mark->time);
}

hil_result hil_proxy_mark_wait(hil_proxy_mark *mark, hil_time *out, hil_deadline deadline,
                               hil_error **error)
{
    TRY(hili_wait_error(error, hil_wait_fd(mark->event, POLLIN, deadline), HIL_BLAME_UNKNOWN,
                        "waiting for %" PRIu64 " bytes to pass %s a client of %s", mark->count,
                        mark->direction == HIL_PROXY_DOWN ? "to" : "from", mark->proxy->address));
    *out = hil_proxy_mark_time(mark);
    return HIL_OK;
}

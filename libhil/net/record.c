/* The time-stamped record of what the proxy saw and did. */
#include "base/json.h"
#include "base/util.h"
#include "net/proxy_state.h"
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define TEXT_SIZE 256
#define TOLD_A_SECOND 200

/* A thread that waits for the next event. */
typedef struct hili_net_reader {
    struct hili_net_reader *next;
    int event;
} reader;

static const struct {
    const char *name, *phrase;
} kinds[] = {
    [HIL_PROXY_EVENT_OPEN] = {"open", "opened by "},
    [HIL_PROXY_EVENT_CONNECTED] = {"connected", "reached the server"},
    [HIL_PROXY_EVENT_ANSWERED] = {"answered", "got its first answer"},
    [HIL_PROXY_EVENT_CLOSE] = {"close", ""},
    [HIL_PROXY_EVENT_UNREACHABLE] = {"unreachable", "cannot reach the server: "},
    [HIL_PROXY_EVENT_FAULT] = {"fault", "fault in force: "},
    [HIL_PROXY_EVENT_STRIKE] = {"strike", "struck by "},
    [HIL_PROXY_EVENT_CLEAR] = {"clear", "fault over: "},
    [HIL_PROXY_EVENT_MARK] = {"mark", "reached a mark"},
};

static void describe(const hil_proxy_event *event, char text[TEXT_SIZE])
{
    char who[48] = "";
    char bytes[80] = "";
    if (event->connection)
        snprintf(who, sizeof who, "connection %" PRIu64 " ", event->connection);
    if (event->down || event->up)
        snprintf(bytes, sizeof bytes, " (%" PRIu64 " bytes down, %" PRIu64 " up)", event->down,
                 event->up);
    snprintf(text, TEXT_SIZE, "%s%s%s%s", who, kinds[event->kind].phrase, event->detail, bytes);
}

/* Firmware that retries in a tight loop would otherwise fill the disk, and slow the proxy. */
static void tell(hil_proxy *proxy, const hil_proxy_event *event)
{
    if (!proxy->observer.tell)
        return;
    if (proxy->second != event->time / HIL_SECOND) {
        proxy->second = event->time / HIL_SECOND;
        proxy->offered = 0;
    }
    char text[TEXT_SIZE] = "a flood of connections: the rest of this second is left out";
    bool routine = event->connection && event->kind != HIL_PROXY_EVENT_MARK;
    if (!routine || ++proxy->offered <= TOLD_A_SECOND)
        describe(event, text);
    else if (proxy->offered > TOLD_A_SECOND + 1)
        return;
    hili_observer_tell(&proxy->observer,
                       (hili_news){.time = event->time, .kind = "network", .text = text});
}

bool hili_proxy_observe(hil_proxy *proxy, hili_observer observer)
{
    pthread_mutex_lock(&proxy->lock);
    bool first = !proxy->observer.tell;
    if (first)
        proxy->observer = observer;
    uint64_t end = proxy->event_count;
    for (uint64_t i = end - MIN(end, HIL_PROXY_KEPT_EVENTS); first && i < end; i++)
        tell(proxy, &proxy->events[i % HIL_PROXY_KEPT_EVENTS]);
    pthread_mutex_unlock(&proxy->lock);
    return first;
}

void hili_net_record(hil_proxy *proxy, hil_proxy_event_kind kind, const hili_net_link *link,
                     unsigned fault, const char *detail)
{
    hil_proxy_event *event = &proxy->events[proxy->event_count % HIL_PROXY_KEPT_EVENTS];
    *event = (hil_proxy_event){
        .index = proxy->event_count++, .time = hil_now(), .kind = kind, .fault = fault};
    if (link) {
        event->connection = link->id;
        event->opened = link->opened;
        event->down = link->flows[HIL_PROXY_DOWN].passed;
        event->up = link->flows[HIL_PROXY_UP].passed;
    }
    snprintf(event->detail, sizeof event->detail, "%s", detail);
    for (const reader *each = proxy->readers; each; each = each->next)
        hili_event_set(each->event);
    tell(proxy, event);
}

const char *hil_proxy_event_kind_name(hil_proxy_event_kind kind)
{
    return (size_t)kind < COUNT(kinds) ? kinds[kind].name : "unknown";
}

hil_result hil_proxy_event_to_json(const hil_proxy_event *event, char **out_text, hil_error **error)
{
    if ((size_t)event->kind >= COUNT(kinds))
        return FAIL_USAGE(error, "that is not a proxy's event");
    char text[TEXT_SIZE];
    describe(event, text);
    json_t *object =
        json_pack("{sI sf ss sI sI sf sI sI so so}", "index", (json_int_t)event->index, "time",
                  (double)event->time / HIL_SECOND, "kind", kinds[event->kind].name, "fault",
                  (json_int_t)event->fault, "connection", (json_int_t)event->connection, "opened",
                  (double)event->opened / HIL_SECOND, "down", (json_int_t)event->down, "up",
                  (json_int_t)event->up, "detail", hili_json_text(event->detail), "text",
                  hili_json_text(text));
    return hili_json_finish(object, out_text, error);
}

uint64_t hil_proxy_next_event(hil_proxy *proxy)
{
    pthread_mutex_lock(&proxy->lock);
    uint64_t count = proxy->event_count;
    pthread_mutex_unlock(&proxy->lock);
    return count;
}

uint64_t hil_proxy_first_event(hil_proxy *proxy)
{
    uint64_t count = hil_proxy_next_event(proxy);
    return count - MIN(count, HIL_PROXY_KEPT_EVENTS);
}

/* Called with the lock held, which it gives up while it waits. */
static hil_result await_event(hil_proxy *proxy, uint64_t index, hil_deadline deadline,
                              hil_error **error)
{
    reader self = {.next = proxy->readers};
    TRY(hili_event_new(&self.event, error));
    proxy->readers = &self;
    hil_result result = HIL_OK;
    while (result == HIL_OK && index >= proxy->event_count) {
        pthread_mutex_unlock(&proxy->lock);
        result = hil_wait_fd(self.event, POLLIN, deadline);
        hili_event_clear(self.event);
        pthread_mutex_lock(&proxy->lock);
    }
    reader **place = &proxy->readers;
    while (*place != &self)
        place = &(*place)->next;
    *place = self.next;
    close(self.event);
    return hili_wait_error(error, result, HIL_BLAME_UNKNOWN, "waiting for an event on %s",
                           proxy->address);
}

hil_result hil_proxy_read_event(hil_proxy *proxy, uint64_t index, hil_proxy_event *out,
                                hil_deadline deadline, hil_error **error)
{
    pthread_mutex_lock(&proxy->lock);
    hil_result result =
        index < proxy->event_count ? HIL_OK : await_event(proxy, index, deadline, error);
    if (result == HIL_OK && proxy->event_count - index > HIL_PROXY_KEPT_EVENTS)
        result = FAIL(error, HIL_ERR_OVERRUN, HIL_BLAME_UNKNOWN,
                      "event %" PRIu64 " is gone: the proxy keeps the last %d", index,
                      HIL_PROXY_KEPT_EVENTS);
    if (result == HIL_OK)
        *out = proxy->events[index % HIL_PROXY_KEPT_EVENTS];
    pthread_mutex_unlock(&proxy->lock);
    return result;
}

/* How a lower layer tells a higher one, which it cannot include, what has happened. */
#ifndef HILI_BASE_OBSERVER_H
#define HILI_BASE_OBSERVER_H

#include <hil/base.h>

typedef struct hili_news {
    hil_time time; /* 0 for now */
    const char *kind, *text;
    hil_blame blame;
    const char *json; /* an object on one line, or NULL */
    uint64_t offset;  /* of a fault, in its stream */
} hili_news;

/* Zeroed, there is none. `tell` may run on any thread, and calls nothing of the observed object. */
typedef struct hili_observer {
    void (*tell)(void *user, const hili_news *news);
    void (*release)(void *user); /* the object is being freed */
    void *user;
} hili_observer;

static inline void hili_observer_tell(const hili_observer *observer, hili_news news)
{
    if (observer->tell)
        observer->tell(observer->user, &news);
}

static inline void hili_observer_release(const hili_observer *observer)
{
    if (observer->release)
        observer->release(observer->user);
}

#endif

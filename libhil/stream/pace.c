#include "stream/pace.h"
#include "base/util.h"

#define STRETCH (50 * HIL_MS)
#define REST_MIN (500 * HIL_US)
#define REST_MAX (6 * HIL_MS)
enum {
    RATE_MIN = 80000, /* bytes a second: 921600 baud, nearly full */
    PILE = 2000,      /* half of what a tty holds */
};

hil_time hili_pace_rest(hili_pace *pace, hil_time now, uint64_t offset, uint64_t writes)
{
    bool conversing = writes != pace->writes;
    if (!conversing && now - pace->since < STRETCH)
        return pace->rest;
    double rate = (double)(offset - pace->offset) * HIL_SECOND / (double)MAX(now - pace->since, 1);
    hil_time rest = conversing || rate < RATE_MIN ? 0 : (hil_time)(PILE / rate * HIL_SECOND);
    *pace = (hili_pace){now, offset, writes, rest < REST_MIN ? 0 : MIN(rest, REST_MAX)};
    return pace->rest;
}

/* Setting a trigger up, and telling what it did. */
#include "board/inject/trigger.h"

#include "base/buffer.h"
#include "base/util.h"
#include "base/wait.h"
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define USUAL_CUT (100 * HIL_MS)
#define LONGEST_SPAN (24 * 3600 * HIL_SECOND)

hil_result hil_trigger_new(hil_rail *rail, hil_console *console, hil_trigger **out,
                           hil_error **error)
{
    hil_trigger *trigger = malloc(sizeof *trigger);
    if (!trigger)
        return FAIL_MEMORY(error);
    *trigger = (hil_trigger){.rail = rail,
                             .console = console,
                             .stream = console ? hil_console_stream(console) : NULL,
                             .running = -1,
                             .done = -1};
    hil_result result = hil_seed_choose(&trigger->seed, error);
    if (result == HIL_OK)
        result = hili_event_new(&trigger->running, error);
    if (result == HIL_OK)
        result = hili_event_new(&trigger->done, error);
    if (result == HIL_OK)
        result = hil_cycle_new(rail, &trigger->cycle, error);
    if (result != HIL_OK) {
        hil_trigger_free(trigger);
        return result;
    }
    hil_cycle_set_stream(trigger->cycle, trigger->stream);
    hil_cycle_set_off_time(trigger->cycle, USUAL_CUT);
    *out = trigger;
    return HIL_OK;
}

void hil_trigger_free(hil_trigger *trigger)
{
    if (!trigger)
        return;
    hil_trigger_disarm(trigger, hil_deadline_in(INT64_MAX, NULL), NULL);
    hili_listener_free(&trigger->listener);
    hili_listener_free(&trigger->until);
    hil_cycle_free(trigger->cycle);
    hil_error_free(trigger->failure);
    if (trigger->running >= 0)
        close(trigger->running);
    if (trigger->done >= 0)
        close(trigger->done);
    free(trigger);
}

static hil_result check_no_event(const hil_trigger *trigger, hil_error **error)
{
    if (trigger->listener.expect || trigger->proxy)
        return FAIL_USAGE(error, "a trigger waits for one event: a pattern or a byte");
    return HIL_OK;
}

static hil_result set_pattern(const hil_trigger *trigger, hili_listener *listener,
                              hil_syntax syntax, const void *data, size_t size, hil_error **error)
{
    if (!trigger->console)
        return FAIL_USAGE(error, "a trigger needs a console to look for a pattern");
    return hili_listener_set(listener, syntax, data, size, error);
}

hil_result hil_trigger_on_text(hil_trigger *trigger, hil_syntax syntax, const void *data,
                               size_t size, hil_error **error)
{
    TRY(check_no_event(trigger, error));
    return set_pattern(trigger, &trigger->listener, syntax, data, size, error);
}

hil_result hil_trigger_set_until(hil_trigger *trigger, hil_syntax syntax, const void *data,
                                 size_t size, hil_error **error)
{
    return set_pattern(trigger, &trigger->until, syntax, data, size, error);
}

hil_result hil_trigger_on_byte(hil_trigger *trigger, hil_proxy *proxy,
                               hil_proxy_direction direction, uint64_t least, uint64_t most,
                               bool hold, hil_error **error)
{
    TRY(check_no_event(trigger, error));
    if (!proxy || least > most)
        return FAIL_USAGE(error, "a trigger on a byte needs a proxy, and a range from low to high");
    trigger->proxy = proxy;
    trigger->direction = direction;
    trigger->least_byte = least;
    trigger->most_byte = most;
    trigger->hold = hold;
    return HIL_OK;
}

hil_result hil_trigger_set_delay(hil_trigger *trigger, hil_time least, hil_time most,
                                 hil_error **error)
{
    if (least < 0 || least > most || most > LONGEST_SPAN)
        return FAIL_USAGE(error, "a trigger's delay is a range from low to high, within 0 to 24 h");
    trigger->least_delay = least;
    trigger->most_delay = most;
    return HIL_OK;
}

void hil_trigger_set_seed(hil_trigger *trigger, uint32_t seed)
{
    trigger->seed = seed;
}

hil_result hil_trigger_set_cut(hil_trigger *trigger, hil_time span, const char *banner,
                               hil_error **error)
{
    if (span < 0 || span > LONGEST_SPAN)
        return FAIL_USAGE(error, "a cut lasts from 0 to 24 h");
    TRY(hil_cycle_set_banner(trigger->cycle, banner, error));
    /* Never the cycle's own default, whose second attempt would cut at another moment. */
    hil_cycle_set_off_time(trigger->cycle, span ? span : USUAL_CUT);
    trigger->dip_span = 0;
    return HIL_OK;
}

hil_result hil_trigger_set_dip(hil_trigger *trigger, double volts, hil_time span, hil_error **error)
{
    if (!hil_rail_get_info(trigger->rail).adjustable)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "%s cannot dip: it is a switch, not a supply", hil_rail_name(trigger->rail));
    if (!(volts >= 0) || span <= 0 || span > LONGEST_SPAN)
        return FAIL_USAGE(error, "a dip needs a voltage of 0 or more, and a time of up to 24 h");
    trigger->dip_volts = volts;
    trigger->dip_span = span;
    return HIL_OK;
}

const hil_shot *hil_trigger_get_shot(const hil_trigger *trigger)
{
    return &trigger->shot;
}

hil_result hil_trigger_to_text(const hil_trigger *trigger, char **out_text, hil_error **error)
{
    const hil_shot *shot = &trigger->shot;
    hili_buffer text = {0};
    hili_buffer_printf(&text, "%s %.3f ms after ", trigger->dip_span ? "dip" : "cut",
                       (double)shot->delay / HIL_MS);
    if (trigger->listener.expect)
        hili_buffer_printf(&text, "'%s'", hili_listener_text(&trigger->listener));
    else if (trigger->proxy)
        hili_buffer_printf(&text, "byte %" PRIu64, shot->byte);
    else
        hili_buffer_printf(&text, "arming");
    if (shot->fired_at)
        hili_buffer_printf(&text, ", fired %.3f ms late", (double)shot->late / HIL_MS);
    hili_buffer_printf(&text, " (round %" PRIu32 "; replay with HIL_SEED=%" PRIu32 ")", shot->round,
                       shot->seed);
    return hili_buffer_finish(&text, out_text, error);
}

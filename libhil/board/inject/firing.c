/* An armed trigger: its thread, waiting for it, and loops of it. */
#include "base/json.h"
#include "base/util.h"
#include "base/wait.h"
#include "board/inject/dice.h"
#include "board/inject/trigger.h"
#include "stream/tap.h"
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

/* The owner ends the waiting, and each step of a firing has a limit of its own. */
#define PATIENCE (365 * 24 * 3600 * HIL_SECOND)
enum { MOST_MISSES = 50 };

static hil_result await_event(hil_trigger *self, hil_deadline deadline)
{
    if (self->mark)
        return hil_proxy_mark_wait(self->mark, &self->shot.event_at, deadline, NULL);
    if (self->listener.expect)
        TRY(hili_listener_wait(&self->listener, deadline, &self->failure));
    self->shot.event_at = self->listener.expect ? self->listener.matched_at : hil_now();
    return HIL_OK;
}

static hil_result cut(hil_trigger *self, hil_deadline deadline)
{
    hil_result result = hil_cycle_run(self->cycle, deadline, &self->failure);
    const hil_cycle_result *seen = hil_cycle_get_result(self->cycle);
    self->shot.fired_at = seen->cut_at;
    self->shot.held = seen->off_time;
    self->shot.confirmed = seen->confirmed;
    return result;
}

static hil_result dip(hil_trigger *self, hil_deadline deadline)
{
    TRY(hil_rail_dip(self->rail, self->dip_volts, self->dip_span, &self->shot.held, deadline,
                     &self->failure));
    self->shot.fired_at = hil_rail_changed_at(self->rail);
    return HIL_OK;
}

static hil_result judge_aim(hil_trigger *self)
{
    hili_listener *until = &self->until;
    if (self->listener.expect)
        TRY(hili_listener_start(until, self->stream,
                                hil_expect_match(self->listener.expect, 0)->end, &self->failure));
    TRY(hili_listener_look(until, &self->failure));
    if (!until->matched_at)
        return HIL_OK;
    /* What came before the power-on was printed before the cut, however late it was read. */
    self->shot.missed = self->dip_span ? until->matched_at <= self->shot.fired_at
                                       : hil_expect_match(until->expect, 0)->end <=
                                             hil_cycle_get_result(self->cycle)->offset;
    return HIL_OK;
}

static hil_result fire(hil_trigger *self)
{
    hil_shot *shot = &self->shot;
    hil_deadline deadline = hil_deadline_in(PATIENCE, self->stop);
    TRY(await_event(self, deadline));
    hil_time due = shot->event_at + shot->delay;
    if (due > hil_now())
        TRY(hil_sleep(due - hil_now(), deadline));
    deadline.cancel = self->hurry;
    hil_result result = self->dip_span ? dip(self, deadline) : cut(self, deadline);
    shot->late = shot->fired_at ? shot->fired_at - due : 0;
    return result == HIL_OK && self->until.expect ? judge_aim(self) : result;
}

static void tell(const hil_trigger *self)
{
    const hil_shot *shot = &self->shot;
    hili_observer observer = hili_stream_observer(self->stream);
    char *text = NULL, *json = NULL;
    if (!observer.tell || hil_trigger_to_text(self, &text, NULL) != HIL_OK)
        return;
    hili_json_finish(json_pack("{sI sI sI sf sf sf sb sb}", "seed", (json_int_t)shot->seed, "round",
                               (json_int_t)shot->round, "byte", (json_int_t)shot->byte, "delay",
                               (double)shot->delay / HIL_SECOND, "late",
                               (double)shot->late / HIL_SECOND, "held",
                               (double)shot->held / HIL_SECOND, "confirmed", shot->confirmed,
                               "missed", shot->missed),
                     &json, NULL);
    hili_observer_tell(
        &observer,
        (hili_news){.time = shot->fired_at, .kind = "trigger", .text = text, .json = json});
    free(text);
    free(json);
}

static void *run(void *argument)
{
    hil_trigger *self = argument;
    prctl(PR_SET_TIMERSLACK, 1UL);
    /* Where that is allowed, so that a busy host does not keep it waiting for a time slice. */
    struct sched_param lowest = {.sched_priority = 1};
    sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK, &lowest);
    hili_event_set(self->running);
    self->outcome = fire(self);
    hil_proxy_mark_free(self->mark);
    self->mark = NULL;
    hil_rail_unlock(self->rail);
    if (self->stream && self->shot.fired_at)
        tell(self);
    hili_event_set(self->done);
    return NULL;
}

static hil_result start_waiting(hil_trigger *self, hil_error **error)
{
    TRY(hil_cancel_new(&self->stop, error));
    TRY(hil_cancel_new(&self->hurry, error));
    if (self->proxy)
        TRY(hil_proxy_mark_new(self->proxy, self->direction, self->shot.byte, self->hold,
                               &self->mark, error));
    else if (self->listener.expect)
        TRY(hili_listener_start(&self->listener, self->stream, UINT64_MAX, error));
    if (self->until.expect)
        TRY(hili_listener_start(&self->until, self->stream, UINT64_MAX, error));
    return hili_thread_start(&self->thread, "hil-trigger", run, self, error);
}

static void free_cancels(hil_trigger *self)
{
    hil_cancel_free(self->stop);
    hil_cancel_free(self->hurry);
    self->stop = self->hurry = NULL;
}

/* Bringing the power back outlasts the caller's time, and heeds only its cancel. */
static hil_result disarm_in_full(hil_trigger *self, hil_deadline deadline, hil_error **error)
{
    return hil_trigger_disarm(self, hil_deadline_in(PATIENCE, deadline.cancel), error);
}

hil_result hil_trigger_arm(hil_trigger *trigger, uint32_t round, hil_deadline deadline,
                           hil_error **error)
{
    if (trigger->stop)
        return FAIL_USAGE(error, "the trigger is armed already");
    hili_dice dice = hili_dice_for(trigger->seed, round);
    trigger->shot = (hil_shot){.seed = trigger->seed, .round = round};
    trigger->shot.delay = (hil_time)hili_dice_roll(&dice, (uint64_t)trigger->least_delay,
                                                   (uint64_t)trigger->most_delay);
    trigger->shot.byte = hili_dice_roll(&dice, trigger->least_byte, trigger->most_byte);
    hil_error_clear(&trigger->failure);
    hili_event_clear(trigger->running);
    hili_event_clear(trigger->done);
    TRY(hil_rail_lock(trigger->rail, deadline, error));
    hil_result result = start_waiting(trigger, error);
    if (result != HIL_OK) {
        hil_proxy_mark_free(trigger->mark);
        trigger->mark = NULL;
        free_cancels(trigger);
        hil_rail_unlock(trigger->rail);
        return result;
    }
    /* The caller is about to cause the event, which a thread that has yet to start would miss. */
    result = hil_wait_fd(trigger->running, POLLIN, deadline);
    if (result != HIL_OK)
        TRY(disarm_in_full(trigger, deadline, error));
    return hili_wait_error(error, result, HIL_BLAME_RIG, "arming the trigger");
}

hil_result hil_trigger_disarm(hil_trigger *trigger, hil_deadline deadline, hil_error **error)
{
    if (trigger->stop) {
        hil_cancel_request(trigger->stop);
        hil_cancel_request(trigger->hurry);
        deadline.finishing = true;
        if (hil_wait_fd(trigger->done, POLLIN, deadline) != HIL_OK)
            hil_cancel_request(trigger->hurry);
        pthread_join(trigger->thread, NULL);
        free_cancels(trigger);
    }
    bool failed = trigger->failure && trigger->outcome != HIL_ERR_CANCELLED;
    return failed ? hil_error_copy(error, trigger->failure) : HIL_OK;
}

static hil_result fail_unfired(hil_trigger *self, hil_deadline deadline, hil_error **error)
{
    if (self->console)
        TRY(hil_console_check(self->console, deadline, error));
    return FAIL(error, HIL_ERR_TIMEOUT, HIL_BLAME_UNKNOWN,
                "the trigger did not fire, so nothing was tested: %s",
                self->shot.event_at ? "its delay is longer than the timeout"
                : self->proxy       ? "its byte did not pass the proxy"
                                    : "the board did not print its pattern after the arming");
}

static hil_result await_firing(hil_trigger *trigger, hil_deadline deadline, hil_error **error)
{
    if (!trigger->stop)
        return FAIL_USAGE(error, "the trigger is not armed");
    hil_result waited = hil_wait_fd(trigger->done, POLLIN, deadline);
    if (waited == HIL_ERR_TIMEOUT) {
        hil_cancel_request(trigger->stop);
        waited = hil_wait_fd(trigger->done, POLLIN, hil_deadline_in(PATIENCE, deadline.cancel));
    }
    /* A board that is left without power matters more than the cancel. */
    TRY(disarm_in_full(trigger, deadline, error));
    TRY(hili_wait_error(error, waited, HIL_BLAME_UNKNOWN, "waiting for the trigger"));
    return trigger->outcome == HIL_OK ? HIL_OK : fail_unfired(trigger, deadline, error);
}

static hil_result fail_missed(const hil_trigger *self, unsigned misses, hil_error **error)
{
    char which[32] = "the firing";
    if (misses > 1)
        snprintf(which, sizeof which, "%u in a row", misses);
    return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN,
                "%s came after '%s', and so interrupted nothing; shorten the delay, or make the "
                "board write for longer",
                which, hili_listener_text(&self->until));
}

hil_result hil_trigger_wait(hil_trigger *trigger, hil_deadline deadline, hil_error **error)
{
    TRY(await_firing(trigger, deadline, error));
    return trigger->shot.missed ? fail_missed(trigger, 1, error) : HIL_OK;
}

typedef struct loop {
    hil_trigger *trigger;
    hil_time each;
    hil_step_fn start, check;
    void *user;
} loop;

static hil_result one_round(const loop *self, uint32_t round, hil_deadline deadline,
                            hil_error **error)
{
    hil_trigger *trigger = self->trigger;
    TRY(hil_trigger_arm(trigger, round, deadline, error));
    if (self->start)
        TRY(self->start(self->user, deadline, error));
    TRY(await_firing(trigger, hil_deadline_within(deadline, self->each), error));
    TRY(self->check(self->user, deadline, error));
    return trigger->console ? hil_console_check(trigger->console, deadline, error) : HIL_OK;
}

hil_result hil_trigger_repeat(hil_trigger *trigger, uint32_t first, uint32_t count, hil_time each,
                              hil_step_fn start, hil_step_fn check, void *user,
                              hil_deadline deadline, hil_error **error)
{
    if (!count || !check)
        return FAIL_USAGE(error, "a power-cut loop needs a check, and at least one round");
    loop self = {trigger, each, start, check, user};
    hil_result result = HIL_OK;
    for (uint32_t round = first, misses = 0; count && result == HIL_OK; round++) {
        result = one_round(&self, round, deadline, error);
        misses = trigger->shot.missed ? misses + 1 : 0;
        count -= !misses;
        if (result == HIL_OK && misses == MOST_MISSES)
            result = fail_missed(trigger, misses, error);
    }
    /* A board that has no power is silent. Any other failure of a step stands. */
    if (disarm_in_full(trigger, deadline, NULL) != HIL_OK && result == HIL_ERR_TIMEOUT) {
        hil_error_clear(error);
        result = hil_error_copy(error, trigger->failure);
    }
    char *replay = NULL;
    if (result != HIL_OK && hil_trigger_to_text(trigger, &replay, NULL) == HIL_OK) {
        hil_error_set(error, result, HIL_BLAME_UNKNOWN, "%s", hil_result_name(result));
        hil_error_prefix(error, "%s", replay);
    }
    free(replay);
    return result;
}

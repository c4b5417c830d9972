/* A GPIO line. What becomes of a line that is released is up to its driver, so it is set through a
 * holder unless the driver is known to leave it alone. */
#include "base/util.h"
#include "power/address.h"
#include "power/backends.h"
#include "power/gpio_chip.h"
#include "power/holder.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const options[] = {"keeps", NULL};
/* The labels of Linux's ftdi_sio and cp210x, neither of which acts on a release. */
static const char *const keepers[] = {"ftdi-cbus", "cp210x"};

/* A line, as one thread has it. */
typedef struct user {
    char chip[128];
    const char *line_name;
    const char *keeps_option;
    hili_gpio gpio;
    bool keeps;
    bool holding; /* a line that has been set is not released */
    hili_line *line;
} user;

typedef struct line_rail {
    hil_rail_info *info;
    user own, held; /* the second belongs to the holder's thread */
    hili_holder *holder;
    int link; /* to whoever holds the line, this process included; or -1 */
} line_rail;

static hil_result locate(user *self, hil_error **error)
{
    TRY(hili_gpio_find(self->chip, self->line_name, &self->gpio, error));
    self->keeps = false;
    for (size_t i = 0; i < COUNT(keepers); i++)
        self->keeps |= strcmp(self->gpio.chip.label, keepers[i]) == 0;
    return hili_rail_flag(self->keeps_option, "keeps", &self->keeps, error);
}

static hil_result line_error(const user *self, const char *verb, hil_error **error)
{
    return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot %s line %u of %s", verb,
                      self->gpio.offset, self->gpio.node);
}

static hil_result describe(const user *self, hili_line_facts *out, hil_error **error)
{
    if (!hili_line_describe(self->gpio.node, self->gpio.offset, out))
        return line_error(self, "look at", error);
    return HIL_OK;
}

static hil_result describe_free(const user *self, hili_line_facts *out, hil_error **error)
{
    TRY(describe(self, out, error));
    if (out->used)
        return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG, "the line is in use by '%s'",
                    out->consumer[0] ? out->consumer : "the kernel");
    return HIL_OK;
}

static void release(user *self)
{
    hili_line_release(self->line);
    self->line = NULL;
}

/* Reading takes a request, and the release after it could change the line. */
static hil_result read_line(user *self, hil_rail_state *out, hil_error **error)
{
    hili_line *line = self->line;
    if (!line) {
        hili_line_facts facts;
        TRY(describe_free(self, &facts, error));
        if (!facts.output || !self->keeps)
            return HIL_OK;
        line = hili_line_take(self->gpio.node, self->gpio.offset, HILI_LINE_AS_IS);
    }
    int level = line ? hili_line_get(line) : -1;
    if (line != self->line)
        hili_line_release(line);
    if (level < 0)
        return line_error(self, "read", error);
    *out = hili_rail_state_of(level);
    return HIL_OK;
}

static hil_result write_line(user *self, bool level, hil_error **error)
{
    if (self->line)
        return hili_line_set(self->line, level) ? HIL_OK : line_error(self, "set", error);
    self->line = hili_line_take(self->gpio.node, self->gpio.offset, level);
    if (!self->line)
        return line_error(self, "set", error);
    if (!self->holding)
        release(self);
    return HIL_OK;
}

static hil_result act_as_holder(void *argument, hil_rail_state wanted, hil_rail_state *out,
                                hil_error **error)
{
    user *self = argument;
    if (self->line && hili_line_get(self->line) < 0 && errno == ENODEV)
        release(self); /* its adapter was unplugged */
    if (!self->line)
        TRY(locate(self, error));
    if (wanted == HIL_RAIL_UNKNOWN)
        return read_line(self, out, error);
    return write_line(self, wanted == HIL_RAIL_ON, error);
}

static hil_result line_connect(void *state, hil_deadline deadline, hil_error **error)
{
    line_rail *self = state;
    (void)deadline;
    TRY(locate(&self->own, error));
    TRY(hili_holder_connect(self->info, &self->link, error));
    snprintf(self->info->model, sizeof self->info->model, "%s", self->own.gpio.chip.label);
    self->info->needs_holder = self->link < 0 && !self->own.keeps;
    return HIL_OK;
}

static void line_disconnect(void *state)
{
    line_rail *self = state;
    if (self->link >= 0)
        close(self->link);
    self->link = -1;
}

static hil_result line_hold(void *state, hil_deadline deadline, hil_error **error)
{
    line_rail *self = state;
    hili_line_facts facts;
    if (self->holder)
        return HIL_OK;
    if (self->link >= 0)
        return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG, "the line has a holder already");
    TRY(describe_free(&self->own, &facts, error));
    self->held = self->own;
    self->held.holding = true;
    TRY(hili_holder_start(self->info, self->own.gpio.node, act_as_holder, &self->held,
                          &self->holder, error));
    return line_connect(self, deadline, error);
}

static hil_result line_get(void *state, hil_rail_state *out, hil_deadline deadline,
                           hil_error **error)
{
    line_rail *self = state;
    if (self->link >= 0)
        return hili_holder_ask(self->link, HIL_RAIL_UNKNOWN, out, deadline, error);
    return read_line(&self->own, out, error);
}

static hil_result line_check(void *state, bool on, hil_deadline deadline, hil_error **error)
{
    const line_rail *self = state;
    hili_line_facts facts;
    (void)on;
    (void)deadline;
    if (self->info->needs_holder)
        return FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_RIG,
                    "the %s driver may let the line go when this command ends; run `hil-power "
                    "hold` for it, or add ?keeps=yes if you have seen it keep its level",
                    self->own.gpio.chip.label);
    return self->link >= 0 ? HIL_OK : describe_free(&self->own, &facts, error);
}

static hil_result line_set(void *state, bool on, hil_deadline deadline, hil_error **error)
{
    line_rail *self = state;
    hil_rail_state unused;
    hili_line_facts facts;
    if (self->link >= 0)
        TRY(hili_holder_ask(self->link, hili_rail_state_of(on), &unused, deadline, error));
    else
        TRY(write_line(&self->own, on, error));
    TRY(describe(&self->own, &facts, error));
    if (!facts.output || facts.used != (self->link >= 0))
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "the line did not stay an output; run `hil-power hold` for it");
    return HIL_OK;
}

static void line_close(void *state)
{
    line_rail *self = state;
    hili_holder_stop(self->holder);
    release(&self->held);
    free(self);
}

static hil_result line_open(const hil_rail_address *address, hil_rail_info *info, void **out,
                            hil_error **error)
{
    line_rail *self = *out = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (line_rail){.info = info, .own.keeps_option = address->values[0], .link = -1};
    self->own.line_name = hili_rail_split(address->target, self->own.chip, sizeof self->own.chip);
    if (!self->own.line_name)
        return FAIL_USAGE(error, "expected a chip and a line, as in gpio:gpiochip0:17");
    TRY(locate(&self->own, error));
    snprintf(info->device, sizeof info->device, "gpio:%s", self->own.gpio.name);
    info->channel = self->own.gpio.offset;
    return HIL_OK;
}

const hil_rail_ops hili_gpio_rail = {
    .version = HIL_RAIL_OPS_VERSION,
    .scheme = "gpio",
    .options = options,
    .invertible = true,
    .caveat = "the relay is on another line, or is active low",
    .open = line_open,
    .close = line_close,
    .hold = line_hold,
    .connect = line_connect,
    .disconnect = line_disconnect,
    .get = line_get,
    .check = line_check,
    .set = line_set,
};

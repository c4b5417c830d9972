/* A session's life, and what it does about a failing link. */
#include "esp/session.h"
#include "base/util.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STALLS_PER_STEP_DOWN = 3, STALLS_MAX = 12 };
enum { LARGEST_BLOCK = 0x4000, SMALL_BLOCK = 0x800, FIRST_SPAN_LIMIT = 64 << 10 };

hil_result hil_esp_new(hil_stream *stream, const hil_esp_config *config, hil_esp **out,
                       hil_error **error)
{
    hil_esp *esp = calloc(1, sizeof *esp);
    if (!esp)
        return FAIL_MEMORY(error);
    hil_result result = hil_esp_config_copy(config, &esp->config, error);
    if (result == HIL_OK)
        result = hili_link_open(&esp->link, stream, esp->config->reply_timeout, error);
    if (result != HIL_OK) {
        hil_esp_free(esp);
        return result;
    }
    esp->info.revision = -1;
    esp->baud = esp->config->baud;
    esp->span_limit = HIL_FLASH_MAX;
    *out = esp;
    return HIL_OK;
}

void hil_esp_free(hil_esp *esp)
{
    if (!esp)
        return;
    if (esp->in_loader && hil_stream_connected(esp->link.stream)) {
        esp->link.deadline = hil_deadline_in(HIL_SECOND, NULL);
        hili_link_set_baud(&esp->link, esp->port_baud, NULL);
    }
    esp->reported = true;
    hili_esp_report_clear(esp);
    hili_link_close(&esp->link);
    hili_stub_free(&esp->stub);
    hili_buffer_free(&esp->banner);
    hil_esp_config_free(esp->config);
    free(esp);
}

const hil_esp_info *hil_esp_get_info(const hil_esp *esp)
{
    return &esp->info;
}

const char *hili_esp_name(const hil_esp *esp)
{
    return hil_port_name(esp->link.port);
}

bool hili_esp_has_quirk(const hil_esp *esp, unsigned quirks)
{
    return esp->target->quirks & quirks;
}

bool hili_esp_met_noise(const hil_esp *esp)
{
    return esp->span_limit <= FIRST_SPAN_LIMIT;
}

uint32_t hili_esp_block_limit(const hil_esp *esp)
{
    bool small = hili_esp_met_noise(esp) || hili_esp_transport(esp) == HILI_TRANSPORT_USB_OTG;
    return small ? SMALL_BLOCK : LARGEST_BLOCK;
}

void hili_esp_begin(hil_esp *esp, hil_deadline deadline)
{
    esp->link.deadline = deadline;
    esp->began = hil_now();
    esp->stalls = 0;
    esp->done = esp->total = 0;
}

void hili_esp_progress(const hil_esp *esp, hil_esp_phase phase, uint64_t extra)
{
    if (esp->config->progress && esp->total)
        esp->config->progress(esp->config->progress_user, phase, MIN(esp->done + extra, esp->total),
                              esp->total);
}

void hili_esp_note_retry(hil_esp *esp, const char *format, ...)
{
    char reason[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    hili_log(&esp->config->logger, HIL_LOG_WARNING, "%s: %s", hili_esp_name(esp), reason);
    char **slot = hili_array_push(&esp->retries, &esp->report.retry_count, sizeof *slot);
    if (slot)
        *slot = strdup(reason);
}

bool hili_esp_step_down(hil_esp *esp)
{
    static const uint32_t rates[] = {2000000, 1500000, 921600, 460800, 230400, HILI_ESP_ROM_BAUD};
    for (size_t i = 0; i < COUNT(rates); i++) {
        if (rates[i] < esp->baud) {
            esp->baud = rates[i];
            return true;
        }
    }
    return false;
}

static bool is_link_failure(hil_result result)
{
    return result == HIL_ERR_TIMEOUT || result == HIL_ERR_PROTOCOL ||
           result == HIL_ERR_DISCONNECTED || result == HIL_ERR_IO;
}

/* The longer a transfer, the likelier noise spoils it. The small blocks that go with this also
 * suit a USB-OTG port that the network hides. */
static void lower_stakes(hil_esp *esp)
{
    esp->span_limit = MAX(MIN(esp->span_limit / 4, FIRST_SPAN_LIMIT), HILI_ESP_SECTOR);
}

/* Gets back in step with the loader, or leaves the session to connect again. */
static hil_result resynchronise(hil_esp *esp, hil_error **error)
{
    hili_link *link = &esp->link;
    bool had_stub = link->stub, answered = false;
    esp->connected = false;
    TRY(hili_link_drain(link, 5 * HIL_MS, 100 * HIL_MS, error));
    TRY(hili_link_sync(link, HIL_SECOND, &answered, error));
    /* A ROM that answers at its first rate may have been reset, and then has lost its setup. */
    esp->connected = answered && link->stub == had_stub &&
                     (had_stub || hili_link_baud(link) != hili_esp_base_baud(esp));
    return HIL_OK;
}

static hil_result give_up(hil_esp *esp, const hil_error *failure, hil_error **error)
{
    return FAIL(error, hili_failure(hil_error_code(failure)), HIL_BLAME_RIG,
                "%s: giving up after %u failures in a row, the last at %u baud (%s); check the "
                "cable, the adapter and the board's supply",
                hili_esp_name(esp), esp->stalls, hili_link_baud(&esp->link),
                hil_error_message(failure));
}

static hil_result recover(hil_esp *esp, const hil_error *failure, hil_error **error)
{
    bool was_connected = esp->connected;
    esp->connected = false;
    if (esp->beyond_mending || hil_deadline_check(esp->link.deadline) != HIL_OK)
        return hil_error_copy(error, failure);
    if (hil_error_code(failure) == HIL_ERR_DISCONNECTED || hil_error_code(failure) == HIL_ERR_IO ||
        !hil_stream_connected(esp->link.stream))
        was_connected = false;
    TRY(hili_esp_await_port(esp, error));
    esp->failures++;
    if (++esp->stalls == STALLS_MAX)
        return give_up(esp, failure, error);

    if (esp->stalls % STALLS_PER_STEP_DOWN == 0 && hili_link_baud(&esp->link) == esp->baud &&
        hili_esp_step_down(esp))
        was_connected = false;
    if (esp->baud < esp->config->baud)
        hili_esp_note_retry(esp, "%s; trying again at %u baud", hil_error_message(failure),
                            esp->baud);
    else
        hili_esp_note_retry(esp, "%s; trying again", hil_error_message(failure));
    /* A rate that failed its test says nothing of noise at the next one. */
    if (was_connected || hili_link_baud(&esp->link) <= esp->baud)
        lower_stakes(esp);
    return was_connected ? resynchronise(esp, error) : HIL_OK;
}

static hil_result try_step(hil_esp *esp, hili_esp_step step, void *state, hil_error **error)
{
    esp->beyond_mending = false;
    if (!esp->connected) {
        hil_time started = hil_now();
        hil_result result = hili_esp_connect_once(esp, error);
        esp->report.connect_time += hil_now() - started;
        TRY(result);
    }
    return step ? step(esp, state, error) : HIL_OK;
}

hil_result hili_esp_persist(hil_esp *esp, hili_esp_step step, void *state, hil_error **error)
{
    hil_result result;
    bool again;
    do {
        hil_error *failure = NULL;
        result = try_step(esp, step, state, &failure);
        if (result == HIL_OK && esp->link.strays)
            hili_esp_note_retry(esp, "%zu stray byte%s between replies; resynchronised",
                                esp->link.strays, esp->link.strays == 1 ? "" : "s");
        esp->link.strays = 0;
        again = is_link_failure(result);
        if (again)
            result = recover(esp, failure, error);
        else if (result != HIL_OK)
            hil_error_copy(error, failure);
        hil_error_free(failure);
    } while (again && result == HIL_OK);
    /* A reply may still be on its way. */
    if (result == HIL_ERR_CANCELLED)
        esp->connected = false;
    esp->given_up = again && result != HIL_ERR_CANCELLED;
    return result;
}

hil_result hil_esp_connect(hil_esp *esp, hil_deadline deadline, hil_error **error)
{
    hili_esp_begin(esp, deadline);
    return hili_esp_persist(esp, NULL, NULL, error);
}

/* The case in which the power goes during an update. */
#include "base/util.h"
#include "board/ota/state.h"
#include <string.h>

/* Lets the board take what the proxy has passed out of its buffers and into flash. */
#define WRITING_TIME (20 * HIL_MS)

static hil_result start(void *user, hil_deadline deadline, hil_error **error)
{
    (void)deadline, (void)error;
    hil_ota *ota = user;
    const hili_buffer *good = &ota->images[HIL_OTA_CASE_GOOD].bytes;
    return hili_ota_offer(ota, good->data, good->size);
}

/* Either app may run, if it runs again after a reset and is whole. */
static hil_result check(void *user, hil_deadline deadline, hil_error **error)
{
    (void)deadline, (void)error;
    hil_ota *ota = user;
    hil_slot old = ota->old;
    TRY(hili_ota_await_app(ota, ota->first_boot));
    TRY(hili_ota_inspect(ota));
    TRY(hili_ota_check_untouched(ota));
    TRY(hili_ota_rebase(ota));
    if (ota->old.offset != old.offset &&
        strcmp(ota->old.elf_sha256, ota->images[HIL_OTA_CASE_GOOD].elf_sha256) != 0)
        return HILI_OTA_FAIL(ota, "the board runs %s, which is neither the old app nor the new one",
                             ota->old.name);
    return hili_ota_go_back(ota, &old);
}

typedef struct volley {
    uint32_t first, count;
    uint64_t byte;
    bool hold;
    hil_time least, most;
} volley;

static hil_result aim(hil_ota *ota, hil_trigger *trigger, const volley *plan)
{
    hil_trigger_set_seed(trigger, ota->seed);
    TRY(hil_trigger_set_cut(trigger, ota->off_time, NULL, ota->error));
    TRY(hil_trigger_set_delay(trigger, plan->least, plan->most, ota->error));
    return hil_trigger_on_byte(trigger, ota->proxy, HIL_PROXY_DOWN, plan->byte, plan->byte,
                               plan->hold, ota->error);
}

static hil_result fire(hil_ota *ota, volley plan)
{
    hil_trigger *trigger;
    TRY(hil_trigger_new(ota->rail, ota->console, &trigger, ota->error));
    hil_result result = aim(ota, trigger, &plan);
    if (result == HIL_OK && plan.count)
        result = hil_trigger_repeat(trigger, plan.first, plan.count, ota->timeout + plan.most,
                                    start, check, ota, ota->deadline, ota->error);
    hil_trigger_free(trigger);
    return result;
}

/* A real cut lands in the 32 bytes of an entry only by luck, so that outcome is also made. */
static hil_result tear_otadata(hil_ota *ota)
{
    hil_partitions *table;
    hil_damage damage;
    hil_slot old = ota->old;
    TRY(hil_esp_read_table(ota->esp, &table, ota->deadline, ota->error));
    const hil_partition *otadata =
        hil_partitions_find_type(table, HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA);
    hil_result result =
        hil_storage_corrupt(ota->esp, otadata ? otadata->name : NULL, HIL_CORRUPT_TEAR, ota->seed,
                            &damage, ota->deadline, ota->error);
    hil_partitions_free(table);
    TRY(result);
    TRY(hili_ota_inspect(ota));
    TRY(hili_ota_rebase(ota));
    return hili_ota_check_running(ota, &old);
}

hil_result hili_ota_power_cut(hil_ota *ota, hil_ota_case which)
{
    (void)which;
    size_t size = ota->images[HIL_OTA_CASE_GOOD].bytes.size;
    TRY(fire(ota, (volley){1, 1, size / 2, true, WRITING_TIME, WRITING_TIME}));

    hili_delivery whole;
    TRY(hili_ota_update(ota, &whole));
    hil_result result = tear_otadata(ota);
    if (result != HIL_OK)
        hil_error_prefix(ota->error, "with the new entry in otadata torn");
    TRY(result);

    TRY(fire(ota, (volley){2, ota->cuts, size, false, 0, whole.commit_time}));
    hili_buffer_printf(
        &ota->story,
        "a valid image booted after a cut in mid-download, a torn otadata entry, and "
        "%u cuts in the %.0f ms from the download's end to the restart (seed %u)",
        ota->cuts, (double)whole.commit_time / HIL_MS, ota->seed);
    return HIL_OK;
}

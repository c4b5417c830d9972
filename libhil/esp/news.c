#include "esp/news.h"
#include "base/json.h"
#include "base/text.h"
#include "esp/session.h"
#include "format/digest.h"
#include "stream/tap.h"
#include <inttypes.h>
#include <stdlib.h>

static json_t *regions_json(const hil_plan *plan)
{
    json_t *regions = json_array();
    const hil_region *region;
    for (size_t i = 0; (region = hil_plan_region(plan, i)); i++) {
        uint8_t digest[HILI_SHA256_SIZE];
        char hex[2 * sizeof digest + 1];
        hili_format_sha256(region->data, region->size, digest);
        hili_hex(hex, digest, sizeof digest);
        hili_json_push(&regions, json_pack("{so sI sI ss}", "name", hili_json_text(region->name),
                                           "offset", (json_int_t)region->offset, "size",
                                           (json_int_t)region->size, "sha256", hex));
    }
    return regions;
}

void hili_esp_tell_plan(hil_esp *esp, const hil_plan *plan)
{
    hili_observer observer = hili_stream_observer(esp->link.stream);
    if (!observer.tell)
        return;
    const hil_plan_info *info = hil_plan_get_info(plan);
    const hil_image_info *app = info->app ? info->app->info : NULL;
    char *json = NULL;
    hili_json_finish(json_pack("{so so ss? so so}", "project",
                               hili_json_text(app ? app->project : NULL), "version",
                               hili_json_text(app ? app->version : NULL), "elf_sha256",
                               info->elf_sha256, "elf_path", hili_json_text(info->elf_path),
                               "regions", regions_json(plan)),
                     &json, NULL);
    hili_buffer text = {0};
    size_t count = hil_plan_region_count(plan);
    if (app && *app->project)
        hili_buffer_printf(&text, "%s %s, ", app->project, app->version);
    hili_buffer_printf(&text, "%zu region%s", count, count == 1 ? "" : "s");
    hili_observer_tell(&observer,
                       (hili_news){.kind = "image", .text = hili_buffer_text(&text), .json = json});
    hili_buffer_free(&text);
    free(json);
}

void hili_esp_tell_report(hil_esp *esp, const char *kind, hil_result result,
                          const hil_error *failure)
{
    hili_observer observer = hili_stream_observer(esp->link.stream);
    if (!observer.tell)
        return;
    char text[128], *json = NULL;
    snprintf(text, sizeof text, "wrote %" PRIu64 " bytes and skipped %" PRIu64 ", all verified",
             esp->report.bytes_written, esp->report.bytes_skipped);
    hil_esp_report_to_json(esp, &json, NULL);
    hili_news news = {.kind = kind, .text = text, .json = json};
    if (result != HIL_OK) {
        news.text = failure ? hil_error_message(failure) : hil_result_name(result);
        news.blame = failure ? hil_error_blame(failure) : HIL_BLAME_UNKNOWN;
    }
    hili_observer_tell(&observer, news);
    free(json);
}

void hili_esp_tell_erase(hil_esp *esp, uint32_t offset, uint32_t size)
{
    hili_observer observer = hili_stream_observer(esp->link.stream);
    char text[64];
    snprintf(text, sizeof text, "erasing 0x%" PRIx32 " bytes at 0x%" PRIx32, size, offset);
    hili_observer_tell(&observer, (hili_news){.kind = "erase", .text = text});
}

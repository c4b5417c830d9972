/* Times one job of the format layer in this process, for bench/formats.py. */
#include <hil/format.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS = 9 };

static hil_result image(char **words, hil_error **error)
{
    hil_image *loaded = NULL;
    hil_result result = hil_image_load(words[0], &loaded, error);
    hil_image_free(loaded);
    return result;
}

static hil_result decode(char **words, hil_error **error)
{
    hil_symbols *symbols = NULL;
    hil_backtrace *trace = NULL;
    hil_result result = hil_symbols_open(*words++, &symbols, error);
    if (result == HIL_OK)
        result = hil_backtrace_new(&trace, error);
    for (; result == HIL_OK && *words; words++)
        result = hil_backtrace_add(trace, symbols, (uint32_t)strtoul(*words, NULL, 16), error);
    hil_backtrace_free(trace);
    hil_symbols_close(symbols);
    return result;
}

static hil_result coredump(char **words, hil_error **error)
{
    hil_symbols *symbols = NULL;
    hil_coredump *dump = NULL;
    hil_result result = hil_symbols_open(words[0], &symbols, error);
    if (result == HIL_OK)
        result = hil_coredump_load(words[1], 0, &dump, error);
    if (result == HIL_OK)
        result = hil_coredump_decode(dump, symbols, error);
    hil_coredump_free(dump);
    hil_symbols_close(symbols);
    return result;
}

static int by_time(const void *first, const void *second)
{
    hil_time difference = *(const hil_time *)first - *(const hil_time *)second;
    return (difference > 0) - (difference < 0);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: formats image FILE | decode ELF ADDRESS... | coredump ELF FILE\n", stderr);
        return 2;
    }
    hil_result (*job)(char **, hil_error **) = strcmp(argv[1], "image") == 0 ? image : decode;
    if (strcmp(argv[1], "coredump") == 0)
        job = coredump;
    hil_time times[RUNS];
    for (int i = 0; i < RUNS; i++) {
        hil_error *error = NULL;
        hil_time started = hil_now();
        if (job(argv + 2, &error) != HIL_OK) {
            fprintf(stderr, "%s\n", hil_error_message(error));
            return 1;
        }
        times[i] = hil_now() - started;
    }
    qsort(times, RUNS, sizeof *times, by_time);
    hil_time median = times[RUNS / 2];
    printf("%.9f\n", (double)median / HIL_SECOND);
    return 0;
}

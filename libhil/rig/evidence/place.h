/* Where runs are kept, and for how long. */
#ifndef HILI_RIG_EVIDENCE_PLACE_H
#define HILI_RIG_EVIDENCE_PLACE_H

#include <dirent.h>
#include <hil/base.h>

/* The absolute path of `given`, or for NULL of the default folder of runs. `make` creates it. */
hil_result hili_runs_root(const char *given, bool make, char **out_text, hil_error **error);
/* Makes a new run's folder. */
hil_result hili_runs_add(const char *root, const char *label, char **out_text, hil_error **error);
/* The entries that are named like runs, oldest first, as scandir() gives them. */
int hili_runs_list(const char *root, struct dirent ***out);
/* Deletes the oldest runs past the limits, unless that was done a moment ago. */
hil_result hili_runs_sweep(const char *root, hil_error **error);

#endif

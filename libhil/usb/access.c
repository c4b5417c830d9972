/* Why a device node or a sysfs setting is closed to this process. */
#include "base/buffer.h"
#include "base/util.h"
#include <grp.h>
#include <hil/usb.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define ENTRY_SIZE 16384 /* for getpwuid_r() and getgrgid_r() */
#define GROUP_RW (S_IRGRP | S_IWGRP)

static bool mode_allows(const struct stat *status)
{
    if (geteuid() == 0)
        return true;
    if (status->st_uid == geteuid())
        return status->st_mode & S_IWUSR;
    bool member = status->st_gid == getegid() || group_member(status->st_gid);
    return status->st_mode & (member ? S_IWGRP : S_IWOTH);
}

static void explain_group(hili_buffer *into, gid_t gid)
{
    char user_text[ENTRY_SIZE];
    char group_text[ENTRY_SIZE];
    struct passwd user_entry;
    struct group group_entry;
    struct passwd *user = NULL;
    struct group *group = NULL;
    getpwuid_r(geteuid(), &user_entry, user_text, sizeof user_text, &user);
    getgrgid_r(gid, &group_entry, group_text, sizeof group_text, &group);
    if (!group) {
        hili_buffer_printf(into,
                           "it belongs to group %u, which this process is not in; give a container "
                           "`--group-add %u`",
                           gid, gid);
        return;
    }
    hili_buffer_printf(into, "it belongs to group %s, which this process is not in; ",
                       group->gr_name);
    for (char **member = group->gr_mem; user && *member; member++) {
        if (strcmp(*member, user->pw_name) == 0) {
            hili_buffer_printf(into,
                               "%s has joined it since, so log in again or restart the runner",
                               user->pw_name);
            return;
        }
    }
    hili_buffer_printf(into,
                       "run `sudo usermod -aG %s %s` and log in again, or give a container "
                       "`--group-add %u`",
                       group->gr_name, user ? user->pw_name : "USER", gid);
}

static void explain(hili_buffer *into, const char *file)
{
    struct stat status;
    bool known = stat(file, &status) == 0;
    if (known && mode_allows(&status) && S_ISCHR(status.st_mode))
        hili_buffer_printf(into,
                           "its mode allows this user, so a sandbox is in the way; give a "
                           "container `--device-cgroup-rule 'c %u:* rw'`",
                           major(status.st_rdev));
    else if (known && mode_allows(&status))
        hili_buffer_printf(into, "its mode allows this user, so a sandbox is in the way; a "
                                 "container needs /sys mounted read-write");
    else if (known && status.st_gid != 0 && (status.st_mode & GROUP_RW) == GROUP_RW)
        explain_group(into, status.st_gid);
    else
        hili_buffer_printf(into, "no udev rule gives a group access to it; put 60-libhil.rules in "
                                 "/etc/udev/rules.d, run `sudo udevadm trigger -c add` and join "
                                 "group dialout");
}

hil_result hil_usb_explain_access(const char *file, char **out_text, hil_error **error)
{
    hili_buffer text = {0};
    explain(&text, file);
    if (text.failed) {
        hili_buffer_free(&text);
        return FAIL_MEMORY(error);
    }
    *out_text = (char *)text.data;
    return HIL_OK;
}

"""Simulated firmware, sound and with the bugs that the checks are for."""

UPDATER = """
    print ready $version $slot
    prompt:
    read url
    ota $url {options}
    if $result == ok restart
    print update failed: $result
    goto prompt
"""
CONFIRM = "if $ota_state != valid mark-valid\n"
PANIC, SELF_TEST, HANG = "panic", "print self-test failed\nrestart", "watchdog 50ms\nhang"

RESTORE = """
    if $nvs.journal != $nvs.b set nvs.a $nvs.journal
    if $nvs.journal != $nvs.b set nvs.b $nvs.journal
"""
TWO_KEYS = """
    {restore}
    print a=$nvs.a b=$nvs.b;
    read line
    print writing
    more:
    set next $nvs.b
    add next 1
    {journal}
    set nvs.a $next
    set nvs.b $next
    goto more
"""
ATOMIC = TWO_KEYS.format(restore=RESTORE, journal="set nvs.journal $next")
NOT_ATOMIC = TWO_KEYS.format(restore="", journal="")


def updater(options="", confirm=CONFIRM):
    return confirm + UPDATER.format(options=options)

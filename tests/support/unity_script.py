"""Writes a simulator script that plays ESP-IDF's test menu."""

NEXT = "print Enter next test, or 'enter' to see menu"


def summary(tests=1, failures=0, ignored=0, word=None):
    word = word or ("FAIL" if failures else "OK")
    counts = f"{tests} Tests {failures} Failures {ignored} Ignored "
    return f'print {"-" * 23}\nprint "{counts}"\nprint {word}'


def passes(name):
    return f"print t.c:9:{name}:PASS\n{summary()}"


def fails(name, message="Expected 1 Was 2", after=""):
    return f"print t.c:12:{name}:FAIL: {message}\n{after}\n{summary(failures=1)}"


def menu(*cases, noise="", after_menu=""):
    """Each case is (name, tags, step, ...), and a step is statements."""
    lines = ["print Press ENTER to see the list of tests.", "echo on", "prompt:", "read line"]
    lines += [f"if $line == {number} goto case{number}" for number in range(1, len(cases) + 1)]
    lines += ["print Here's the test menu, pick your combo:"]
    for number, (name, tags, *steps) in enumerate(cases, 1):
        lines += [f'print ({number})\\t"{name}" {tags}', *_listed(steps), noise]
    lines += ["print Enter test for running.", after_menu, "goto prompt"]
    for number, (name, _, *steps) in enumerate(cases, 1):
        lines += [f"case{number}:", f"print Running {name}..."]
        if len(steps) > 1:
            lines += [f"print {name}", *_listed(steps), "read step"]
            lines += [f"if $step == {n} goto step{number}_{n}" for n in range(1, len(steps) + 1)]
        for n, step in enumerate(steps, 1):
            lines += [f"step{number}_{n}:", step, NEXT, "goto prompt"]
    return "\n".join(lines) + "\n"


def _listed(steps):
    return [f'print \\t({n})\\t"fn{n}"' for n in range(1, len(steps) + 1) if len(steps) > 1]

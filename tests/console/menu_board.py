"""A board on a pty that plays ESP-IDF's test menu. It cannot be reset."""

import contextlib
import os
import threading

from support.ptys import Pty

BOOT = (
    "rst:0xc (SW_CPU_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\nI (9) main_task: Calling app_main()\n"
)
BOOT_PROMPT = "\nPress ENTER to see the list of tests.\n"
NEXT = "Enter next test, or 'enter' to see menu\n"
REBOOT = BOOT + BOOT_PROMPT


def summary(tests=1, failures=0, ignored=0):
    word = "FAIL" if failures else "OK"
    return f"\n{'-' * 23}\n{tests} Tests {failures} Failures {ignored} Ignored \n{word}\n"


def passes(name, output=""):
    return f"{output}t.c:9:{name}:PASS\nTest ran in 1ms\n{summary()}{NEXT}"


def fails(name, message="Expected 1 Was 2", after=""):
    return f"t.c:12:{name}:FAIL: {message}\n{after}{summary(failures=1)}{NEXT}"


class MenuBoard(Pty):
    """Each case is (name, tags, step, ...). A step is what it prints, or a function of the board.

    `menus` are printed, one for each request, before the true menu is.
    """

    def __init__(self, *cases, menus=(), deaf_after=None, drops=0):
        super().__init__()
        self.cases, self.menus = cases, list(menus)
        self.deaf_after, self.drops = deaf_after, drops
        self.ran = []
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def say(self, text):
        self.write(text.replace("\n", "\r\n").encode("latin-1"))

    def hear(self):
        line = b""
        while not line.endswith(b"\n"):
            line += os.read(self.fd, 1)
        return line.decode().strip()

    def menu(self):
        text = "\nHere's the test menu, pick your combo:\n"
        for number, (name, tags, *steps) in enumerate(self.cases, 1):
            text += f'({number})\t"{name}" {tags}\n{self._steps(steps)}'
        return text + "\nEnter test for running.\n"

    @staticmethod
    def _steps(steps):
        return "".join(f'\t({n})\t"fn{n}"\n' for n in range(1, len(steps) + 1) if len(steps) > 1)

    def _run(self, name, _, *steps):
        self.say(f"Running {name}...\n")
        number = 1
        if len(steps) > 1:
            self.say(f"{name}\n{self._steps(steps)}")
            number = int(self.hear())
            self.say(f"{number}\nRunning stage {number}...\n")
        self.ran.append(name)
        step = steps[number - 1]
        self.say(step(self) if callable(step) else step)

    def _serve(self):
        with contextlib.suppress(OSError):
            while True:
                line = self.hear()
                if self.deaf_after == 0:
                    continue
                if line and self.drops:
                    self.drops -= 1
                    continue
                self.deaf_after = self.deaf_after and self.deaf_after - 1
                self.say(line + "\n")
                if line:
                    self._run(*self.cases[int(line) - 1])
                else:
                    self.say(self.menus.pop(0) if self.menus else self.menu())

    def close(self):
        """Call it once the code under test has let go of the port."""
        os.close(self._near)
        self._thread.join()
        os.close(self.fd)

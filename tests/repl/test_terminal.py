"""The REPL on a pseudo-terminal, read from an emulated screen."""

import os
import sys
import time

import pexpect
import pyte


class Terminal:
    def __init__(self, **environment):
        self.screen = pyte.Screen(110, 40)
        self._stream = pyte.Stream(self.screen)
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "illocute"],
            dimensions=(40, 110),
            encoding="utf-8",
            env=inherited | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment,
        )
        self.type("", "illocute>")

    def type(self, keys, awaited):
        """Returns the number of the line that then shows `awaited`."""
        self.process.send(keys)
        deadline = time.monotonic() + 30
        while not (rows := [n for n, line in enumerate(self.screen.display) if awaited in line]):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            try:
                self._stream.feed(self.process.read_nonblocking(9999, 0.05))
            except pexpect.TIMEOUT:
                continue
        return rows[0]

    def colours(self):
        return {cell.fg for row in self.screen.buffer.values() for cell in row.values()}


def test_a_session(here):
    (here / "weather.pl").write_text("rain(lawn).\n")
    terminal = Terminal()
    row = terminal.type("Do you have a match?\r", "[0.81, 0.95]  request")
    assert terminal.screen.buffer[row][3][:2] == ("█", "green")
    terminal.type(":lo\t", ":load")
    terminal.type(" wea\t", "weather.pl")
    terminal.type("\r", "loaded weather.pl")
    terminal.type("soaked(X) :-\r", "...")
    terminal.type("rain(X).\r", "added")
    terminal.type("write(begun), nl, repeat, fail ; soaked(_)\r", "begun   ")
    terminal.type("\x03", "interrupted")
    terminal.type("soa\t", "> soaked")
    terminal.type("(Y)\r", "Y = lawn")
    terminal.type("oops(a b)\r", "expected a comma")
    terminal.type(":time\r", "timing is on")
    terminal.process.sendline(":quit")
    terminal.process.expect(pexpect.EOF)
    assert terminal.process.wait() == 0

    again = Terminal(NO_COLOR="1")
    again.type("\x1b[A", ":quit")
    again.type("\x15Can you pass the salt?\r", "[0.85, 0.95]  request")
    assert again.colours() == {"default"}
    again.process.close(force=True)

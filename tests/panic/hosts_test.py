"""Hosts outlive the panics of libraries and objects: hosts_test.py RUNTIME LIBTENON C_FLAG"""
import ctypes
import signal
import sys
import unittest

from tools import INCLUDE, MODES, InFolder, run

RUNTIME, LIBTENON, SANITIZER = sys.argv[1:4]
FLAGS = [INCLUDE, "-O2", "-pthread", *SANITIZER.split()]
DIVISION = "script.zig:6:12: panic: division by zero: {} / 0"


class Hosts(InFolder):
    def assert_lives(self, *command):
        """Each host ends with a call that has no guard."""
        done = run(*command)
        self.assertEqual((done.stdout, done.stderr.partition("\n")[0], done.returncode),
                         ("alive\n", DIVISION.format(1), -signal.SIGABRT))

    def test_c_with_a_library_or_an_object(self):
        opener = self.make("opener", "cc", *FLAGS, "-DOPEN", "host.c", RUNTIME, "-ldl")
        host = self.make("host.o", "cc", *FLAGS, "-c", "host.c")
        for mode in MODES:
            with self.subTest(mode=mode):
                library = self.build("nested.so", "nested.zig", "--emit", "shared", *mode)
                self.assert_lives(opener, library)
                for code in library, self.build("nested.o", "nested.zig", "--emit", "obj", *mode):
                    self.assert_lives(self.make("host", "cc", *FLAGS, host, code, RUNTIME))

    def test_cpp_destructors_and_exceptions(self):
        host = self.make("host.o", "c++", *FLAGS, "-c", "host.cpp")
        for mode in MODES:
            with self.subTest(mode=mode):
                code = self.build("nested.o", "nested.zig", "--emit", "obj", *mode)
                self.assert_lives(self.make("host", "c++", *FLAGS, host, code, RUNTIME), "careless")

    def test_a_panic_does_not_cross_a_callback(self):
        library = self.build("nested.so", "nested.zig", "--emit", "shared")
        host = self.make("host", "c++", *FLAGS, "host.cpp", library, RUNTIME)
        self.assert_lives(host)
        done = run(host, "careless")
        self.assertEqual((done.stdout, done.returncode), ("", -signal.SIGABRT))
        self.assertRegex(done.stderr, f"(?s)^{DIVISION.format(20)}\n.*does not cross the host's")

    @unittest.skipIf(SANITIZER, "Python cannot load a sanitized library")
    def test_python_with_a_callback(self):
        class Guard(ctypes.Structure):
            _fields_ = [("status", ctypes.c_int), ("message", ctypes.c_char * 508),
                        ("state", ctypes.c_uint64 * 64)]

        guard_next = ctypes.CDLL(LIBTENON).tn_guard_next
        guard_next.restype = ctypes.c_void_p
        library = ctypes.CDLL(str(self.build("nested.so", "nested.zig", "--emit", "shared")))
        messages = []

        def guarded(function, *arguments):
            guard = Guard()
            stand_in = ctypes.CFUNCTYPE(ctypes.c_int)(guard_next(ctypes.byref(guard), function))
            result = stand_in(*arguments)
            messages.append(guard.message.decode())
            return result

        @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)
        def callback(x):
            return guarded(library.divide, 20, x) + 50

        self.assertEqual(guarded(library.hundredth, callback, 0), 2)
        self.assertEqual(messages, [DIVISION.format(20), ""])
        guarded(library.sort)
        self.assertRegex(messages[-1], r"integer overflow: 16 \* 16$")

    def test_an_entry_point_needs_no_runtime_in_its_host(self):
        host = self.make("host.o", "cc", *FLAGS, "-c", "entry_host.c")
        for mode in MODES:
            with self.subTest(mode=mode):
                library = self.build("script.so", "script.zig", "--emit", "shared", "--entry",
                                     "call", *mode)
                done = run(self.make("host", "cc", *FLAGS, host, library))
                failure = f"12 {DIVISION.format(7)}\n"
                self.assertEqual((done.stdout, done.stderr), (f"{failure}3\n{failure}", ""))

    def test_an_object_says_where_and_why_without_the_runtime(self):
        caller = self.folder / "caller.c"
        caller.write_text("void refuse(unsigned); int divide(int, int);\n"
                          "int main(int n, char **w) { if (w[1]) refuse(n); divide(1, 0); }\n")
        program = self.make("program", "cc", caller,
                            self.build("script.o", "script.zig", "--emit", "obj"))
        self.assertEqual(run(program).stderr, "script.zig:6:12: panic: division by zero\n")
        self.assertEqual(run(program, "refuse").stderr, "script.zig:27:31: panic: code 2\n")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])

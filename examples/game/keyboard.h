/* Keys as they are pressed, from a terminal, a console or a pipe. Ctrl-C is a key like any other.
 */
#ifndef KEYBOARD_H
#define KEYBOARD_H

#include <stdint.h>
#include <unistd.h>

enum { NO_KEY = -1, END_OF_KEYS = -2 };

static int next_key(void) {
    uint8_t key;
    return read(STDIN_FILENO, &key, 1) == 1 ? key : END_OF_KEYS;
}

#ifdef _WIN32
#include <fcntl.h>
#include <windows.h>

static DWORD usual_input, usual_output;

static void keyboard_open(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE), output = GetStdHandle(STD_OUTPUT_HANDLE);
    _setmode(STDIN_FILENO, _O_BINARY);
    if (GetConsoleMode(input, &usual_input)) SetConsoleMode(input, 0);
    if (GetConsoleMode(output, &usual_output))
        SetConsoleMode(output, usual_output | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static void keyboard_close(void) {
    SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), usual_input);
    SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), usual_output);
}

static DWORD WINAPI await_key(void *unused) {
    (void)unused;
    return (DWORD)next_key();
}

/* No one call waits for every kind of input, so a thread does. */
static int key_within(int milliseconds) {
    static HANDLE reader;
    if (!reader) reader = CreateThread(NULL, 0, await_key, NULL, 0, NULL);
    if (WaitForSingleObject(reader, (DWORD)milliseconds) == WAIT_TIMEOUT) return NO_KEY;
    DWORD key = (DWORD)END_OF_KEYS;
    GetExitCodeThread(reader, &key);
    CloseHandle(reader);
    reader = NULL;
    return (int)key;
}

#else
#include <poll.h>
#include <termios.h>

static struct termios usual;

static void keyboard_open(void) {
    if (tcgetattr(STDIN_FILENO, &usual) != 0) return;
    struct termios by_key = usual;
    by_key.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    tcsetattr(STDIN_FILENO, TCSANOW, &by_key);
}

static void keyboard_close(void) {
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

static int key_within(int milliseconds) {
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, milliseconds) > 0 ? next_key()
                                                                                : NO_KEY;
}

#endif
#endif

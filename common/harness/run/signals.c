#include "common/harness/run/signals.h"

#include <signal.h>

#include "common/harness/formats/safe_file.h"

static volatile sig_atomic_t signal_number;

static void end_at_once(int number) {
    safe_file_remove_temporary();
    signal(number, SIG_DFL);
    raise(number);
}

// A lost terminal often brings several signals, from the kernel and from the shell.
static void note_signal(int number) {
    if (!signal_number)
        signal_number = number;
    else if (number != SIGHUP)
        end_at_once(number);
}

static void handle(int number, void (*handler)(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void catch_signals(void) {
    struct sigaction on_hang_up;
    sigaction(SIGHUP, NULL, &on_hang_up);
    if (on_hang_up.sa_handler != SIG_IGN) // as it is under nohup
        handle(SIGHUP, note_signal);
    handle(SIGINT, note_signal);
    handle(SIGTERM, note_signal);
    handle(SIGQUIT, end_at_once);
}

int caught_signal(void) {
    return signal_number;
}

#include "common/harness/base/progress.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/timer.h"

static const double PATIENCE = 1; // seconds
enum { MICROSECONDS_A_TICK = 200000 };

// A step need not report back, because a thread of its own draws the line.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char step[64], detail[48];
static double began, quiet_until;
static int width; // of what is showing
static bool has_thread;

// Spaces, since not every terminal takes escape codes.
static void blank_line(void) {
    if (width > 0)
        fprintf(stderr, "\r%*s\r", width, "");
    width = 0;
}

static void *tick(void *unused) {
    for (;; usleep(MICROSECONDS_A_TICK)) {
        pthread_mutex_lock(&lock);
        if (*step && host_seconds() >= quiet_until) {
            blank_line();
            width = fprintf(stderr, "%s, %.0f s%s", step, host_seconds() - began, detail);
        }
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

bool progress_is_wanted(void) {
    return message_stream() == stderr && isatty(STDERR_FILENO);
}

static void wipe_while_locked(void) {
    blank_line();
    quiet_until = host_seconds() + PATIENCE;
}

void progress_step(const char *name) {
    pthread_mutex_lock(&lock);
    wipe_while_locked();
    snprintf(step, sizeof step, "%s", name ? name : "");
    *detail = '\0';
    began = host_seconds();
    pthread_t thread;
    if (!has_thread && progress_is_wanted())
        has_thread = pthread_create(&thread, NULL, tick, NULL) == 0;
    pthread_mutex_unlock(&lock);
}

void progress_detail(const char *text) {
    pthread_mutex_lock(&lock);
    snprintf(detail, sizeof detail, ": %s", text);
    pthread_mutex_unlock(&lock);
}

void progress_wipe(void) {
    pthread_mutex_lock(&lock);
    wipe_while_locked();
    pthread_mutex_unlock(&lock);
}
